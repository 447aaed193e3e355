import { promptTokens, type Usage } from "@fanmeter/events";

export type Attributes = Record<string, string | number | boolean>;
export type LooseAttributes = Record<string, Attributes[string] | null | undefined>;

const PROVIDERS = [
	{ pattern: /claude/, name: "anthropic" },
	{ pattern: /gemini/, name: "gcp.gemini" },
	{ pattern: /^(gpt-|o\d)/, name: "openai" },
];

/** Events do not say who served a call, so this is the model's maker. */
export function modelAttributes(model: string | null | undefined): LooseAttributes {
	const provider = PROVIDERS.find(({ pattern }) => pattern.test(model ?? ""))?.name ?? "unknown";
	return { "gen_ai.provider.name": provider, "gen_ai.request.model": model };
}

/** The conventions count cached tokens as input too. */
export function usageAttributes(usage: Usage): LooseAttributes {
	return {
		"gen_ai.usage.input_tokens": promptTokens(usage),
		"gen_ai.usage.cache_read.input_tokens": usage.cache_read_tokens,
		"gen_ai.usage.cache_write.input_tokens": usage.cache_write_5m_tokens + usage.cache_write_1h_tokens,
		"fanmeter.cache_write_1h_tokens": usage.cache_write_1h_tokens || null,
		"gen_ai.usage.output_tokens": usage.output_tokens,
	};
}

export function messageAttribute(role: "user" | "assistant", content: string | null, ending?: string): string | null {
	return content ? JSON.stringify([{ role, parts: [{ type: "text", content }], finish_reason: ending }]) : null;
}

/** The attributes of all the parts that have a value. */
export function joinKnown(...parts: (LooseAttributes | undefined)[]): Attributes {
	const known: Attributes = {};
	for (const part of parts) for (const key in part) if (part[key] != null) known[key] = part[key];
	return known;
}
