import type { FinalStatus } from "@fanmeter/events";
import { MAIN, type Place } from "../facts.js";
import { asRow, asRows, asText, type Row, readCount, readTime } from "../json.js";
import { createRecord, describeAgent, hasTokens } from "../records.js";
import type { Output } from "../source.js";
import { describeCall, unwrapOutput } from "./tools.js";
import { splitUsage } from "./usage.js";

/** What has been read of one chat. */
export interface Chat {
	session: string | null;
	/** The session that its file's folder is named after. */
	folder: string | null;
	isSubagent: boolean;
	/** The last reply. A message is written again each time that it grows. */
	reply: { id: string; isBilled: boolean } | null;
	compacted: boolean;
}

export const MESSAGE_SHAPE = {
	id: true,
	type: true,
	timestamp: true,
	model: true,
	content: { text: true, thought: true },
	tokens: { input: true, output: true, cached: true, thoughts: true, tool: true },
	toolCalls: {
		id: true,
		name: true,
		args: true,
		status: true,
		timestamp: true,
		agentId: true,
		result: true,
		resultDisplay: { isSubagentProgress: true, terminateReason: true, result: true },
	},
} as const;

const ENDINGS = new Map<unknown, FinalStatus>([
	["GOAL", "completed"],
	["MAX_TURNS", "limit"],
	["TIMEOUT", "limit"],
	["ABORTED", "cancelled"],
]);

/** How the built-in agents' first message wraps the goal that their call gave. */
const AGENT_PROMPT = /^Your task is to (?:do a deep|answer the).*:\n<(objective|question)>\n([\s\S]*)\n<\/\1>$/;

/** Before chats had a `kind`, only this told a subagent's. */
export function isAgentPrompt(message: Row | undefined): boolean {
	return AGENT_PROMPT.test(joinText(message?.content));
}

export function readMessage(message: Row, chat: Chat, out: Output): void {
	const place = { session: chat.session, thread: MAIN, time: readTime(message) };
	const id = asText(message.id);
	if ((message.type === "gemini" || message.tokens) && id !== null) readReply(message, id, place, chat, out);
	if (message.type !== "user") return;
	const text = joinText(message.content);
	if (text.includes("<state_snapshot>")) chat.compacted = true;
	else if (text !== "" && !text.startsWith("<session_context>")) {
		out.add({ kind: "prompt", place, text: AGENT_PROMPT.exec(text)?.[2] ?? text });
	}
}

function readReply(message: Row, id: string, place: Place, chat: Chat, out: Output): void {
	const tokens = asRow(message.tokens);
	const usage = splitUsage({
		prompt: readCount(tokens, "input") + readCount(tokens, "tool"),
		cached: readCount(tokens, "cached"),
		output: readCount(tokens, "output") + readCount(tokens, "thoughts"),
	});
	const model = asText(message.model);
	const calls = asRows(message.toolCalls);
	const isNew = chat.reply?.id !== id;
	if (isNew) markUnbilled(chat, out);
	const wasBilled = !isNew && chat.reply?.isBilled === true;
	// A reply with no model is one that the client made up, to keep the turns in order.
	chat.reply = { id, isBilled: wasBilled || hasTokens(usage) || model === null };
	if (hasTokens(usage)) {
		const record = createRecord(id, place.time, model, usage);
		record.thinking_tokens = readCount(tokens, "thoughts");
		if (chat.compacted && !wasBilled) record.after_compaction = true;
		chat.compacted = false;
		out.add({ kind: "request", place, record, final: calls.length === 0 });
	}
	if (isNew && out.detail) out.add({ kind: "text", place, requestId: id, text: joinText(message.content) });
	for (const call of calls) readCall(call, id, place, out);
}

/** Says so if the last reply's usage never came. */
export function markUnbilled({ session, reply }: Readonly<Chat>, out: Output): void {
	if (reply?.isBilled === false) out.add(describeAgent({ session, thread: MAIN, time: null }, { incomplete: true }));
}

function readCall(call: Row, requestId: string, place: Place, out: Output): void {
	const id = asText(call.id);
	const name = asText(call.name);
	if (id === null || name === null) return;
	const agentId = asText(call.agentId);
	// A file's text is displayed too, and is not worth decoding.
	const display = name === "read_file" || name === "run_shell_command" ? {} : asRow(call.resultDisplay);
	const input = call.args;
	const meaning = describeCall(name, input, agentId !== null || display.isSubagentProgress === true);
	out.add({ kind: "call", place, call: { id, requestId, name, ...meaning, input } });
	if (agentId !== null) out.add(describeAgent(place, { agentId, callId: id }));

	const { status } = call;
	if (status !== "success" && status !== "error" && status !== "cancelled") return;
	const end = { ...place, time: readTime(call) };
	const output = readOutput(call.result, id);
	out.add({ kind: "result", place: end, callId: id, output, isError: status !== "success" });
	if (meaning.kind !== "spawn" || !display.terminateReason) return;
	const ending = { status: ENDINGS.get(display.terminateReason) ?? "failed", summary: asText(display.result) ?? "" };
	out.add({ kind: "end", place: end, agentId, callId: id, ...ending });
}

function readOutput(result: unknown, callId: string): string {
	const responses = asRows(result).map((part) => asRow(part.functionResponse));
	const { output, error } = asRow((responses.find(({ id }) => id === callId) ?? responses[0])?.response);
	return unwrapOutput(asText(output) ?? asText(error) ?? "");
}

function joinText(content: unknown): string {
	if (typeof content === "string") return content;
	return asRows([content].flat())
		.map((part) => (part.thought ? "" : (asText(part.text) ?? "")))
		.join("");
}
