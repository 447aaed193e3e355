import { type BillPart, describeRebuilds, type Trace, type TraceCall } from "@fanmeter/analysis";
import { groupBy, promptTokens } from "@fanmeter/events";
import { formatCompact, formatPercent, formatSpend, formatUsd, plural } from "@fanmeter/metering/figures";
import { mean, median, sum } from "d3-array";
import type { ReactNode } from "react";
import { causeOf, labelPart, type Trail } from "../bill/parts.js";
import { BillPicture, type Choice } from "../bill/picture.js";
import { Section } from "../parts/layout.js";
import { CallList } from "../run/call-list.js";
import type { CallProps } from "../run/tool-calls.js";

/** A smaller share of the bill is not why a session was dear. */
const NOTABLE_SHARE = 0.1;

interface Props {
	trace: Trace;
	bill: BillPart;
	calls: CallProps[];
	choice?: Choice;
}

/** What a session's dollars bought, in two sentences and then as a picture that leads to the calls. */
export function WhySection({ trace, bill, calls, choice }: Props): ReactNode {
	if (bill.cost_usd <= 0) return null;
	const listCalls = (trail: Trail): ReactNode => {
		const isNarrowed = causeOf(trail) === "result" && trail.every(({ key }) => key !== null);
		const shown = calls.filter(({ call }) => (isNarrowed ? isBehind(call, trail) : call.result));
		if (shown.length === 0) return null;
		return (
			<>
				<p className="bill-trail">
					{isNarrowed
						? `${plural(shown.length, "call")} behind ${labelPart(trail.at(-1) ?? bill)}`
						: "The dearest results"}
				</p>
				<CallList name="dearest calls" calls={shown} firstOrder="Cost" first={6} brief />
			</>
		);
	};
	return (
		<Section title={`Why it cost ${formatSpend(trace.total)}`} name="why">
			<p className="lead">
				<strong>{describeCauses(bill, trace)}</strong> {describeCarrying(trace)}
			</p>
			<BillPicture bill={bill} simulated={trace.simulated} choice={choice} behind={choice && listCalls} />
		</Section>
	);
}

function isBehind({ name, result }: TraceCall, [, tool, ...within]: Trail): boolean {
	const has = ({ key }: BillPart): boolean => key === result?.command || !!result?.files.includes(key ?? "");
	return result !== undefined && (!tool || tool.key === name) && within.every(has);
}

function describeCauses({ parts, cost_usd: whole }: BillPart, { requests }: Trace): string {
	const notable = parts.filter(({ cost_usd }, index) => index === 0 || cost_usd >= NOTABLE_SHARE * whole).slice(0, 3);
	const clauses = notable.map(({ key, label, cost_usd, parts: [largest] }, index) => {
		const share = `${Math.round((100 * cost_usd) / whole)}%`;
		const details: Partial<Record<string, string>> = {
			prefix: `${formatCompact(median(requests, ({ context }) => context?.[0]) ?? 0)} tokens in every request`,
			result: largest && `${labelPart(largest)} ${formatUsd(largest.cost_usd)}`,
		};
		const within = details[key ?? ""] ? ` (${details[key ?? ""]})` : "";
		return `${index === 0 ? `${label} took` : label.toLowerCase()} ${share}${within}`;
	});
	return `${new Intl.ListFormat("en-GB").format(clauses)}.`;
}

/** The same text costs more the more requests carry it, and the more often it must be written to the cache again. */
function describeCarrying({ requests, agents, total }: Trace): string {
	const prompts = requests.flatMap(({ usage }) => (usage ? promptTokens(usage) : []));
	const rebuilds = groupBy(
		requests.flatMap(({ rebuild }) => rebuild ?? []),
		({ cause }) => cause,
	);
	const byCause = Array.from(
		rebuilds,
		([cause, own]) => [cause, { count: own.length, cost_usd: sum(own, ({ cost_usd }) => cost_usd) }] as const,
	);
	const subagents = sum(agents, ({ origin, own }) => (origin === "delegation" ? own.cost_usd : 0));
	return [
		`${plural(prompts.length, "request")} carried ${formatCompact(mean(prompts) ?? 0)} tokens${prompts.length > 1 ? " each on average" : ""}.`,
		subagents >= NOTABLE_SHARE * total.cost_usd &&
			`Subagents spent ${formatPercent(subagents / total.cost_usd)} of it.`,
		rebuilds.size > 0 && describeRebuilds({ rebuilds: Object.fromEntries(byCause) }),
	]
		.filter(Boolean)
		.join(" ");
}
