import { type AdviceReport, type Delegation, describeSaving, extremes, type Payoff } from "@fanmeter/analysis";
import { formatCount, formatUsd, shorten } from "@fanmeter/metering/figures";
import { type ReactNode, useContext } from "react";
import { shortenId } from "../history/sessions.js";
import { Fold } from "../parts/fold.js";
import { Section } from "../parts/layout.js";
import { Addresses, Link } from "../parts/links.js";
import { Table, toColumns } from "../parts/table.js";
import { inertLine } from "../parts/text.js";
import { Verdict } from "../run/verdict.js";

const MOST_EXTREMES = 3;
const OUTCOMES = [
	{ count: "paid", name: "paid", colour: "var(--bar)" },
	{ count: "unclear", name: "too close", colour: "var(--rest)" },
	{ count: "lost", name: "did not pay", colour: "var(--error)" },
	{ count: "cannot_say", name: "cannot say", colour: "var(--line)" },
] as const;

export function PayoffSection({ report, startsOpen }: { report: AdviceReport; startsOpen?: boolean }): ReactNode {
	const { says, delegating, delegations } = report;
	const { best, worst } = extremes(delegations, MOST_EXTREMES);
	const [answer, ...reasons] = says.verdict.split(/(?<=\.) /);
	const hasLinks = useContext(Addresses) !== null;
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
			{best.length + worst.length > 0 && (
				<Fold summary="The best and the worst delegations" startsOpen={startsOpen}>
					{() => (
						<>
							<Extremes delegations={[...best, ...worst]} />
							{!hasLinks && (
								<p className="note">
									To open a session, run <code>fanmeter trace SESSION</code> with its id.
								</p>
							)}
						</>
					)}
				</Fold>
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

function Extremes({ delegations }: { delegations: Delegation[] }): ReactNode {
	return (
		<Table
			label="The best and the worst delegations"
			columns={toColumns(["Session", "Delegated to", "Verdict"], ["Cost", "Against inline"])}
			rows={delegations}
			cells={(one) => [
				<Link key="session" to={{ session: one.session_id }}>
					<code>{shortenId(one.session_id)}</code>
				</Link>,
				<span key="task">
					{one.agent_types.length > 1 && `${one.agent_types.length} × `}
					{inertLine([...new Set(one.agent_types)].join(", "))}{" "}
					<bdi className="aside">{shorten(inertLine(one.asked[0] ?? ""), 60)}</bdi>
				</span>,
				<Verdict key="verdict" of={one} />,
				formatUsd(one.cost_usd),
				describeSaving(one).dollars,
			]}
		/>
	);
}
