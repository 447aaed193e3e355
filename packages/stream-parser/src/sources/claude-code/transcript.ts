import { MAIN, type Place } from "../facts.js";
import { asRow, asRows, asText, asTime, isRow, type Row } from "../json.js";
import type { LineFormat, Output } from "../source.js";
import { findAgentId, findSessionId, readMeta } from "./layout.js";
import { type MessageState, readReply } from "./replies.js";
import { TRANSCRIPT_SHAPE } from "./shapes.js";
import { isStreamRow } from "./stream.js";
import { findThread, markCompaction } from "./threads.js";
import { readModelUsage } from "./usage.js";
import { addUpkeep, joinText, readNotification, readUserRow, tellsOfAgent } from "./user-rows.js";

interface State extends MessageState {
	/** The agent that the file is named for. */
	fileAgent: string | null;
	/** In 1.0 a subagent has no id: it is a chain of rows in the main file, named here by its first row. */
	chains: Map<unknown, string>;
	/** For rows that name no session. */
	session: string | null;
	/** The sessions that have a message here, and whether their folder has been told. */
	sessions: Map<string | null, boolean>;
	opened: boolean;
}

/** Rows that name no session. */
const BOOKKEEPING = new Set<unknown>(["summary", "file-history-snapshot", "fork-context-ref"]);
/** Text that the client adds once a thread. */
const PREAMBLES = new Set<unknown>([
	"agent_listing_delta",
	"skill_listing",
	"deferred_tools_delta",
	"mcp_instructions_delta",
]);
/** Agents that the client starts for itself have no call and no meta file, but their ids say what they are. */
const SELF_STARTED = /^a(compact|prompt_suggestion|side_question)-/;
/** These releases store a warm-up as one reply, with no prompt. */
const SILENT_WARMUPS = /^2\.0\.(4[2-9]|5[0-5])$/;

/** A session's or a subagent's stored file, in any release's layout. */
export const claudeCodeTranscript: LineFormat<State> = {
	source: "claude-code",
	stream: false,
	shape: TRANSCRIPT_SHAPE,
	recognises: (row) => (row.sessionId !== undefined && row.type !== undefined) || isTranscriptRow(row),
	start(path) {
		return {
			threads: new Map(),
			chains: new Map(),
			sessions: new Map(),
			openSpawns: new Set(),
			fileAgent: findAgentId(path),
			session: findSessionId(path),
			opened: false,
		};
	},
	read(row, state, out) {
		const { type } = row;
		const session = asText(row.sessionId);
		if ((session === null || type === undefined) && !isTranscriptRow(row)) return false;
		const thread = findThreadKey(row, state);
		// Nearly half of all rows tell a scan nothing.
		if (type === "user" && !out.detail && state.sessions.get(session) && isPlainResult(row, state)) return true;
		const place = { session: session ?? state.session, thread, time: asTime(row.timestamp) };
		// A fork's first time is later than that of the rows which it copied.
		if (!state.opened && place.time !== null) out.add({ kind: "session", place });
		state.opened ||= place.time !== null;
		if (type === "assistant" || type === "user") readMessage(row, type, place, state, out);
		else if (type === "progress") readProgress(row, place, state, out);
		else if (type === "attachment") readAttachment(row, place, state, out);
		else if (type === "queue-operation") readNotification(joinText(row.content), place, out);
		else if (type === "cost-state") readCostState(row, place, out);
		else if (type === "custom-title") out.add({ kind: "session", place, title: asText(row.customTitle), named: true });
		else if (type === "ai-title") out.add({ kind: "session", place, title: asText(row.aiTitle) });
		else if (type === "system" && row.subtype === "compact_boundary") {
			markCompaction(findThread(state.threads, place.thread));
		}
		return true;
	},
	finish({ fileAgent, sessions }, out, path) {
		if (fileAgent === null) return;
		const [link, selfStarted] = [readMeta(path, fileAgent), SELF_STARTED.exec(fileAgent)?.[1]];
		for (const session of sessions.keys()) {
			const place = { session, thread: fileAgent, time: null };
			out.add({ kind: "agent", place, link });
			if (selfStarted) addUpkeep(selfStarted, place, out);
		}
	},
};

