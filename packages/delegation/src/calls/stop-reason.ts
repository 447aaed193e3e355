import type { LanguageModelV3FinishReason } from "@ai-sdk/provider";

const WORDS = {
	stop: ["stop", "end_turn", "stop_sequence", "eos", "eos_token", "end", "complete", "response.completed"],
	"tool-calls": ["tool-calls", "tool_calls", "tool_call", "tool_use", "function_call"],
	length: ["length", "max_tokens", "max_output_tokens", "model_length"],
	"content-filter": ["content-filter", "content_filter", "refusal", "safety", "recitation", "prohibited_content"],
};
const REASONS = new Map(
	Object.entries(WORDS).flatMap(([reason, words]) => words.map((word) => [word, reason] as const)),
);

/**
 * Undefined for a reply that did not come to a proper end. Providers say "other" for a stream that was cut, for "error"
 * and "abort", and for an endpoint's own word for a good end, so only a word that is known to be good passes.
 */
export function readStopReason({ unified, raw }: Partial<LanguageModelV3FinishReason> = {}): string | undefined {
	if (raw === "pause_turn") return "paused";
	return REASONS.get(unified === "other" ? String(raw).toLowerCase() : (unified ?? ""));
}
