import { promptTokens, type StatedTotal, type Usage } from "@fanmeter/events";

export function allTokens(usage: Usage): number {
	return promptTokens(usage) + usage.output_tokens;
}

/** What a stated total holds beyond `seen`. Writes of no stated lifetime count as 5-minute ones, the API's default. */
export function shortfall(total: Omit<StatedTotal, "model" | "cost_usd">, seen: Usage): Usage {
	const written = Math.max(0, total.cache_write_tokens - seen.cache_write_5m_tokens - seen.cache_write_1h_tokens);
	const hour = Math.min(written, Math.max(0, (total.cache_write_1h_tokens ?? 0) - seen.cache_write_1h_tokens));
	return {
		input_tokens: Math.max(0, total.input_tokens - seen.input_tokens),
		cache_write_5m_tokens: written - hour,
		cache_write_1h_tokens: hour,
		cache_read_tokens: Math.max(0, total.cache_read_tokens - seen.cache_read_tokens),
		output_tokens: Math.max(0, total.output_tokens - seen.output_tokens),
	};
}

/** The part of `wanted` that `available` can supply. */
export function within(wanted: Usage, available: Usage): Usage {
	const room = available.cache_write_5m_tokens + available.cache_write_1h_tokens;
	const hour = Math.min(wanted.cache_write_1h_tokens, room);
	return {
		input_tokens: Math.min(wanted.input_tokens, available.input_tokens),
		cache_write_5m_tokens: Math.min(wanted.cache_write_5m_tokens, room - hour),
		cache_write_1h_tokens: hour,
		cache_read_tokens: Math.min(wanted.cache_read_tokens, available.cache_read_tokens),
		output_tokens: Math.min(wanted.output_tokens, available.output_tokens),
	};
}

export function asTotal(usage: Usage): Omit<StatedTotal, "model" | "cost_usd"> {
	return { ...usage, cache_write_tokens: usage.cache_write_5m_tokens + usage.cache_write_1h_tokens };
}
