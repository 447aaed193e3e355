import { type Delegation, describeDelegation, describeSaving } from "@fanmeter/analysis";
import { formatUsd } from "@fanmeter/metering/figures";
import type { ReactNode } from "react";
import { Table, toColumns } from "../parts/table.js";
import { Verdict } from "../run/verdict.js";

const middle = (low: number | null, high: number | null): number | null =>
	low === null || high === null ? null : (low + high) / 2;

const SORTS: Record<string, (delegation: Delegation) => number | null> = {
	Cost: ({ cost_usd }) => cost_usd,
	"Against inline": (one) => middle(one.saved_low_usd, one.saved_high_usd),
	Time: (one) => middle(one.saved_low_seconds, one.saved_high_seconds),
};

interface Props {
	delegations: Delegation[];
	who(delegation: Delegation): ReactNode;
}

/** Dearest first, whether or not it can be replayed. */
export function DelegationTable({ delegations, who }: Props): ReactNode {
	return (
		<Table
			label="Delegations"
			columns={toColumns(["Delegated to", "Verdict"], Object.keys(SORTS))}
			rows={delegations}
			sorts={SORTS}
			first={10}
			cells={(one) => {
				const isReplayed = one.saved_low_usd !== null;
				const { dollars, time } = describeSaving(one);
				return [
					<span key="who">
						{who(one)}
						{!isReplayed && <span className="why">{describeDelegation(one)}</span>}
					</span>,
					<Verdict key="verdict" of={one} />,
					one.cost_usd > 0 || isReplayed ? formatUsd(one.cost_usd) : "",
					isReplayed ? dollars : "",
					one.saved_low_seconds === null ? "" : time,
				];
			}}
		/>
	);
}
