import type { Usage } from "@fanmeter/events";
import { asCount, BadRowError, type Row } from "../json.js";

export const USAGE_SHAPE = {
	input_tokens: true,
	cached_input_tokens: true,
	cache_write_input_tokens: true,
	output_tokens: true,
	reasoning_output_tokens: true,
} as const;

/** Codex's input includes what was read from the cache or written to it, and its output includes reasoning. */
export function readUsage(counts: Row): Usage {
	const read = asCount(counts.cached_input_tokens, "cached_input_tokens");
	const written = asCount(counts.cache_write_input_tokens, "cache_write_input_tokens");
	const fresh = asCount(counts.input_tokens, "input_tokens") - read - written;
	if (fresh < 0) throw new BadRowError("it has more cached tokens than input tokens");
	return {
		input_tokens: fresh,
		cache_write_5m_tokens: written,
		cache_write_1h_tokens: 0,
		cache_read_tokens: read,
		output_tokens: asCount(counts.output_tokens, "output_tokens"),
	};
}

export function isSameUsage(one: Usage, other: Usage): boolean {
	return (
		one.output_tokens === other.output_tokens &&
		one.input_tokens === other.input_tokens &&
		one.cache_read_tokens === other.cache_read_tokens
	);
}

/** No count falls below 0. */
export function subtractUsage(total: Usage, part: Usage): Usage {
	return {
		input_tokens: Math.max(0, total.input_tokens - part.input_tokens),
		cache_write_5m_tokens: Math.max(0, total.cache_write_5m_tokens - part.cache_write_5m_tokens),
		cache_write_1h_tokens: 0,
		cache_read_tokens: Math.max(0, total.cache_read_tokens - part.cache_read_tokens),
		output_tokens: Math.max(0, total.output_tokens - part.output_tokens),
	};
}
