import { describeSaving, type Saving } from "@fanmeter/analysis";
import { formatCount, formatUsd } from "@fanmeter/metering/figures";
import type { ReactNode } from "react";
import { Section } from "../parts/layout.js";
import { Table, toColumns } from "../parts/table.js";
import type { AgentActivity } from "../run/activity.js";
import { AgentLink } from "../run/agent-link.js";
import { type Judgement, Verdict } from "../run/verdict.js";

export interface JudgedDelegation extends Judgement, Saving {
	cost_usd: number;
}

export function DelegationSection({
	delegations,
	agents,
}: {
	delegations: JudgedDelegation[];
	agents: AgentActivity[];
}): ReactNode {
	if (delegations.length === 0) return null;
	const byId = new Map(agents.map((activity) => [activity.agent.id, activity]));
	return (
		<Section
			title="Did each delegation pay?"
			note="Each reply that started subagents, replayed as if its agent had done their work itself."
		>
			<Table
				label="Delegations"
				columns={toColumns(["Delegated to", "Verdict"], ["Cost", "Against inline", "Time"])}
				rows={delegations}
				cells={(one) => {
					const [first, others] = [byId.get(one.agent_ids[0] ?? ""), one.agent_ids.length - 1];
					const who = (
						<span key="who">
							{first && <AgentLink activity={first} />}
							{others > 0 && ` and ${formatCount(others)} more`}
							{one.saved_low_usd === null && <span className="why">{one.message}</span>}
						</span>
					);
					const { dollars, time } = describeSaving(one);
					const figures = one.saved_low_usd === null ? ["", "", ""] : [formatUsd(one.cost_usd), dollars, time];
					return [who, <Verdict key="verdict" of={one} />, ...figures];
				}}
			/>
		</Section>
	);
}
