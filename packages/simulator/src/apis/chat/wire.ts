import { promptTokens } from "../../billing/ledger.js";
import { listPieces, type OutputBlock, thinkingTokens } from "../../response/output.js";
import type { Frame, Result } from "../api.js";
import { signThought } from "../google.js";

const FINISH_REASONS = { end_turn: "stop", tool_use: "tool_calls", max_tokens: "length" };

export interface Style {
	isGemini: boolean;
	/** As `reasoning_content`. OpenAI and Gemini bill reasoning and do not show it. */
	showsReasoning: boolean;
}

type CallBlock = Extract<OutputBlock, { type: "tool_use" }>;

export function wholeCompletion(result: Result, style: Style): object {
	const { blocks } = result.output;
	const find = (wanted: string): string | undefined => blocks.find(({ type }) => type === wanted)?.text;
	const calls = blocks.filter((block) => block.type === "tool_use").map((block, index) => toCall(block, index, style));
	const message = {
		role: "assistant",
		content: find("text") ?? null,
		reasoning_content: style.showsReasoning ? find("thinking") : undefined,
		tool_calls: calls.length > 0 ? calls : undefined,
	};
	const choices = [{ index: 0, message, finish_reason: finishReason(result) }];
	return { ...head(result, "chat.completion"), choices, usage: wireUsage(result, style) };
}

export function* streamCompletion(result: Result, style: Style, includeUsage: boolean): Generator<Frame> {
	const chunk = head(result, "chat.completion.chunk");
	const frame = (delta: object, tokens: number, finish_reason: string | null = null): Frame => ({
		data: { ...chunk, choices: [{ index: 0, delta, finish_reason }] },
		tokens,
	});
	yield frame({ role: "assistant", content: "" }, 0);
	let index = 0;
	for (const block of result.output.blocks) {
		if (block.type === "tool_use") {
			yield frame({ tool_calls: [toCall({ ...block, text: "" }, index, style)] }, block.before);
			for (const { piece, tokens } of listPieces(block))
				yield frame({ tool_calls: [{ index, function: { arguments: piece } }] }, tokens);
			index++;
		} else if (block.type === "text" || style.showsReasoning) {
			const field = block.type === "text" ? "content" : "reasoning_content";
			for (const { piece, tokens } of listPieces(block)) yield frame({ [field]: piece }, tokens);
		}
	}
	const { tokens } = result.output;
	yield frame({}, tokens, finishReason(result));
	const usage = includeUsage && wireUsage(result, style);
	if (usage) yield { data: { ...chunk, choices: [], usage }, tokens };
	yield { data: "[DONE]", tokens };
}

function head({ id, model, serviceTier }: Result, object: string): object {
	return { id, object, created: Math.floor(Date.now() / 1000), model, service_tier: serviceTier };
}

function toCall({ id, name, text }: CallBlock, index: number, { isGemini }: Style): object {
	const signed = isGemini && index === 0 && { extra_content: { google: { thought_signature: signThought(name) } } };
	return { index, id, type: "function", function: { name, arguments: text }, ...signed };
}

function finishReason({ output, quirks }: Result): string {
	if (quirks.has("finish-error")) return "error";
	return quirks.has("finish-abort") ? "abort" : FINISH_REASONS[output.stopReason];
}

function wireUsage({ usage, output, quirks }: Result, { isGemini }: Style): object | undefined {
	if (quirks.has("no-usage")) return undefined;
	if (quirks.has("zero-usage")) return { prompt_tokens: 0, completion_tokens: 0, total_tokens: 0 };
	const reasoning_tokens = thinkingTokens(output);
	const isOutside = isGemini || quirks.has("reasoning-outside-completion");
	return {
		prompt_tokens: promptTokens(usage),
		prompt_tokens_details: { cached_tokens: usage.cache_read_tokens, cache_write_tokens: usage.cache_write_5m_tokens },
		completion_tokens: output.tokens - (isOutside ? reasoning_tokens : 0),
		completion_tokens_details: isOutside ? undefined : { reasoning_tokens },
		total_tokens: promptTokens(usage) + output.tokens,
	};
}
