import { randomBytes } from "node:crypto";
import { countTokens } from "../billing/prefixes.js";
import type { Answer } from "../policy.js";

const PIECES = /.{1,24}/gsu;

/** `text` is what the model writes: for a tool call, its input as JSON. */
type Draft = { type: "text" | "thinking"; text: string } | { type: "tool_use"; id: string; name: string; text: string };

/** `before` counts the tokens of the blocks ahead of it. */
export type OutputBlock = Draft & { before: number; tokens: number; whole: boolean };

export interface Output {
	blocks: OutputBlock[];
	tokens: number;
	stopReason: "end_turn" | "tool_use" | "max_tokens";
}

interface Style {
	bytesPerToken: number;
	callIdPrefix: string;
	/** Writes a call's arrays as JSON strings, as weaker models do. */
	stringArrays: boolean;
}

/** Not seeded: meters count an id once, so two simulators must never share one. */
export function newId(prefix: string): string {
	return prefix + randomBytes(8).toString("hex");
}

/** The blocks of an answer, as far as `maxTokens` reaches. */
export function composeOutput(answer: Answer, maxTokens: number, style: Style): Output {
	const { bytesPerToken } = style;
	const blocks: OutputBlock[] = [];
	let tokens = 0;
	for (const draft of listDrafts(answer, style)) {
		const needed = countTokens(draft.text, bytesPerToken);
		const room = maxTokens - tokens;
		if (needed > room) {
			const text = draft.text.slice(
				0,
				new TextEncoder().encodeInto(draft.text, new Uint8Array(Math.floor(room * bytesPerToken))).read,
			);
			if (room > 0) blocks.push({ ...draft, text, before: tokens, tokens: room, whole: false });
			return { blocks, tokens: maxTokens, stopReason: "max_tokens" };
		}
		blocks.push({ ...draft, before: tokens, tokens: needed, whole: true });
		tokens += needed;
	}
	return { blocks, tokens: Math.max(tokens, 1), stopReason: answer.toolCalls?.length ? "tool_use" : "end_turn" };
}

/** A block's text as it streams, each piece with the response's tokens so far. */
export function* listPieces({ text, before, tokens }: OutputBlock): Generator<{ piece: string; tokens: number }> {
	let sent = 0;
	for (const [piece] of text.matchAll(PIECES)) {
		sent += piece.length;
		yield { piece, tokens: before + Math.ceil((tokens * sent) / text.length) };
	}
}

export function thinkingTokens({ blocks }: Output): number {
	return blocks.find(({ type }) => type === "thinking")?.tokens ?? 0;
}

function listDrafts({ thinking, text, toolCalls = [] }: Answer, { callIdPrefix, stringArrays }: Style): Draft[] {
	const drafts: Draft[] = [
		{ type: "thinking", text: thinking ?? "" },
		{ type: "text", text: text ?? "" },
		...toolCalls.map(({ name, input }) => ({
			type: "tool_use" as const,
			id: newId(callIdPrefix),
			name,
			text: JSON.stringify(input ?? {}, stringArrays ? arraysAsStrings : undefined),
		})),
	];
	return drafts.filter((draft) => draft.text !== "");
}

function arraysAsStrings(_key: string, value: unknown): unknown {
	return Array.isArray(value) ? JSON.stringify(value) : value;
}
