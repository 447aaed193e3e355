import type { RequestRecord, StatedTotal, Usage } from "./schema.js";

export const NO_USAGE: Readonly<Usage> = {
	input_tokens: 0,
	cache_write_5m_tokens: 0,
	cache_write_1h_tokens: 0,
	cache_read_tokens: 0,
	output_tokens: 0,
};

/** Output stands first to give sums a shape of their own. In a request's shape, one sum past 2^31 has V8 box every count. */
export function addUsage(a: Usage, b: Usage): Usage {
	return {
		output_tokens: a.output_tokens + b.output_tokens,
		input_tokens: a.input_tokens + b.input_tokens,
		cache_write_5m_tokens: a.cache_write_5m_tokens + b.cache_write_5m_tokens,
		cache_write_1h_tokens: a.cache_write_1h_tokens + b.cache_write_1h_tokens,
		cache_read_tokens: a.cache_read_tokens + b.cache_read_tokens,
	};
}

/** Everything the model was sent, whether fresh, written to the cache or read from it. */
export function promptTokens(usage: Usage): number {
	return usage.input_tokens + usage.cache_write_5m_tokens + usage.cache_write_1h_tokens + usage.cache_read_tokens;
}

/**
 * Joins two sightings of one request. The first says whose it is and when, since later ones are copies.
 * The larger output count wins, since the smaller was taken while the reply was still streaming.
 */
export function mergeRecords(first: RequestRecord, later: RequestRecord): RequestRecord {
	const growth = later.usage.output_tokens - first.usage.output_tokens;
	const fuller = growth > 0 || (growth === 0 && later.exact && !first.exact) ? later : first;
	return { ...fuller, agent_id: first.agent_id, session_id: first.session_id, time: first.time ?? later.time };
}

/** True for a record made from a spawn's result, in place of a subagent's last request that no line shows. */
export function isStandIn(requestId: string): boolean {
	return requestId.endsWith(":last");
}

/** What either total leaves unstated is unstated in the sum. */
export function addStated(a: StatedTotal, b: StatedTotal): StatedTotal {
	const addKnown = (x: number | null, y: number | null): number | null => (x === null || y === null ? null : x + y);
	return {
		model: a.model,
		input_tokens: a.input_tokens + b.input_tokens,
		cache_write_tokens: a.cache_write_tokens + b.cache_write_tokens,
		cache_write_1h_tokens: addKnown(a.cache_write_1h_tokens, b.cache_write_1h_tokens),
		cache_read_tokens: a.cache_read_tokens + b.cache_read_tokens,
		output_tokens: a.output_tokens + b.output_tokens,
		...((a.web_searches || b.web_searches) && { web_searches: (a.web_searches ?? 0) + (b.web_searches ?? 0) }),
		cost_usd: addKnown(a.cost_usd, b.cost_usd),
	};
}

export function statedPromptTokens(total: StatedTotal): number {
	return total.input_tokens + total.cache_write_tokens + total.cache_read_tokens;
}
