import { holdsText, measure, readStart, whole } from "../../picker/view.js";
import { MAIN } from "../facts.js";
import { asRow, asRows, asText, type Row, readTime } from "../json.js";
import { describeAgent } from "../records.js";
import { measureContent } from "../sizes.js";
import type { Output } from "../source.js";
import { addInOrder } from "./requests.js";
import { HEADER_BYTES, unwrapResult } from "./results.js";
import { locate, type Reply, type Thread } from "./thread.js";
import { describeCall, parseArguments, SPAWN_TOOL } from "./tools.js";

const RESULTS = new Set<unknown>(["function_call_output", "custom_tool_call_output", "tool_search_output"]);
/** Tools that are a type of item, and have no name. */
const BUILT_IN = new Map<unknown, string>([
	["local_shell_call", "local_shell"],
	["tool_search_call", "tool_search"],
]);

/** A `response_item`: a part of the model's reply, or of what it is sent. */
export function readItem(row: Row, item: Row, thread: Thread, out: Output): void {
	const { type } = item;
	if (RESULTS.has(type)) readResult(row, item, thread, out);
	else if (type === "function_call" || type === "custom_tool_call") readCall(row, item, nameTool(item), thread, out);
	else if (BUILT_IN.has(type)) readCall(row, item, BUILT_IN.get(type) as string, thread, out);
	else if (type === "reasoning") openReply(row, thread, out);
	else if (type === "web_search_call") {
		// Opening a page that a search found is not billed.
		openReply(row, thread, out).webSearches += asRow(item.action).type === "search" ? 1 : 0;
	} else if (type === "message" && thread.review === null) readMessage(row, item, thread, out);
}

function readMessage(row: Row, item: Row, thread: Thread, out: Output): void {
	const [role, bytes] = [asText(item.role) ?? "user", measureContent(item, "content")];
	if (role !== "assistant") {
		thread.messages.push({ role, bytes, time: readTime(row) });
		return;
	}
	const reply = openReply(row, thread, out);
	reply.textBytes += bytes;
	if (out.detail)
		reply.facts.push({ kind: "text", place: locate(row, thread), requestId: "", text: joinText(item.content) });
}

/** An MCP server's tool is named within its server's namespace. */
function nameTool({ name, namespace }: Row): string | null {
	const [own, space] = [asText(name), asText(namespace)];
	return own !== null && space?.startsWith("mcp__") ? `${space.replace(/_+$/, "")}__${own}` : own;
}

export function joinText(content: unknown): string {
	if (typeof content === "string") return content;
	return asRows(content)
		.map((part) => asText(part.text) ?? "")
		.join("");
}

function openReply(row: Row, thread: Thread, out: Output): Reply {
	if (thread.reply) return thread.reply;
	if (thread.messages.length > 0) addInjected(thread, out);
	thread.typed = 0;
	thread.reply = { time: readTime(row), facts: [], webSearches: 0, textBytes: 0, hasCalls: false };
	return thread.reply;
}

/** Codex sends its instructions in the user's name too, before the words that the user typed. */
function addInjected(thread: Thread, out: Output): void {
	const typed = thread.typed > 0 ? thread.messages.filter(({ role }) => role === "user").slice(-thread.typed) : [];
	for (const { role, bytes, time } of thread.messages.filter((message) => !typed.includes(message))) {
		const arrival = { kind: "injected", name: role === "user" ? "context" : "instructions", bytes } as const;
		out.add({ kind: "arrival", place: { session: thread.id, thread: MAIN, time }, arrival });
	}
	thread.messages = [];
}

function readCall(row: Row, item: Row, name: string | null, thread: Thread, out: Output): void {
	const reply = openReply(row, thread, out);
	reply.hasCalls = true;
	thread.openCalls++;
	const id = asText(item.call_id);
	if (name === null || id === null) return;
	if (name === SPAWN_TOOL) thread.openSpawns.add(id);
	const input = parseArguments(item.arguments) ?? item.input ?? whole(item.action);
	const inputBytes = measure(item, "arguments") + measure(item, "input") + measure(item, "action");
	const { kind, paths, command, spawn } = describeCall(name, input, thread.path);
	const call = { id, requestId: "", name, kind, paths, command, spawn, inputBytes, input: out.detail ? input : null };
	reply.facts.push({ kind: "call", place: locate(row, thread), call });
}

function readResult(row: Row, item: Row, thread: Thread, out: Output): void {
	thread.openCalls--;
	const callId = asText(item.call_id) ?? "";
	const isSpawn = thread.openSpawns.delete(callId);
	const place = locate(row, thread);
	const bytes = measureContent(item, "output") + measure(item, "tools");
	const output = isSpawn || out.detail ? joinText(item.output) : readHeader(item);
	if (!isSpawn) {
		const { output: own, isError } = unwrapResult(output);
		addInOrder({ kind: "result", place, callId, bytes, isError, output: out.detail ? own : "" }, thread, out);
		return;
	}
	const spawned = asRow(parseArguments(output));
	const agentId = asText(spawned.agent_id);
	const started = agentId !== null || asText(spawned.task_name) !== null;
	if (agentId !== null) addInOrder(describeAgent(place, { agentId, callId }), thread, out);
	addInOrder({ kind: "result", place, callId, bytes, output, isError: !started, inBackground: started }, thread, out);
}

/** Enough of a result to tell whether it failed. Early releases say that at the end of a JSON text. */
function readHeader(item: Row): string {
	const [row, key] = holdsText(item, "output") ? [item, "output"] : [asRows(item.output)[0] ?? {}, "text"];
	const start = readStart(row, key, HEADER_BYTES);
	return start.startsWith('{"output":') ? joinText(item.output) : start;
}
