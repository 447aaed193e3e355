import { isLowerBound, NO_SPEND, type Spend } from "@fanmeter/events";

/** A `Spend` as the meter's JSON and cost logs spell it, under the API's own names. `messages` counts requests. */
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
	missing_usd: number;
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

export function bucketOf(spend: Spend): Bucket {
	const { usage } = spend;
	const bucket: Bucket = {
		messages: spend.requests,
		input_tokens: usage.input_tokens,
		cache_creation_input_tokens: usage.cache_write_5m_tokens + usage.cache_write_1h_tokens,
		cache_creation_1h_input_tokens: usage.cache_write_1h_tokens,
		cache_read_input_tokens: usage.cache_read_tokens,
		output_tokens: usage.output_tokens,
		cost_usd: spend.cost_usd,
		lower_bound: isLowerBound(spend),
		missing_usd: spend.missing_usd,
	};
	if (spend.estimated) bucket.estimated = true;
	return bucket;
}

export const emptyBucket = (): Bucket => bucketOf(NO_SPEND);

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
