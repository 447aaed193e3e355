import { refuse } from "../api-error.js";
import type { SimMessage, SimRequest, ToolCall, ToolResult } from "../policy.js";

export type Conversation = Pick<SimRequest, "system" | "tools" | "prompt" | "messages" | "toolResults">;

/** A message of any API. `where` is its place in the request, for refusals. */
export interface Turn {
	where: string;
	role: string;
	text?: string;
	calls?: ToolCall[];
	results?: { id: string; text: string; isError?: boolean }[];
}

/** What an API calls a tool call and its result. */
export interface Terms {
	call: string;
	result: string;
}

/** The policy's view of a request. Every API refuses a call with no result, and a result with no call. */
export function readConversation(
	{ system, tools, turns }: Pick<Conversation, "system" | "tools"> & { turns: Turn[] },
	terms: Terms,
): Conversation {
	const messages: SimMessage[] = [];
	const open = new Map<string, ToolCall>();
	const refuseUnanswered = (where: string): void => {
		if (open.size > 0) refuse(`${where}: no ${terms.result} follows ${terms.call} ${[...open.keys()].join(", ")}`);
	};
	for (const { where, role, text = "", calls = [], results = [] } of turns) {
		// Messages of one role in a row are one turn, so calls may stay open across them.
		if (role === "assistant" && messages.at(-1)?.role !== "assistant") refuseUnanswered(where);
		const toolResults = results.map(({ id, text, isError = false }): ToolResult => {
			const call = open.get(id) ?? refuse(`${where}: ${terms.result} ${id} answers no open ${terms.call}`);
			open.delete(id);
			return { ...call, text, isError };
		});
		if (role === "user" && text) refuseUnanswered(`${where}: text may only come after the results`);
		for (const call of calls) open.set(call.id, call);
		messages.push({ role, text, toolCalls: calls, toolResults });
	}
	refuseUnanswered(turns.at(-1)?.where ?? "");
	const prompt = messages.find((message) => message.role === "user")?.text ?? "";
	return { system, tools, prompt, messages, toolResults: messages.flatMap((message) => message.toolResults) };
}

/** For APIs that carry a call's input as text. They take it back whether it is JSON or not. */
export function parseArguments(text: string): unknown {
	try {
		return JSON.parse(text);
	} catch {
		return text;
	}
}
