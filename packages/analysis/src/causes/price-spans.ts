import type { Step } from "../advice/replay/steps.js";
import type { Span } from "./types.js";

/**
 * What each span cost in the steps from `from` up to `to`. A request's cache reads pay for its oldest spans, and its writes
 * and uncached input for the rest. All are first charged the rate of the oldest token, so only those few are visited.
 */
export function priceSpans(spans: Span[], steps: Step[], from = 0, to = steps.length): Float64Array {
	const usd = new Float64Array(spans.length);
	/** What the oldest token has cost before each step. */
	const carried = new Float64Array(to - from + 1);
	let newest = -1;
	for (let index = from; index < to; index++) {
		const { prompt, record, readUsd, unreadUsd } = steps[index] as Step;
		const read = record.usage.cache_read_tokens;
		const oldestRate = read > 0 ? readUsd / read : prompt > 0 ? unreadUsd / prompt : 0;
		carried[index - from + 1] = (carried[index - from] as number) + oldestRate;
		while ((spans[newest + 1]?.first ?? Infinity) <= index) newest++;
		let unread = read > 0 ? prompt - read : 0;
		const premium = unreadUsd / unread - oldestRate;
		for (let at = newest; unread > 0; at--) {
			const { tokens, end } = spans[at] as Span;
			if (end <= index) continue;
			usd[at] = (usd[at] as number) + Math.min(unread, tokens) * premium;
			unread -= tokens;
		}
	}
	spans.forEach(({ tokens, first, end }, at) => {
		const start = Math.max(first, from);
		const stop = Math.min(end, to);
		if (stop <= start) return;
		usd[at] = (usd[at] as number) + tokens * ((carried[stop - from] as number) - (carried[start - from] as number));
	});
	return usd;
}
