import { roughUsd } from "@fanmeter/analysis";
import type { Meter } from "@fanmeter/metering";
import {
	formatBucketCost,
	formatCompact,
	formatCount,
	formatPercent,
	formatUsd,
	hedge,
	plural,
} from "@fanmeter/metering/figures";
import type { ReactNode } from "react";
import { Figure, Headline } from "../parts/layout.js";
import { isDay } from "./periods.js";

export function MeterSummary({ meter }: { meter: Meter }): ReactNode {
	const { totals, sessions, subagents, by_day, by_thread } = meter;
	if (sessions === 0) return <Headline>No requests were found.</Headline>;
	const days = Object.keys(by_day).filter(isDay);
	const prompt = totals.input_tokens + totals.cache_creation_input_tokens + totals.cache_read_input_tokens;
	const firstShare = subagents.first_request_share;
	return (
		<>
			<Headline>{summarise(meter)}</Headline>
			<p className="lead">
				{days.length > 1 ? `From ${days[0]} to ${days.at(-1)}.` : days.map((day) => `On ${day}.`)}
				{firstShare
					? ` Subagents' first requests took ${subagents.first_request_lower_bound ? "about " : ""}${formatPercent(firstShare)} of what they spent.`
					: null}
			</p>
			<dl className="figures">
				<Figure name="Cost" value={formatBucketCost(totals)}>
					{totals.missing_usd >= 0.005
						? `about ${roughUsd(totals.missing_usd)} more was not logged`
						: days.length > 0 && `on ${plural(days.length, "day")}`}
				</Figure>
				<Figure name="Subagents' cost" value={by_thread.subagent ? formatBucketCost(by_thread.subagent) : formatUsd(0)}>
					{subagents.agents > 0 && plural(subagents.agents, "subagent")}
				</Figure>
				<Figure name="Requests" value={formatCount(totals.messages)}>
					in {plural(sessions, "session")}
				</Figure>
				<Figure name="Tokens" value={formatCompact(prompt + totals.output_tokens)}>
					{prompt > 0 && `${formatPercent(totals.cache_read_input_tokens / prompt)} of input cached`}
				</Figure>
			</dl>
		</>
	);
}

function summarise({ totals, sessions, subagents, by_thread }: Meter): string {
	const who = plural(sessions, "session");
	if (totals.lower_bound && totals.cost_usd === 0) return `${who} used only models with no known price.`;
	// The whole may be a lower bound too, so a share of it is no bound.
	const about = by_thread.subagent?.lower_bound ? "about " : "";
	const share = subagents.share ? `, and subagents spent ${about}${formatPercent(subagents.share)} of it` : "";
	return `${who} cost ${hedge(totals)}${formatUsd(totals.cost_usd)}${share}.`;
}
