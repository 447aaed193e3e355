import { listPieces, type OutputBlock } from "../../response/output.js";
import type { Frame, Result } from "../api.js";
import type { Signer } from "./signatures.js";

export function wholeMessage(result: Result, sign: Signer): object {
	const { tokens, blocks, stopReason } = result.output;
	const content = [...listSearchBlocks(result), ...blocks.map((block) => wholeBlock(block, sign))];
	return { ...emptyMessage(result), usage: finalUsage(result, tokens), content, stop_reason: stopReason };
}

/** The same message as server-sent events. */
export function* streamMessage(result: Result, sign: Signer): Generator<Frame> {
	const { tokens, blocks, stopReason } = result.output;
	yield frame("message_start", { message: emptyMessage(result) }, 0);
	const searchBlocks = listSearchBlocks(result);
	for (const [index, content_block] of searchBlocks.entries()) {
		const { input } = content_block;
		yield frame(
			"content_block_start",
			{ index, content_block: input ? { ...content_block, input: {} } : content_block },
			0,
		);
		const delta = { type: "input_json_delta", partial_json: JSON.stringify(input) };
		if (input) yield frame("content_block_delta", { index, delta }, 0);
		yield frame("content_block_stop", { index }, 0);
	}
	for (const [at, block] of blocks.entries()) yield* streamBlock(block, searchBlocks.length + at, sign);
	const delta = { stop_reason: stopReason, stop_sequence: null };
	yield frame("message_delta", { delta, usage: finalUsage(result, tokens) }, tokens);
	yield frame("message_stop", {}, tokens);
}

function* streamBlock(block: OutputBlock, index: number, sign: Signer): Generator<Frame> {
	const empty = wholeBlock({ ...block, text: "", whole: false }, () => "");
	yield frame("content_block_start", { index, content_block: empty }, block.before);
	for (const { piece, tokens } of listPieces(block))
		yield frame("content_block_delta", { index, delta: wireDelta(block, piece) }, tokens);
	const end = block.before + block.tokens;
	if (block.type === "thinking")
		yield frame("content_block_delta", { index, delta: { type: "signature_delta", signature: sign(block.text) } }, end);
	yield frame("content_block_stop", { index }, end);
}

function frame(type: string, fields: object, tokens: number): Frame {
	return { event: type, data: { type, ...fields }, tokens };
}

function wireDelta({ type }: OutputBlock, piece: string): object {
	if (type === "tool_use") return { type: "input_json_delta", partial_json: piece };
	return { type: `${type}_delta`, [type]: piece };
}

function wholeBlock(block: OutputBlock, sign: Signer): object {
	switch (block.type) {
		case "text":
			return { type: "text", text: block.text };
		case "thinking":
			return { type: "thinking", thinking: block.text, signature: sign(block.text) };
		case "tool_use":
			return { type: "tool_use", id: block.id, name: block.name, input: block.whole ? JSON.parse(block.text) : {} };
	}
}

function listSearchBlocks({ id: messageId, searches }: Result): Record<string, unknown>[] {
	return searches.flatMap(({ query, url, text }, at) => {
		const id = `srvtoolu_${messageId}_${at}`;
		const found = { type: "web_search_result", url, title: query, encrypted_content: text, page_age: null };
		return [
			{ type: "server_tool_use", id, name: "web_search", input: { query } },
			{ type: "web_search_tool_result", tool_use_id: id, content: [found] },
		];
	});
}

function emptyMessage(result: Result): object {
	const { id, model } = result;
	return {
		id,
		type: "message",
		role: "assistant",
		model,
		content: [],
		stop_reason: null,
		stop_sequence: null,
		usage: wireUsage(result, 1),
	};
}

function finalUsage(result: Result, outputTokens: number): object {
	const { usage, searches, searchTokens } = result;
	const searched = searches.length > 0 && { server_tool_use: { web_search_requests: searches.length } };
	return { ...wireUsage(result, outputTokens), input_tokens: usage.input_tokens + searchTokens, ...searched };
}

function wireUsage({ usage, inferenceGeo }: Result, outputTokens: number): object {
	return {
		input_tokens: usage.input_tokens,
		cache_creation_input_tokens: usage.cache_write_5m_tokens + usage.cache_write_1h_tokens,
		cache_read_input_tokens: usage.cache_read_tokens,
		cache_creation: {
			ephemeral_5m_input_tokens: usage.cache_write_5m_tokens,
			ephemeral_1h_input_tokens: usage.cache_write_1h_tokens,
		},
		output_tokens: outputTokens,
		inference_geo: inferenceGeo,
	};
}
