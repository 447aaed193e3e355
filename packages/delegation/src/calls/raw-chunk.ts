import type { JSONObject, LanguageModelV3Usage } from "@ai-sdk/provider";

/** What a provider would tell only when the connection closes, which may be never. */
export interface RawNews {
	usage?: LanguageModelV3Usage;
	/** In the API's own word. */
	finishReason?: string;
	/** The service tier, in the API's own word. */
	tier?: string;
	/** Gemini's, which no call shows. */
	searches?: number;
}

type Counts = Partial<Record<string, number>>;
type WireUsage = Counts & Partial<Record<`${string}_details`, Counts>>;

interface Chunk {
	type?: string;
	message?: { usage?: WireUsage };
	service_tier?: string;
	response?: { usage?: WireUsage; service_tier?: string; incomplete_details?: { reason?: string } };
	choices?: { finish_reason?: string }[];
	usage?: WireUsage;
	candidates?: { finishReason?: string; groundingMetadata?: { webSearchQueries?: string[] } }[];
	usageMetadata?: WireUsage & { serviceTier?: string };
}

/** Reads a chunk of Anthropic's Messages, OpenAI's Responses, chat completions or Gemini. */
export function readRawChunk(value: unknown): RawNews | undefined {
	const { type, message, response, choices, usage, service_tier, candidates, usageMetadata } = (value ?? {}) as Chunk;
	if (type === "message_start") return { usage: message?.usage && fromMessages(message.usage) };
	if (type === "response.completed" || type === "response.incomplete") {
		const finishReason = response?.incomplete_details?.reason ?? type;
		return { usage: response?.usage && fromResponses(response.usage), finishReason, tier: response?.service_tier };
	}
	if (choices) return { usage: usage && fromChat(usage), finishReason: choices[0]?.finish_reason, tier: service_tier };
	if (!candidates && !usageMetadata) return undefined;
	const reason = candidates?.[0]?.finishReason;
	// Gemini's provider goes on by itself after this one.
	const finishReason = reason === "CONTINUATION" ? undefined : reason;
	const searches = candidates?.[0]?.groundingMetadata?.webSearchQueries?.length;
	return {
		usage: usageMetadata && fromGemini(usageMetadata),
		finishReason,
		tier: usageMetadata?.serviceTier,
		searches,
	};
}

function fromMessages(raw: WireUsage): LanguageModelV3Usage {
	const { input_tokens: noCache, cache_read_input_tokens: cacheRead, cache_creation_input_tokens: cacheWrite } = raw;
	return toUsage(raw, { noCache, cacheRead, cacheWrite }, { total: raw.output_tokens ?? 0 });
}

function fromResponses(raw: WireUsage): LanguageModelV3Usage {
	const { cached_tokens: cacheRead, cache_write_tokens: cacheWrite } = raw.input_tokens_details ?? {};
	return toUsage(raw, { total: raw.input_tokens, cacheRead, cacheWrite }, { total: raw.output_tokens });
}

function fromChat(raw: WireUsage): LanguageModelV3Usage {
	return toUsage(
		raw,
		{ total: raw.prompt_tokens, cacheRead: raw.prompt_tokens_details?.cached_tokens },
		{ total: raw.completion_tokens, reasoning: raw.completion_tokens_details?.reasoning_tokens },
	);
}

function fromGemini(raw: WireUsage): LanguageModelV3Usage {
	const { promptTokenCount: total, cachedContentTokenCount: cacheRead } = raw;
	return toUsage(raw, { total, cacheRead }, { total: (raw.candidatesTokenCount ?? 0) + (raw.thoughtsTokenCount ?? 0) });
}

function toUsage(raw: WireUsage, inputTokens: Counts, outputTokens: Counts): LanguageModelV3Usage {
	return { inputTokens, outputTokens, raw: raw as JSONObject } as LanguageModelV3Usage;
}
