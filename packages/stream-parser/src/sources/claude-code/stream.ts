import type { FinalStatus } from "@fanmeter/events";
import { MAIN, type Place } from "../facts.js";
import { asRow, asText, type Row, readTime } from "../json.js";
import type { LineFormat, Output } from "../source.js";
import { type MessageState, readReply } from "./replies.js";
import { STREAM_SHAPE } from "./shapes.js";
import { addMainRequest, addResult, openBill, type StreamBill } from "./stream-bill.js";
import { findThread, identify, markCompaction } from "./threads.js";
import { describeCall, isSpawnTool } from "./tools.js";
import { readRecord } from "./usage.js";
import { readStatus, readUserRow } from "./user-rows.js";

interface State extends MessageState {
	/** With `--include-partial-messages`: the message that each thread is in the middle of. */
	streaming: Map<string, Row>;
	/** 2.1.229 starts a nested task before it shows the call. Its parent's progress, just before, bears its description. */
	spawners: Map<string | null, string | null>;
	bills: Map<string | null, StreamBill>;
	version: string | null;
	time: number | null;
}

const TYPES = new Set<unknown>(["system", "assistant", "user", "stream_event", "result"]);

/** The output of `claude -p --output-format stream-json --verbose`, and the desktop app's `audit.jsonl`. */
export const claudeCodeStream: LineFormat<State> = {
	source: "claude-code",
	stream: true,
	shape: STREAM_SHAPE,
	describeCall,
	recognises: (row) => TYPES.has(row.type) && isStreamRow(row),
	start: () => {
		const maps = { threads: new Map(), streaming: new Map(), spawners: new Map(), bills: new Map() };
		return { ...maps, openSpawns: new Set(), version: null, time: null };
	},
	read(row, state, out) {
		const { type } = row;
		if (!TYPES.has(type) || hasTranscriptKeys(row)) return false;
		// Some releases stamp only their messages, so a line without a time takes the last one seen.
		state.time = readTime(row) ?? readTime(row, "written_at") ?? readTime(row, "_audit_timestamp") ?? state.time;
		const place = { session: asText(row.session_id), thread: asText(row.parent_tool_use_id) ?? MAIN, time: state.time };
		if (type === "assistant") readAssistant(row, place, state, out);
		else if (type === "user") readUserRow(asRow(row.message), asRow(row.tool_use_result), place, state, out);
		else if (type === "system") readSystem(row, place, state, out);
		else if (type === "stream_event") readPartial(asRow(row.event), place, state, out);
		else if (type === "result") readResult(row, place, state, out);
		return true;
	},
};

export function isStreamRow(row: Row): boolean {
	return !hasTranscriptKeys(row) && (row.session_id !== undefined || row.parent_tool_use_id !== undefined);
}

function hasTranscriptKeys(row: Row): boolean {
	return row.sessionId !== undefined || row.parentUuid !== undefined;
}

function findBill({ bills }: State, { session }: Place): StreamBill {
	return bills.get(session) ?? (bills.set(session, openBill()).get(session) as StreamBill);
}

function readAssistant(row: Row, place: Place, state: State, out: Output): void {
	const record = readReply(row, place, state, out);
	if (record && place.thread === MAIN) addMainRequest(findBill(state, place), record);
}

function readSystem(row: Row, place: Place, state: State, out: Output): void {
	const { subtype } = row;
	const [agentId, callId, description] = [asText(row.task_id), asText(row.tool_use_id), asText(row.description)];
	if (subtype === "init") {
		state.version = asText(row.claude_code_version);
		out.add({ kind: "session", place, project: asText(row.cwd), version: state.version, model: asText(row.model) });
	} else if (subtype === "compact_boundary") markCompaction(findThread(state.threads, place.thread));
	else if (subtype === "task_progress" && isSpawnTool(row.last_tool_name)) state.spawners.set(description, agentId);
	else if (subtype === "task_started" && row.task_type === "local_agent") {
		const parentAgentId = asText(row.parent_task_id) ?? state.spawners.get(description);
		state.spawners.delete(description);
		const asked = { agentType: asText(row.subagent_type), description, goal: asText(row.prompt) };
		const link = { agentId, callId, parentAgentId, ...asked, background: row.is_backgrounded === true };
		out.add({ kind: "agent", place, link });
	} else if (subtype === "task_notification") {
		out.add({
			kind: "end",
			place,
			agentId,
			callId,
			status: readStatus(row.status),
			summary: asText(row.summary) ?? "",
		});
	}
}

function readPartial(event: Row, place: Place, state: State, out: Output): void {
	const { type } = event;
	if (type === "message_start") state.streaming.set(place.thread, asRow(event.message));
	const message = asRow(state.streaming.get(place.thread));
	const [id, delta] = [asText(message.id), asRow(event.delta)];
	if (id === null) return;
	if (type === "message_delta") {
		const final = Object.entries(asRow(event.usage)).filter(([, value]) => value !== null && value !== 0);
		const usage = { ...asRow(message.usage), ...Object.fromEntries(final) };
		readAssistant({ message: { ...message, content: [], usage, stop_reason: delta.stop_reason } }, place, state, out);
	} else if (out.detail && delta.type === "text_delta") {
		const record = readRecord(id, message.model, asRow(message.usage), place, false);
		identify(findThread(state.threads, place.thread), record, null);
		out.add({ kind: "text", place, requestId: record.request_id, text: asText(delta.text) ?? "", partial: true });
	}
}

function readResult(row: Row, place: Place, state: State, out: Output): void {
	const total = addResult(findBill(state, place), row, state.version);
	if (total) out.add({ kind: "total", place, total });
	const [status, summary] = [readResultStatus(row), asText(row.result) ?? ""];
	const errors = Array.isArray(row.errors) ? row.errors.filter(asText).join("; ") : "";
	const error = status === "completed" ? null : errors || summary || asText(row.subtype);
	out.add({ kind: "end", place, agentId: MAIN, callId: null, status, summary, error });
}

function readResultStatus(row: Row): FinalStatus {
	const subtype = asText(row.subtype) ?? "";
	if (subtype.startsWith("error_max_")) return "limit";
	if (asText(row.terminal_reason)?.startsWith("aborted")) return "cancelled";
	return row.is_error === true || subtype.startsWith("error") ? "failed" : "completed";
}
