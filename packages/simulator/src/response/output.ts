import { randomBytes } from "node:crypto";
import { countTokens } from "../billing/prefixes.js";
import type { Answer } from "../policy.js";

/** Every message id starts with this, so that a recording shows where it came from. */
export const SIMULATED_ID_PREFIX = "msg_sim_";

/** `text` is what the model writes: for a tool call, its input as JSON. */
type Draft = { type: "text" | "thinking"; text: string } | { type: "tool_use"; id: string; name: string; text: string };

export type OutputBlock = Draft & { tokens: number; whole: boolean };

export interface Output {
	blocks: OutputBlock[];
	tokens: number;
	stopReason: "end_turn" | "tool_use" | "max_tokens";
}

/** Not seeded: meters count an id once, so two simulators must never share one. */
export function newId(prefix: string): string {
	return prefix + randomBytes(8).toString("hex");
}

/** The blocks of an answer, as far as `maxTokens` reaches. */
export function composeOutput(answer: Answer, maxTokens: number, bytesPerToken: number): Output {
	const blocks: OutputBlock[] = [];
	let tokens = 0;
	for (const draft of listDrafts(answer)) {
		const needed = countTokens(draft.text, bytesPerToken);
		const room = maxTokens - tokens;
		if (needed > room) {
			const text = draft.text.slice(
				0,
				new TextEncoder().encodeInto(draft.text, new Uint8Array(Math.floor(room * bytesPerToken))).read,
			);
			if (room > 0) blocks.push({ ...draft, text, tokens: room, whole: false });
			return { blocks, tokens: maxTokens, stopReason: "max_tokens" };
		}
		blocks.push({ ...draft, tokens: needed, whole: true });
		tokens += needed;
	}
	return { blocks, tokens: Math.max(tokens, 1), stopReason: answer.toolCalls?.length ? "tool_use" : "end_turn" };
}

function listDrafts({ thinking, text, toolCalls = [] }: Answer): Draft[] {
	const drafts: Draft[] = [
		{ type: "thinking", text: thinking ?? "" },
		{ type: "text", text: text ?? "" },
		...toolCalls.map(({ name, input }) => ({
			type: "tool_use" as const,
			id: newId("toolu_sim_"),
			name,
			text: JSON.stringify(input ?? {}),
		})),
	];
	return drafts.filter((draft) => draft.text !== "");
}
