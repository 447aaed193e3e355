import type { Spend } from "@fanmeter/events";
import { type Bucket, bucketOf } from "./meter/bucket.js";

export const SIMULATED = "SIMULATED: these figures come from a simulator, not from a real model.";

const UUID = /^[\da-f]{8}-[\da-f-]{27}$/i;

/** Cents for real money, and four decimals below a dollar, where a single request's cost lives. */
export function formatUsd(usd: number): string {
	const size = Math.abs(usd);
	if (size > 0 && size < 0.00005) return usd < 0 ? "-<$0.0001" : "<$0.0001";
	const digits = size > 0 && size < 0.99995 ? 4 : 2;
	// Prices make exact halves common, and a sum's rounding error must not decide which way one goes.
	return `${usd < 0 ? "-" : ""}$${groupThousands((size * (1 + 1e-11)).toFixed(digits))}`;
}

/** A budget is a round figure, which needs no more digits than it has. */
export const formatLimit = (usd: number): string => formatUsd(usd).replace(/(\.\d\d+?)0+$/, "$1");

/** An axis's tick, which needs no cents when it has none. */
export const formatTick = (usd: number): string => formatLimit(usd).replace(/\.00$/, "");

/** Tokens at a glance: 950, 4.4K, 1.2M. */
export function formatCompact(count: number): string {
	const power = [1e3, 1e6, 1e9].filter((size) => count >= size * 0.99995).length;
	return power === 0 ? formatCount(count) : `${Number((count / 1000 ** power).toFixed(1))}${"KMB"[power - 1]}`;
}

/** In the reader's own time zone and manner. */
export const formatClock = (time: number, timeStyle: "short" | "medium" = "short"): string =>
	new Date(time).toLocaleTimeString(undefined, { timeStyle });

/** The time, if it was today, and otherwise the day. */
export function formatWhen(time: number): string {
	const date = new Date(time);
	const today = new Date();
	if (date.toDateString() === today.toDateString()) return formatClock(time);
	const year = date.getFullYear() === today.getFullYear() ? undefined : "numeric";
	return date.toLocaleDateString(undefined, { year, month: "short", day: "numeric" });
}

export const formatMoment = (time: number): string =>
	new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

export function formatCount(count: number): string {
	return groupThousands(String(Math.round(count)));
}

export function formatSeconds(seconds: number): string {
	if (seconds < 59.95) return `${seconds.toFixed(seconds < 10 ? 2 : 1)} s`;
	const whole = Math.round(seconds);
	if (whole < 3600) return `${Math.floor(whole / 60)} min ${whole % 60} s`;
	const minutes = Math.round(whole / 60);
	return `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

export function formatPercent(share: number): string {
	return `${(share * 100).toFixed(1)}%`;
}

export function atLeast(figure: string, lowerBound: boolean): string {
	return lowerBound ? `≥ ${figure}` : figure;
}

/** What goes before a total in a sentence. */
export function hedge({ lower_bound, estimated }: Pick<Bucket, "lower_bound" | "estimated">): string {
	return estimated ? "about " : lower_bound ? "at least " : "";
}

/** What some requests cost and, where that is a lower bound, how far short it may be. It follows their count in a sentence. */
export function describeCost(totals: Bucket): string {
	const { cost_usd, lower_bound, missing_usd } = totals;
	const promptTokens = totals.input_tokens + totals.cache_creation_input_tokens + totals.cache_read_input_tokens;
	if (lower_bound && promptTokens + cost_usd === 0) return "logged no usage, so their cost is unknown";
	if (lower_bound && cost_usd === 0) return "have no known price";
	const cost = `cost ${hedge(totals)}${formatUsd(cost_usd)}`;
	if (missing_usd < 0.005) return cost;
	return `${cost}, and about ${formatTick(Number(missing_usd.toPrecision(2)))} more was not logged`;
}

/** Usage with no price at all is not shown as free. An estimate may also be too high, so it is no lower bound. */
export function formatCost(usd: number, lowerBound: boolean, estimated = false): string {
	if (lowerBound && usd === 0) return "no price";
	return estimated ? `≈ ${formatUsd(usd)}` : atLeast(formatUsd(usd), lowerBound);
}

/** `estimate` is that of a model's rates. */
export function warnOfEstimate(estimate: string): { code: "estimated"; message: string } {
	const message = `${estimate}, since no price is listed. Its dollars are an estimate. Give its price with --prices.`;
	return { code: "estimated", message };
}

export const formatSpend = (spend: Spend): string => formatBucketCost(bucketOf(spend));

export function formatBucketCost({ messages, output_tokens, cost_usd, lower_bound, estimated }: Bucket): string {
	// An agent with no request in sight lacks its usage, not its price.
	if (lower_bound && messages + output_tokens + cost_usd === 0) return "unknown";
	return formatCost(cost_usd, lower_bound, estimated);
}

export function plural(count: number, noun: string): string {
	return `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function shorten(text: string, width: number): string {
	const characters = [
		...text
			.slice(0, width * 4)
			.trim()
			.replace(/\s+/g, " "),
	];
	return characters.length > width ? `${characters.slice(0, width - 1).join("")}…` : characters.join("");
}

/**
 * Gives the start of a session's id, as short as tells it from these others. An id that begins with the time keeps its
 * first random digits too, since sessions that start together share the rest, and not all of them need be listed.
 */
export function shortenIds(ids: Iterable<string>): (id: string) => string {
	const all = [...new Set(ids)].filter((id) => UUID.test(id));
	const tellsApart = (length: number): boolean => new Set(all.map((id) => id.slice(0, length))).size === all.length;
	const [least, timed] = [[8, 13, 18], [18]].map((lengths) => lengths.find(tellsApart));
	return (id) => (UUID.test(id) ? id.slice(0, id[14] === "4" ? least : timed) : id);
}

// toLocaleString would load ICU's number data, which costs more than a small command's whole run.
function groupThousands(digits: string): string {
	return digits.replace(/\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ","));
}