function isTranscriptRow(row: Row): boolean {
	const { type } = row;
	if (row.parentUuid !== undefined || BOOKKEEPING.has(type)) return true;
	return (type === "assistant" || type === "user") && isRow(row.message) && !isStreamRow(row);
}

function findThreadKey(row: Row, { fileAgent, chains }: State): string {
	if (row.isSidechain !== true) return fileAgent ?? MAIN;
	const agentId = asText(row.agentId) ?? fileAgent;
	if (agentId !== null) return agentId;
	const chain = chains.get(asText(row.parentUuid) ?? "") ?? asText(row.uuid) ?? "sidechain";
	chains.set(asText(row.uuid), chain);
	return chain;
}

/** The result of a call that started no agent. */
function isPlainResult(row: Row, { opened, openSpawns }: State): boolean {
	if (!opened || openSpawns.size > 0 || tellsOfAgent(asRow(row.toolUseResult))) return false;
	return asRows(asRow(row.message).content)[0]?.type === "tool_result";
}

function readMessage(row: Row, type: "assistant" | "user", place: Place, state: State, out: Output): void {
	const described = state.sessions.get(place.session);
	if (!described) {
		const project = asText(row.cwd);
		state.sessions.set(place.session, project !== null);
		out.add({ kind: "session", place, project, version: asText(row.version) });
	}
	if (type === "user") {
		// A forked skill's goal is a meta row, as are notes that the client adds for the model.
		const isNote = row.isMeta === true && (place.thread === MAIN || row.parentUuid !== null);
		if (!isNote) readUserRow(asRow(row.message), asRow(row.toolUseResult), place, state, out);
	} else if (row.isApiErrorMessage === true && asRow(row.message).model === "<synthetic>") {
		const error = joinText(asRow(row.message).content);
		out.add({ kind: "end", place, agentId: place.thread, callId: null, status: "failed", error });
	} else {
		const opensFile = described === undefined && state.fileAgent !== null;
		if (opensFile && SILENT_WARMUPS.test(asText(row.version) ?? "")) addUpkeep("warmup", place, out);
		if (readReply(row, place, state, out)) state.session = place.session;
		if (row.forkedFrom !== undefined || (row.requestSessionId ?? place.session) !== place.session) {
			out.add({ kind: "session", place, copied: true });
		}
	}
}

/** Early 2.1 embeds a subagent's rows in its parent's file. */
function readProgress(row: Row, outer: Place, state: State, out: Output): void {
	const data = asRow(row.data);
	const [inner, agentId] = [asRow(data.message), asText(data.agentId)];
	const { type } = inner;
	if (agentId === null || (type !== "assistant" && type !== "user")) return;
	const place = { session: outer.session, thread: agentId, time: asTime(inner.timestamp) ?? outer.time };
	out.add({ kind: "agent", place, link: { agentId, callId: asText(row.parentToolUseID) } });
	readMessage(inner, type, place, state, out);
}

function readAttachment(row: Row, place: Place, state: State, out: Output): void {
	const attachment = asRow(row.attachment);
	readNotification(joinText(attachment.prompt), place, out);
	const thread = place.thread === MAIN ? undefined : state.threads.get(place.thread);
	if (!thread?.reply || !PREAMBLES.has(attachment.type)) return;
	const bytes = asRows(row.rendered).reduce((sum, { content }) => sum + Buffer.byteLength(joinText(content)), 0);
	if (bytes > 0) thread.marks = { ...thread.marks, preamble_bytes: (thread.marks?.preamble_bytes ?? 0) + bytes };
}

/** Claude Code guesses the price of a model that it does not know, and a guess is not passed on. */
function readCostState(row: Row, place: Place, out: Output): void {
	const { startTime } = row;
	const stated = readModelUsage(row.modelUsage);
	const totals = row.hasUnknownModelCost === true ? stated.map((total) => ({ ...total, cost_usd: null })) : stated;
	const since = typeof startTime === "number" ? startTime : null;
	out.add({ kind: "total", place, total: { scope: "checkpoint", totals, since } });
}
