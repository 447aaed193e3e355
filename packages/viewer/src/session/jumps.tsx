import { CAUSE_LABELS, CAUSE_MEANINGS, CONTEXT_CAUSES } from "@fanmeter/analysis";
import { formatCompact, formatCount, plural } from "@fanmeter/metering/figures";
import { greatest, maxIndex } from "d3-array";
import type { ReactNode } from "react";
import { Fold } from "../parts/fold.js";
import type { AgentProps } from "../run/agent-row.js";
import { CallList, describeSubject } from "../run/call-list.js";
import type { Step } from "./steps.js";

interface Props extends AgentProps {
	jumps: Step[];
	/** The one that the reader chose on the chart. */
	chosen: Step | undefined;
}

/** Each jump in a context, which unfolds to the calls behind it. */
export function Jumps({ jumps, chosen, activity, clock }: Props): ReactNode {
	const listed = chosen && !jumps.includes(chosen) ? [chosen, ...jumps] : jumps;
	return (
		<div className="jumps">
			{listed.map((step) => {
				const name = `jump ${step.number} ${step === chosen}`;
				const cause = CONTEXT_CAUSES[maxIndex(step.growths)] ?? "other";
				const largest = cause === "result" ? greatest(step.calls, ({ result }) => result?.tokens ?? 0) : undefined;
				const others = step.calls.length > 1 ? ` and ${plural(step.calls.length - 1, "other call")}` : "";
				const summary = (
					<>
						<span className="jump-mark">{jumps.indexOf(step) + 1 || "•"}</span>
						<span className="right">{`${step.growth < 0 ? "−" : "+"}${formatCompact(Math.abs(step.growth))}`}</span>
						<span className="clip">
							<span className="muted">at request {formatCount(step.number)}:</span>{" "}
							{largest ? `${largest.name} ${describeSubject(largest)}`.trim() + others : CAUSE_LABELS[cause]}
						</span>
					</>
				);
				return (
					<Fold key={name} name={name} summary={summary} startsOpen={step === chosen}>
						{() => (
							<div className="bill-inside">
								<p className="note">{describeGrowth(step)}</p>
								<CallList name={name} calls={step.calls.map((call) => ({ call, activity, clock }))} firstOrder="Size" />
							</div>
						)}
					</Fold>
				);
			})}
		</div>
	);
}

function describeGrowth({ growths, remark }: Step): string {
	const causes = CONTEXT_CAUSES.map((cause, at) => ({ cause, tokens: growths[at] ?? 0 }))
		.filter(({ tokens }) => tokens > 0)
		.sort((a, b) => b.tokens - a.tokens);
	const clauses = causes.map(({ cause, tokens }, rank) => {
		const meaning = rank === 0 && cause !== "result" ? ` (${CAUSE_MEANINGS[cause]})` : "";
		return `${CAUSE_LABELS[cause]} added ${formatCompact(tokens)} tokens${meaning}.`;
	});
	return [...clauses, remark && `${remark}.`].join(" ");
}
