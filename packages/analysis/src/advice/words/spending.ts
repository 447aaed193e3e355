import { formatCount, formatPercent, formatUsd } from "@fanmeter/metering/figures";
import type { Drift } from "../check/drift.js";
import { type Comparison, FACTORS } from "../report/comparison.js";
import type { AdviceReport } from "../types.js";
import { roughUsd } from "./figures.js";

export const CLASS_NAMES: Record<keyof AdviceReport["by_class"], string> = {
	cache_read: "cache reads",
	cache_write_5m: "5-minute cache writes",
	cache_write_1h: "1-hour cache writes",
	input: "uncached input",
	output: "output",
	other: "other charges",
};

const FACTOR_WORDS: Record<(typeof FACTORS)[number], { name: string; format: (value: number) => string }> = {
	sessions: { name: "Sessions", format: formatCount },
	requests_per_session: { name: "Requests a session", format: (value) => value.toFixed(1) },
	context_per_request: { name: "Context a request", format: formatCount },
	cache_misses: { name: "Cache misses, share of the bill", format: formatPercent },
	price: { name: "Price of a million tokens of context", format: formatUsd },
};

/** A row for each factor and one for the bill: its name, its value before and after, and its part of the change. */
export function describeComparison({ before, after, change_usd, parts_usd }: Comparison): string[][] {
	const signed = (usd: number): string => `${usd < 0 ? "-" : "+"}${roughUsd(Math.abs(usd))}`;
	const rows = FACTORS.map((factor) => {
		const { name, format } = FACTOR_WORDS[factor];
		const values = [before, after].map((period) => (period.sessions > 0 ? format(period[factor]) : ""));
		return [name, ...values, parts_usd ? signed(parts_usd[factor]) : ""];
	});
	return [...rows, ["Bill", formatUsd(before.cost_usd), formatUsd(after.cost_usd), signed(change_usd)]];
}

export function summariseComparison({ before, after, change_usd, parts_usd, per_prompt }: Comparison): string {
	const [now, then] = [after, before].map(({ since, until }) => `${since} to ${until}`);
	if (!parts_usd) {
		const empty = after.cost_usd > 0 ? then : now;
		return `There is nothing to compare: ${empty} has no priced requests. Choose the period with --since and --until.`;
	}
	const change = `${now} cost ${roughUsd(Math.abs(change_usd))} ${change_usd > 0 ? "more" : "less"} than ${then}.`;
	const [largest = "price"] = FACTORS.toSorted((a, b) => (parts_usd[b] - parts_usd[a]) * Math.sign(change_usd));
	return `${change} The largest part of that is ${FACTOR_WORDS[largest].name.toLowerCase().replace(/,.*/, "")}. ${describeDrift(per_prompt)}`;
}

function describeDrift(drift: Drift | null): string {
	if (!drift) return "There are too few sessions to tell an effect from ordinary drift.";
	const { before, after, low, high } = drift;
	const range = `With no change at all, this history gives ${roughUsd(low)} to ${roughUsd(high)}`;
	const verdict =
		after < low || after > high ? "more than ordinary drift, though not proof of a cause" : "ordinary drift";
	return `A prompt cost ${roughUsd(after)}, against ${roughUsd(before)}. ${range}, so that is ${verdict}.`;
}
