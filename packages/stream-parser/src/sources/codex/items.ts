import { whole } from "../../picker/view.js";
import { asRow, asRows, asText, asTime, type Row } from "../json.js";
import { describeAgent } from "../records.js";
import type { Output } from "../source.js";
import { addInOrder } from "./requests.js";
import { unwrapResult } from "./results.js";
import { locate, type Reply, type Thread } from "./thread.js";
import { describeCall, parseArguments, READ_TOOLS, SPAWN_TOOL } from "./tools.js";

/** A `response_item`: a part of the model's reply, or of what it is sent. */
export function readItem(row: Row, item: Row, thread: Thread, out: Output): void {
	const { type } = item;
	if (type === "function_call_output" || type === "custom_tool_call_output") readResult(row, item, thread, out);
	else if (type === "function_call" || type === "custom_tool_call") readCall(row, item, asText(item.name), thread, out);
	else if (type === "local_shell_call") readCall(row, item, "local_shell", thread, out);
	else if (type === "reasoning") openReply(row, thread);
	else if (type === "web_search_call") {
		// Opening a page that a search found is not billed.
		openReply(row, thread).webSearches += asRow(item.action).type === "search" ? 1 : 0;
	} else if (type === "message" && item.role === "assistant" && thread.review === null) {
		const { facts } = openReply(row, thread);
		if (out.detail)
			facts.push({ kind: "text", place: locate(row, thread), requestId: "", text: joinText(item.content) });
	}
}

export function joinText(content: unknown): string {
	if (typeof content === "string") return content;
	return asRows(content)
		.map((part) => asText(part.text) ?? "")
		.join("");
}

function openReply(row: Row, thread: Thread): Reply {
	thread.reply ??= { time: asTime(row.timestamp), facts: [], webSearches: 0, hasCalls: false };
	return thread.reply;
}

function readCall(row: Row, item: Row, name: string | null, thread: Thread, out: Output): void {
	const reply = openReply(row, thread);
	reply.hasCalls = true;
	thread.openCalls++;
	if (name === null || (!out.detail && name !== SPAWN_TOOL && !READ_TOOLS.has(name))) return;
	const id = asText(item.call_id);
	if (id === null) return;
	if (name === SPAWN_TOOL) thread.openSpawns.add(id);
	const input = parseArguments(item.arguments) ?? item.input ?? whole(item.action);
	const call = { id, requestId: "", name, ...describeCall(name, input, thread.path) };
	reply.facts.push({ kind: "call", place: locate(row, thread), call: out.detail ? { ...call, input } : call });
}

function readResult(row: Row, item: Row, thread: Thread, out: Output): void {
	thread.openCalls--;
	if (!out.detail && thread.openSpawns.size === 0) return;
	const callId = asText(item.call_id) ?? "";
	const isSpawn = thread.openSpawns.delete(callId);
	if (!isSpawn && !out.detail) return;
	const place = locate(row, thread);
	const output = joinText(item.output);
	if (!isSpawn) {
		addInOrder({ kind: "result", place, callId, ...unwrapResult(output) }, thread, out);
		return;
	}
	const spawned = asRow(parseArguments(output));
	const agentId = asText(spawned.agent_id);
	const started = agentId !== null || asText(spawned.task_name) !== null;
	if (agentId !== null) addInOrder(describeAgent(place, { agentId, callId }), thread, out);
	addInOrder({ kind: "result", place, callId, output, isError: !started, inBackground: started }, thread, out);
}
