import type { Charge } from "../settle/charge.js";

/** Usage under the API's own names. `messages` counts requests. */
export interface Bucket {
	messages: number;
	input_tokens: number;
	cache_creation_input_tokens: number;
	/** The part of the cache writes that was kept for an hour. */
	cache_creation_1h_input_tokens: number;
	cache_read_input_tokens: number;
	output_tokens: number;
	cost_usd: number;
	/** True when a request shows too little output, or has no price. */
	lower_bound: boolean;
	/** An estimate of what was billed and not logged. It is no part of `cost_usd`, and leaves out models with no price. */
	missing_usd: number;
	/** Present when a request's counts or its price are an estimate, so that the figures may also be too high. */
	estimated?: true;
}

export const AMOUNTS = [
	"messages",
	"input_tokens",
	"cache_creation_input_tokens",
	"cache_creation_1h_input_tokens",
	"cache_read_input_tokens",
	"output_tokens",
	"cost_usd",
] as const;

export function emptyBucket(): Bucket {
	return {
		messages: 0,
		input_tokens: 0,
		cache_creation_input_tokens: 0,
		cache_creation_1h_input_tokens: 0,
		cache_read_input_tokens: 0,
		output_tokens: 0,
		cost_usd: 0,
		lower_bound: false,
		missing_usd: 0,
	};
}

export function addBucket(sum: Bucket, part: Bucket): void {
	sum.messages += part.messages;
	sum.input_tokens += part.input_tokens;
	sum.cache_creation_input_tokens += part.cache_creation_input_tokens;
	sum.cache_creation_1h_input_tokens += part.cache_creation_1h_input_tokens;
	sum.cache_read_input_tokens += part.cache_read_input_tokens;
	sum.output_tokens += part.output_tokens;
	sum.cost_usd += part.cost_usd;
	sum.missing_usd += part.missing_usd;
	sum.lower_bound ||= part.lower_bound;
	if (part.estimated) sum.estimated = true;
}

export function addCharge(
	sum: Bucket,
	{ record, usage, cost_usd, estimate, exact, missing_usd, stated }: Charge,
): void {
	if (record) sum.messages++;
	if (estimate || record?.estimated) sum.estimated = true;
	sum.input_tokens += usage.input_tokens;
	sum.cache_creation_input_tokens += usage.cache_write_5m_tokens + usage.cache_write_1h_tokens;
	sum.cache_creation_1h_input_tokens += usage.cache_write_1h_tokens;
	sum.cache_read_input_tokens += usage.cache_read_tokens;
	sum.output_tokens += usage.output_tokens;
	sum.cost_usd += cost_usd ?? 0;
	sum.missing_usd += missing_usd ?? 0;
	sum.lower_bound ||= cost_usd === null || !(exact || stated);
}
