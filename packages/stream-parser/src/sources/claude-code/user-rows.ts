import type { Arrival, FinalStatus } from "@fanmeter/events";
import { measure } from "../../picker/view.js";
import { type LastRequest, MAIN, type Place } from "../facts.js";
import { asRow, asRows, asText, isRow, type Row } from "../json.js";
import { measureContent } from "../sizes.js";
import type { Output } from "../source.js";
import type { MessageState } from "./replies.js";
import { findThread, markFollowed } from "./threads.js";
import { readRecord } from "./usage.js";

const STATUSES = new Map<unknown, FinalStatus>([
	["completed", "completed"],
	["failed", "failed"],
	["stopped", "cancelled"],
	["killed", "cancelled"],
]);

/** The agents that the client starts for itself. Nobody waits for an aside. */
const UPKEEP = new Map([
	["compact", { isAside: false }],
	["warmup", { isAside: true }],
	["prompt_suggestion", { isAside: true }],
	["side_question", { isAside: true }],
]);

export function readStatus(status: unknown): FinalStatus {
	return STATUSES.get(status) ?? "unknown";
}

export function joinText(content: unknown): string {
	if (typeof content === "string") return content;
	return asRows(content)
		.flatMap((block) => asText(block.text) ?? [])
		.join("\n");
}

/** `account` is the tool's own account of its result, which for a spawn says how the subagent ended. */
export function readUserRow(message: Row, account: Row, place: Place, state: MessageState, out: Output): void {
	const { content } = message;
	let results = 0;
	let beside = 0;
	for (const block of asRows(content)) {
		if (block.type === "tool_result") readResult(block, results++ === 0 ? account : {}, place, state, out);
		else beside += measure(block, "text");
	}
	if (results > 0) markFollowed(findThread(state.threads, place.thread), "result");
	if (results > 0) addInjected("reminder", beside, place, out);
	else readWords(joinText(content), measureContent(message, "content"), place, state, out);
}

function readWords(text: string, bytes: number, place: Place, state: MessageState, out: Output): void {
	if (text === "" || readNotification(text, place, out)) {
		addInjected(text === "" ? "picture" : "task_notification", bytes, place, out);
		return;
	}
	const thread = findThread(state.threads, place.thread);
	// Release 2.0 starts agents by itself to fill the cache.
	if (text === "Warmup" && !thread.prompted && place.thread !== MAIN) addUpkeep("warmup", place, out);
	thread.prompted = true;
	const title = findTitle(text);
	if (title !== null) markFollowed(thread, "prompt");
	const arrival = { bytes, ...classifyMessage(text, title) };
	out.add({ kind: "prompt", place, text, title: place.thread === MAIN ? title : undefined, arrival });
}

export function addInjected(name: string, bytes: number, place: Place, out: Output): void {
	if (bytes > 0) out.add({ kind: "arrival", place, arrival: { kind: "injected", name, bytes } });
}

function classifyMessage(text: string, title: string | null): Pick<Arrival, "kind" | "name" | "parts"> {
	const skill = text.startsWith("<command-message>") && tagged(text, "command-name")?.replace(/^\//, "");
	if (skill) return { kind: "prompt", name: "skill", parts: [{ kind: "skill", name: skill, bytes: 0 }] };
	if (title !== null) return { kind: "prompt" };
	if (text.startsWith("[Request interrupted")) return { kind: "interruption" };
	return text.startsWith("This session is being continued")
		? { kind: "summary" }
		: { kind: "injected", name: "command" };
}

/** The client writes commands, their output and the editor's state as messages in tags, and a summary as plain text. */
function findTitle(text: string): string | null {
	if (text.startsWith("<command-message>"))
		return `${tagged(text, "command-name") ?? ""} ${tagged(text, "command-args") ?? ""}`;
	const typed = text.replace(/^(<(ide_\w+|system-reminder)>.*?<\/\2>\s*)+/s, "");
	return /^(<(local-command|command|bash)-|This session is being continued|\[Request interrupted|$)/.test(typed)
		? null
		: typed;
}

export function isUpkeep(agentType: string): boolean {
	return UPKEEP.has(agentType);
}

export function addUpkeep(agentType: string, place: Place, out: Output): void {
	const background = UPKEEP.get(agentType)?.isAside;
	const link = { agentId: place.thread, callId: null, agentType, upkeep: true, background, followsCopy: true };
	out.add({ kind: "agent", place, link });
}

function tellsOfAgent(account: Row): boolean {
	return asText(account.agentId) !== null || typeof account.totalTokens === "number";
}

function readResult(block: Row, account: Row, place: Place, state: MessageState, out: Output): void {
	const callId = asText(block.tool_use_id);
	if (callId === null) return;
	const isError = block.is_error === true;
	const bytes = measureContent(block, "content");
	const agentId = asText(account.agentId);
	const hadAgent = tellsOfAgent(account);
	const wasSpawn = state.openSpawns.size > 0 && state.openSpawns.delete(callId);
	if (!wasSpawn && !hadAgent) {
		out.add({
			kind: "result",
			place,
			callId,
			isError,
			bytes,
			output: out.detail ? joinText(block.content) : undefined,
		});
		return;
	}
	const status = asText(account.status);
	const output = out.detail || status === null ? joinText(block.content) : "";
	const inBackground =
		account.isAsync === true ||
		account.background === true ||
		(status === null ? /^(Async agent launched|Spawned successfully)/.test(output) : /launched|spawned/.test(status));
	const lastRequest = hadAgent ? readLastRequest(account, place) : undefined;
	if (hadAgent) out.add({ kind: "agent", place, link: { agentId, callId, agentType: asText(account.agentType) } });
	if (hadAgent && !inBackground) {
		const skillStatus = account.success === false ? "failed" : "completed";
		const ending = readStatus(status === "forked" ? skillStatus : (status ?? "completed"));
		const summary = out.detail ? joinText(account.content ?? account.result) : "";
		out.add({ kind: "end", place, agentId, callId, status: ending, summary });
	}
	out.add({ kind: "result", place, callId, isError, bytes, output, inBackground, lastRequest });
}

function readLastRequest(account: Row, place: Place): LastRequest | undefined {
	if (!isRow(account.usage)) return undefined;
	const { usage, speed, inference_geo } = readRecord("", null, asRow(account.usage), place, true);
	return { usage, speed, model: asText(account.resolvedModel), ...(inference_geo && { inference_geo }) };
}

/** A background agent's end reaches its parent as a message in tags. False for any other text. */
export function readNotification(text: string, place: Place, out: Output): boolean {
	if (!text.startsWith("<task-notification>")) return false;
	const [agentId, callId] = [tagged(text, "task-id"), tagged(text, "tool-use-id")];
	const summary = tagged(text, "result") ?? tagged(text, "summary") ?? "";
	out.add({ kind: "end", place, agentId, callId, status: readStatus(tagged(text, "status")), summary });
	return true;
}

function tagged(text: string, tag: string): string | null {
	const start = text.indexOf(`<${tag}>`);
	const end = text.indexOf(`</${tag}>`, start);
	return start < 0 || end < 0 ? null : text.slice(start + tag.length + 2, end);
}
