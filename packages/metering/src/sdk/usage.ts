import type { Usage } from "@fanmeter/events";

/** Usage as the AI SDK's providers report it, in versions 3 and 4 of their interface. */
export interface SdkUsage {
	inputTokens?: { total?: number; noCache?: number; cacheRead?: number; cacheWrite?: number };
	outputTokens?: { total?: number; reasoning?: number };
	raw?: unknown;
}

export interface Count {
	usage: Usage;
	/** Its parts did not add up, and the larger reading was taken. */
	isCorrected: boolean;
}

/** What the AI SDK's providers pass on without reading it. */
interface RawUsage {
	total_tokens?: number;
	prompt_tokens_details?: { cache_write_tokens?: number };
	cache_creation?: { ephemeral_1h_input_tokens?: number };
}

/** Undefined when the provider counted nothing, which is not the same as counting zero. */
export function readUsage(given: SdkUsage | undefined): Count | undefined {
	const { inputTokens, outputTokens } = given ?? {};
	if (!inputTokens || !outputTokens) return undefined;
	if (!Number.isFinite(inputTokens.total ?? inputTokens.noCache) || !Number.isFinite(outputTokens.total))
		return undefined;
	const raw = given?.raw as RawUsage | undefined;
	const read = count(inputTokens.cacheRead);
	const statedWrites = count(inputTokens.cacheWrite);
	// Whatever the total holds beyond its stated parts was billed too.
	const prompt = Math.max(count(inputTokens.total), count(inputTokens.noCache) + read + statedWrites);
	const written = statedWrites || Math.min(count(raw?.prompt_tokens_details?.cache_write_tokens), prompt - read);
	const forAnHour = Math.min(written, count(raw?.cache_creation?.ephemeral_1h_input_tokens));
	const stated = count(outputTokens.total);
	const reasoning = count(outputTokens.reasoning);
	// Some endpoints leave reasoning out of the output, and only their total or its size gives that away.
	const output = Math.max(reasoning > stated ? stated + reasoning : stated, count(raw?.total_tokens) - prompt);
	const usage = {
		input_tokens: prompt - read - written,
		cache_write_5m_tokens: written - forAnHour,
		cache_write_1h_tokens: forAnHour,
		cache_read_tokens: read,
		output_tokens: output,
	};
	return { usage, isCorrected: output !== stated };
}

function count(tokens: number | undefined): number {
	return tokens !== undefined && tokens > 0 ? Math.ceil(tokens) : 0;
}
