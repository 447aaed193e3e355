import { MAIN, type Place } from "../facts.js";
import { asRow, asText, isRow, type Row, readTime } from "../json.js";
import { describeAgent } from "../records.js";
import { measureContent } from "../sizes.js";
import type { LineFormat, Output } from "../source.js";
import { readAttachment } from "./attachments.js";
import { findAgentId, findSessionId, readMeta } from "./layout.js";
import { type MessageState, readReply } from "./replies.js";
import { claimSentRequest, readSentRequest, readShape, type SentRequests } from "./sent-requests.js";
import { TRANSCRIPT_SHAPE } from "./shapes.js";
import { isStreamRow } from "./stream.js";
import { findThread, markCompaction } from "./threads.js";
import { readModelUsage } from "./usage.js";
import { addInjected, addUpkeep, joinText, readNotification, readUserRow } from "./user-rows.js";

interface State extends MessageState {
	/** The agent that the file is named for. */
	fileAgent: string | null;
	/** In 1.0 a subagent has no id: it is a chain of rows in the main file, named here by its first row. */
	chains: Map<unknown, string>;
	/** For rows that name no session. */
	session: string | null;
	/** The sessions that have a message here, and whether their folder has been told. */
	sessions: Map<string | null, boolean>;
	sent: SentRequests;
	opened: boolean;
	/** A row has said which row it follows. */
	chained: boolean;
}

const UUID = /^[\da-f-]{36}$/;
/** Rows that name no session. */
const BOOKKEEPING = new Set<unknown>(["summary", "file-history-snapshot", "fork-context-ref"]);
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
			sent: { open: new Map(), shapes: new Map() },
			opened: false,
			chained: false,
		};
	},
	read(row, state, out) {
		const { type } = row;
		const session = asText(row.sessionId);
		if ((session === null || type === undefined) && !isTranscriptRow(row)) return false;
		const thread = findThreadKey(row, state);
		const place = { session: session ?? state.session, thread, time: readTime(row) };
		// A fork's first time is later than that of the rows which it copied.
		if (!state.opened && place.time !== null) out.add({ kind: "session", place });
		state.opened ||= place.time !== null;
		if (!state.chained) readFirstLink(row, place, state, out);
		else if (row.parentUuid === null) readNewRoot(row, place, state, out);
		if (type === "assistant" || type === "user") readMessage(row, type, place, state, out);
		else if (type === "progress") readProgress(row, place, state, out);
		else if (type === "attachment") readAttachment(row, place, state.threads, out);
		else if (type === "api-request") readSentRequest(row, place, state.sent);
		else if (type === "api-request-shape") readShape(row, state.sent);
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

/** A main thread whose first row follows another goes on with a conversation that is not in the file. */
function readFirstLink({ parentUuid }: Row, place: Place, state: State, out: Output): void {
	state.chained = parentUuid !== undefined;
	if (place.thread === MAIN && UUID.test(asText(parentUuid) ?? "")) out.add(describeAgent(place, { forked: true }));
}

/**
 * A session that clears its context to carry out a plan may first copy the planning session's rows, unmarked, and then
 * starts a new chain. A rewind to the first prompt looks the same, so this gives no time up to which rows are copies.
 */
function readNewRoot({ subtype }: Row, place: Place, state: State, out: Output): void {
	const followsReply = place.thread === MAIN && place.session === state.session;
	if (followsReply && subtype !== "compact_boundary")
		out.add({ kind: "session", place: { ...place, time: null }, copied: true });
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
		const message = asRow(row.message);
		if (isNote) addInjected(row.sourceToolUseID ? "skill" : "note", measureContent(message, "content"), place, out);
		else if (row.isCompactSummary !== true) readUserRow(message, asRow(row.toolUseResult), place, state, out);
		else out.add({ kind: "arrival", place, arrival: { kind: "summary", bytes: measureContent(message, "content") } });
	} else if (row.isApiErrorMessage === true && asRow(row.message).model === "<synthetic>") {
		const error = joinText(asRow(row.message).content);
		out.add({ kind: "end", place, agentId: place.thread, callId: null, status: "failed", error });
	} else {
		const opensFile = described === undefined && state.fileAgent !== null;
		if (opensFile && SILENT_WARMUPS.test(asText(row.version) ?? "")) addUpkeep("warmup", place, out);
		if (state.sent.open.size > 0)
			claimSentRequest(row, place, findThread(state.threads, place.thread), state.sent, out);
		if (readReply(row, place, state, out)) state.session = place.session;
		if (row.forkedFrom !== undefined || (row.requestSessionId ?? place.session) !== place.session) {
			out.add({ kind: "session", place, copied: true });
		}
	}
}

/** Early 2.1 embeds a subagent's rows in its parent's file. */
function readProgress(row: Row, outer: Place, state: State, out: Output): void {
	const data = asRow(row.data);
	const inner = asRow(data.message);
	const agentId = asText(data.agentId);
	const { type } = inner;
	if (agentId === null || (type !== "assistant" && type !== "user")) return;
	const place = { session: outer.session, thread: agentId, time: readTime(inner) ?? outer.time };
	out.add({ kind: "agent", place, link: { agentId, callId: asText(row.parentToolUseID) } });
	readMessage(inner, type, place, state, out);
}

/** Claude Code guesses the price of a model that it does not know, and a guess is not passed on. */
function readCostState(row: Row, place: Place, out: Output): void {
	const { startTime } = row;
	const stated = readModelUsage(row.modelUsage);
	const totals = row.hasUnknownModelCost === true ? stated.map((total) => ({ ...total, cost_usd: null })) : stated;
	const since = typeof startTime === "number" ? startTime : null;
	out.add({ kind: "total", place, total: { scope: "checkpoint", totals, since } });
}
