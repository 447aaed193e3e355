import { type AdviceReport, type Delegation, describeSaving, type Payoff } from "@fanmeter/analysis";
import { formatCount, formatUsd, shorten, shortenIds } from "@fanmeter/metering/figures";
import { type ReactNode, useContext } from "react";
import { Command } from "../parts/command.js";
import { Fold } from "../parts/fold.js";
import { Section } from "../parts/layout.js";
import { Addresses, Link } from "../parts/links.js";
import { Table, toColumns } from "../parts/table.js";
import { inertLine } from "../parts/text.js";
import { Verdict } from "../run/verdict.js";
import { DelegationTable } from "./delegation-table.js";

const OUTCOMES = [
	{ count: "paid", name: "saved money", colour: "var(--bar)" },
	{ count: "unclear", name: "close", colour: "var(--rest)" },
	{ count: "lost", name: "cost more", colour: "var(--error)" },
	{ count: "cannot_say", name: "cannot say", colour: "var(--line)" },
] as const;

export function PayoffSection({ report }: { report: AdviceReport }): ReactNode {
	const { says, delegating, delegations } = report;
	const [answer, ...reasons] = says.verdict.split(/(?<=\.) /);
	const types = Object.entries(delegating.by_agent_type);
	return (
		<Section title="Did delegating pay?">
			<p className="lead">
				<strong>{answer}</strong> {reasons.join(" ")}
			</p>
			{types.length > 0 && (
				<Table
					label="Delegations by agent type"
					columns={toColumns(["Agent type", "Verdict", "Delegations"], ["Cost", "Against inline", "Time"])}
					rows={types}
					cells={([type, payoff]) => {
						const { dollars, time } = describeSaving(payoff);
						const cost = payoff.saved_low_usd === null ? "" : formatUsd(payoff.cost_usd);
						return [
							type,
							<Verdict key="verdict" of={payoff} />,
							<Outcomes key="outcomes" payoff={payoff} />,
							cost,
							dollars,
							time,
						];
					}}
				/>
			)}
			{says.break_even && <p className="note">{says.break_even}</p>}
			{delegations.length > 0 && (
				<Fold summary="Each delegation">{() => <Delegations delegations={delegations} />}</Fold>
			)}
		</Section>
	);
}

function Outcomes({ payoff }: { payoff: Payoff }): ReactNode {
	const seen = OUTCOMES.filter(({ count }) => payoff[count] > 0);
	return (
		<span className="outcomes">
			<span className="bar-track" aria-hidden>
				{seen.map(({ count, colour }) => (
					<i key={count} style={{ flex: payoff[count], background: colour }} />
				))}
			</span>
			{seen.map(({ count, name }) => `${formatCount(payoff[count])} ${name}`).join(", ")}
		</span>
	);
}

function Delegations({ delegations }: { delegations: Delegation[] }): ReactNode {
	const hasLinks = useContext(Addresses) !== null;
	const shortenId = shortenIds(delegations.map(({ session_id }) => session_id));
	const who = ({ session_id, agent_types, asked }: Delegation): ReactNode => (
		<>
			<Link to={{ session: session_id }}>
				<code>{inertLine(shortenId(session_id))}</code>
			</Link>{" "}
			{agent_types.length > 1 && `${agent_types.length} × `}
			{inertLine([...new Set(agent_types)].join(", "))}{" "}
			<bdi className="aside">{shorten(inertLine(asked[0] ?? ""), 60)}</bdi>
		</>
	);
	return (
		<>
			<DelegationTable delegations={delegations} who={who} />
			{!hasLinks && (
				<p className="note">
					To open a session, run <Command name="trace" rest="ID" />.
				</p>
			)}
		</>
	);
}
