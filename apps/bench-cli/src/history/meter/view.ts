import type { Meter } from "@fanmeter/metering";
import {
	atLeast,
	formatBucketCost,
	formatCount,
	formatPercent,
	formatUsd,
	plural,
	SIMULATED,
	shorten,
} from "@fanmeter/metering/figures";
import { type Block, printDocument } from "../../output/document.js";
import type { MeterFlags, SplitName } from "../commands.js";
import { type SplitRow, splitsOf } from "./splits.js";

const TITLES: Record<SplitName, string> = {
	"agent-type": "Agent type",
	thread: "Thread",
	model: "Model",
	day: "Day",
	project: "Project",
	session: "Session",
	agent: "Subagent",
};
const FIGURES = ["Requests", "Input", "Cache write", "Cache read", "Output", "Cost", "Share"];
/** Drawing a table takes time that grows with the square of its rows. */
const MAX_ROWS = 1000;

export function printMeter(meter: Meter, format: "table" | "markdown", { by, top }: MeterFlags): void {
	const blocks: Block[] = summary(meter).map((text) => ({ kind: "paragraph", text }));
	for (const [name, rows] of meter.sessions === 0 ? [] : splitsOf(meter, by)) {
		const limit = by ? MAX_ROWS : top;
		if (rows.length === 0 || (!by && rows.length === 1 && name !== "model" && name !== "agent-type")) continue;
		const shown = name === "day" ? rows.slice(-limit) : rows.slice(0, limit);
		blocks.push({
			kind: "table",
			columns: [{ title: TITLES[name] }, ...FIGURES.map((title) => ({ title, align: "right" as const }))],
			rows: shown.map((row) => cellsOf(row, meter)),
		});
		const all = by ? "--format csv" : `--by ${name}`;
		if (rows.length > limit)
			blocks.push({ kind: "paragraph", text: `${formatCount(rows.length - limit)} more. See them with ${all}.` });
	}
	printDocument(blocks, format);
}

function summary({ totals, sessions, subagents, by_session, by_thread, simulated }: Meter): string[] {
	if (sessions === 0) return ["No requests were found."];
	const cost =
		totals.lower_bound && totals.cost_usd === 0
			? "have no known price"
			: `cost ${totals.lower_bound ? "at least " : ""}${formatUsd(totals.cost_usd)}`;
	const sentences = [`${plural(totals.messages, "request")} in ${plural(sessions, "session")} ${cost}.`];
	const { agents, share, first_request_share: firstShare } = subagents;
	if (share !== null && firstShare !== null) {
		const who = agents > 0 ? plural(agents, "subagent") : "Subagents";
		const spent = portion(subagents.cost_usd, share, by_thread.subagent?.lower_bound);
		sentences.push(`${who} spent ${spent.dollars} (${spent.percent}).`);
		const first = portion(subagents.first_request_cost_usd, firstShare, subagents.first_request_lower_bound);
		if (agents > 0) sentences.push(`Their first requests took ${first.dollars} of that (${first.percent}).`);
	}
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

function cellsOf({ key, detail, bucket }: SplitRow, { totals, unpriced_models }: Meter): string[] {
	const label = detail === null ? key : `${key} ${detail.replace(/^.*[/\\](?=.)/, "")}`;
	const simulated = "simulated" in bucket && bucket.simulated ? " (simulated)" : "";
	const prompt = [
		bucket.messages,
		bucket.input_tokens,
		bucket.cache_creation_input_tokens,
		bucket.cache_read_input_tokens,
	];
	return [
		shorten(label, 56) + simulated,
		...prompt.map(formatCount),
		atLeast(formatCount(bucket.output_tokens), bucket.lower_bound && !unpriced_models.includes(key)),
		formatBucketCost(bucket),
		totals.cost_usd > 0 ? formatPercent(bucket.cost_usd / totals.cost_usd) : "",
	];
}
