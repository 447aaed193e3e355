import { ApiError } from "../api-error.js";
import type { Limits } from "../options.js";

export interface GptRules extends Limits {
	reasons: boolean;
	/** From GPT-5.6 on, cache writes are billed, and chat completions takes no tools while the model reasons. */
	from56: boolean;
}

export function gptRules(model: string): GptRules {
	const version = Number(/^gpt-(\d+(?:\.\d+)?)/.exec(model)?.[1] ?? 0);
	const rules = { reasons: version >= 5 || /^o\d/.test(model), from56: version >= 5.6 };
	if (model.startsWith("gpt-4o")) return { ...rules, contextTokens: 128_000, outputTokens: 16_384 };
	return { ...rules, contextTokens: version >= 5 && version < 5.4 ? 400_000 : 1_050_000, outputTokens: 128_000 };
}

export function openAiErrorBody({ status, message, details: { code } }: ApiError): object {
	const type = code === "insufficient_quota" ? code : status < 500 ? "invalid_request_error" : "server_error";
	return { error: { message, type, param: null, code: code ?? (status === 429 ? "rate_limit_exceeded" : null) } };
}

export function openAiTooLong(tokens: number, window: number): ApiError {
	const message = `This model's maximum context length is ${window} tokens. The input has ${tokens}, which exceeds the context window.`;
	return new ApiError(400, message, { code: "context_length_exceeded" });
}
