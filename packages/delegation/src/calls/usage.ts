import type { LanguageModelV3Usage } from "@ai-sdk/provider";
import type { Usage } from "@fanmeter/events";

interface AnthropicUsage {
	input_tokens?: number;
	cache_creation_input_tokens?: number;
	cache_read_input_tokens?: number;
	output_tokens?: number;
	cache_creation?: { ephemeral_1h_input_tokens?: number };
}

/** Undefined when the provider counted nothing, which is not the same as counting zero. */
export function usageOfFinish(usage: LanguageModelV3Usage | undefined): Usage | undefined {
	const { total, noCache, cacheRead, cacheWrite } = usage?.inputTokens ?? {};
	const output = usage?.outputTokens?.total;
	if (!Number.isFinite(total ?? noCache) || !Number.isFinite(output)) return undefined;
	return usageOf({
		// Whatever the total holds beyond its stated parts was billed too.
		input_tokens: Math.max(count(noCache), count(total) - count(cacheRead) - count(cacheWrite)),
		cache_creation_input_tokens: cacheWrite,
		cache_read_input_tokens: cacheRead,
		output_tokens: output,
		cache_creation: (usage?.raw as AnthropicUsage | undefined)?.cache_creation,
	});
}

/** The prompt's usage, from Anthropic's first chunk. It is all that is known of a call that does not finish. */
export function usageOfRawChunk(chunk: unknown): Usage | undefined {
	const { type, message } = (chunk ?? {}) as { type?: string; message?: { usage?: AnthropicUsage } };
	return type === "message_start" && message?.usage ? usageOf(message.usage) : undefined;
}

function usageOf(usage: AnthropicUsage): Usage {
	const written = count(usage.cache_creation_input_tokens);
	const forAnHour = Math.min(written, count(usage.cache_creation?.ephemeral_1h_input_tokens));
	return {
		input_tokens: count(usage.input_tokens),
		cache_write_5m_tokens: written - forAnHour,
		cache_write_1h_tokens: forAnHour,
		cache_read_tokens: count(usage.cache_read_input_tokens),
		output_tokens: count(usage.output_tokens),
	};
}

function count(tokens: number | undefined): number {
	return tokens !== undefined && tokens > 0 ? Math.ceil(tokens) : 0;
}
