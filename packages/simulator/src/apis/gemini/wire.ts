import { promptTokens } from "../../billing/ledger.js";
import { listPieces, type OutputBlock, thinkingTokens } from "../../response/output.js";
import type { Frame, Result } from "../api.js";
import { signThought } from "../google.js";

export function wholeContent(result: Result, showsThoughts: boolean): object {
	const parts = shownBlocks(result, showsThoughts).map((block) => toPart(block, result));
	return lastChunk(result, parts);
}

/** Text comes in pieces. A call comes whole once it is written: only Vertex AI streams its arguments. */
export function* streamContent(result: Result, showsThoughts: boolean): Generator<Frame> {
	for (const block of shownBlocks(result, showsThoughts)) {
		const whole = { piece: block.text, tokens: block.before + block.tokens };
		for (const { piece, tokens } of block.type === "tool_use" ? [whole] : listPieces(block))
			yield { data: chunk(result, [toPart({ ...block, text: piece }, result)], tokens), tokens };
	}
	yield { data: lastChunk(result, [{ text: "" }]), tokens: result.output.tokens };
}

function shownBlocks({ output }: Result, showsThoughts: boolean): OutputBlock[] {
	return output.blocks.filter(({ type, whole }) => (type === "thinking" ? showsThoughts : type === "text" || whole));
}

function toPart(block: OutputBlock, { output }: Result): object {
	if (block.type !== "tool_use") return { text: block.text, ...(block.type === "thinking" && { thought: true }) };
	const isFirst = output.blocks.find(({ type }) => type === "tool_use")?.before === block.before;
	const functionCall = { id: block.id, name: block.name, args: JSON.parse(block.text) };
	return { functionCall, ...(isFirst && { thoughtSignature: signThought(block.name) }) };
}

function lastChunk(result: Result, parts: object[]): object {
	return chunk(result, parts, result.output.tokens, result.output.stopReason === "max_tokens" ? "MAX_TOKENS" : "STOP");
}

function chunk({ id, model, usage, output }: Result, parts: object[], tokens: number, finishReason?: string): object {
	const thoughts = Math.min(tokens, thinkingTokens(output));
	return {
		candidates: [{ content: { role: "model", parts }, finishReason, index: 0 }],
		usageMetadata: {
			promptTokenCount: promptTokens(usage),
			cachedContentTokenCount: usage.cache_read_tokens || undefined,
			candidatesTokenCount: tokens - thoughts,
			thoughtsTokenCount: thoughts || undefined,
			totalTokenCount: promptTokens(usage) + tokens,
		},
		modelVersion: model,
		responseId: id,
	};
}
