import type { Usage } from "../billing/ledger.js";
import type { Output, OutputBlock } from "./output.js";

const SIGNATURE = "simulated";
const DELTA_PIECES = /.{1,24}/gsu;

interface Head {
	id: string;
	model: string;
	usage: Usage;
}

export interface Frame {
	event: { type: string; [field: string]: unknown };
	/** The output tokens that have been written once this frame is sent. */
	tokens: number;
}

export function wholeMessage(head: Head, output: Output): object {
	return {
		...emptyMessage(head, output.tokens),
		content: output.blocks.map(wholeBlock),
		stop_reason: output.stopReason,
	};
}

/** The same message as server-sent events. */
export function* streamFrames(head: Head, output: Output): Generator<Frame> {
	yield { event: { type: "message_start", message: emptyMessage(head, 1) }, tokens: 0 };
	let before = 0;
	for (const [index, block] of output.blocks.entries()) {
		yield* blockFrames(block, index, before);
		before += block.tokens;
	}
	const { tokens, stopReason } = output;
	const delta = { stop_reason: stopReason, stop_sequence: null };
	yield { event: { type: "message_delta", delta, usage: wireUsage(head.usage, tokens) }, tokens };
	yield { event: { type: "message_stop" }, tokens };
}

function* blockFrames(block: OutputBlock, index: number, before: number): Generator<Frame> {
	const frame = (type: string, fields: object, sent: number): Frame => ({
		event: { type, index, ...fields },
		tokens: before + Math.ceil((block.tokens * sent) / Math.max(block.text.length, 1)),
	});
	yield frame("content_block_start", { content_block: wholeBlock({ ...block, text: "", whole: false }) }, 0);
	let sent = 0;
	for (const [piece] of block.text.matchAll(DELTA_PIECES)) {
		sent += piece.length;
		yield frame("content_block_delta", { delta: deltaOf(block, piece) }, sent);
	}
	if (block.type === "thinking")
		yield frame("content_block_delta", { delta: { type: "signature_delta", signature: SIGNATURE } }, sent);
	yield frame("content_block_stop", {}, sent);
}

function deltaOf({ type }: OutputBlock, piece: string): object {
	if (type === "tool_use") return { type: "input_json_delta", partial_json: piece };
	return { type: `${type}_delta`, [type]: piece };
}

function wholeBlock(block: OutputBlock): object {
	switch (block.type) {
		case "text":
			return { type: "text", text: block.text };
		case "thinking":
			return { type: "thinking", thinking: block.text, signature: block.text && SIGNATURE };
		case "tool_use":
			return { type: "tool_use", id: block.id, name: block.name, input: block.whole ? JSON.parse(block.text) : {} };
	}
}

function emptyMessage({ id, model, usage }: Head, outputTokens: number): object {
	return {
		id,
		type: "message",
		role: "assistant",
		model,
		content: [],
		stop_reason: null,
		stop_sequence: null,
		usage: wireUsage(usage, outputTokens),
	};
}

function wireUsage(usage: Usage, outputTokens: number): object {
	return {
		input_tokens: usage.input_tokens,
		cache_creation_input_tokens: usage.cache_write_5m_tokens + usage.cache_write_1h_tokens,
		cache_read_input_tokens: usage.cache_read_tokens,
		cache_creation: {
			ephemeral_5m_input_tokens: usage.cache_write_5m_tokens,
			ephemeral_1h_input_tokens: usage.cache_write_1h_tokens,
		},
		output_tokens: outputTokens,
	};
}
