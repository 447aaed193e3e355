import type { Meter } from "@fanmeter/metering";
import {
	describeCost,
	formatBucketCost,
	formatPercent,
	formatUsd,
	plural,
	SIMULATED,
} from "@fanmeter/metering/figures";
import type { PeriodFlags } from "../flags.js";

export function summariseMeter(meter: Meter, { since, until }: PeriodFlags): string[] {
	const { totals, sessions, subagents, by_session, by_source, by_thread, simulated } = meter;
	if (sessions === 0)
		return [`No requests were found${since ? ` from ${since}` : ""}${until ? ` up to ${until}` : ""}.`];
	const sentences = [
		`${plural(totals.messages, "request")} in ${plural(sessions, "session")} ${describeCost(totals)}.`,
	];
	const { agents, share, first_request_share: firstShare } = subagents;
	if (share !== null && firstShare !== null) {
		const who = agents > 0 ? plural(agents, "subagent") : "Subagents";
		const spent = portion(subagents.cost_usd, share, by_thread.subagent?.lower_bound);
		sentences.push(`${who} spent ${spent.dollars} (${spent.percent}).`);
		const first = portion(subagents.first_request_cost_usd, firstShare, subagents.first_request_lower_bound);
		if (agents > 0) sentences.push(`Their first requests took ${first.dollars} of that (${first.percent}).`);
	}
	const sources = Object.entries(by_source).map(([source, bucket]) => `${source} ${formatBucketCost(bucket)}`);
	if (sources.length > 1) sentences.push(`By client: ${sources.join(", ")}.`);
	const count = Object.values(by_session).filter((session) => session.simulated).length;
	const label =
		count === sessions ? SIMULATED : `SIMULATED in part: ${count} of these sessions ran against a simulator.`;
	return [...(simulated ? [label] : []), sentences.join(" ")];
}

/** The whole may be a lower bound too, so a share of it is no bound. */
function portion(usd: number, share: number, lowerBound = false): { dollars: string; percent: string } {
	return {
		dollars: `${lowerBound ? "at least " : ""}${formatUsd(usd)}`,
		percent: `${lowerBound ? "about " : ""}${formatPercent(share)}`,
	};
}
