import { type FinalStatus, speedOfTier } from "@fanmeter/events";
import { measure } from "../../picker/view.js";
import { MAIN } from "../facts.js";
import { asRow, asText, type Row } from "../json.js";
import { describeAgent } from "../records.js";
import { isBefore } from "../releases.js";
import type { Output } from "../source.js";
import { joinText } from "./items.js";
import { addInOrder, closeReply, readWindow } from "./requests.js";
import { locate, type Thread } from "./thread.js";

/** An `event_msg` other than a count of tokens. New releases wrap some of them in `item_completed`, under other names. */
export function readEvent(row: Row, event: Row, thread: Thread, out: Output): void {
	switch (event.type) {
		case "user_message":
		case "UserMessage":
			thread.typed++;
			addInOrder({ kind: "prompt", place: locate(row, thread), text: readPrompt(event) }, thread, out);
			break;
		case "sub_agent_activity":
		case "SubAgentActivity": {
			const agentId = asText(event.agent_thread_id);
			const callId = asText(event.id) ?? asText(event.event_id);
			if (event.kind !== "started" || agentId === null) break;
			// A script may spawn too, and then the id is no call's.
			const link = { agentId, callId: thread.openSpawns.has(callId ?? "") ? callId : null };
			addInOrder(describeAgent(locate(row, thread), link), thread, out);
			break;
		}
		case "entered_review_mode":
		case "EnteredReviewMode":
			if (!isBefore(thread.version, "0.52")) thread.review = "running";
			break;
		case "exited_review_mode":
		case "ExitedReviewMode":
			thread.review = "ended";
			break;
		case "thread_name_updated":
			out.add({ kind: "session", place: locate(row, thread), title: asText(event.thread_name) });
			break;
		case "error":
			thread.error = asText(event.message);
			break;
		case "task_started":
		case "turn_started":
			closeReply(thread, out);
			readWindow(event, thread);
			thread.error = null;
			break;
		case "task_complete":
		case "turn_complete":
			thread.error = asText(asRow(event.error).message) ?? thread.error;
			endTurn(row, thread.error === null ? "completed" : "failed", asText(event.last_agent_message), thread, out);
			break;
		case "turn_aborted":
			// Usage comes at a reply's end, so a request that was cut off has none.
			out.add(describeAgent(locate(row, thread), { incomplete: thread.openCalls <= 0 }));
			endTurn(row, "cancelled", null, thread, out);
			out.add({ kind: "arrival", place: locate(row, thread), arrival: { kind: "interruption", bytes: 0 } });
			break;
	}
}

/** A `turn_context`, which early releases write before each request. */
export function readContext(context: Row, thread: Thread, out: Output): void {
	closeReply(thread, out);
	thread.review = null;
	thread.imported = false;
	thread.model = asText(context.model) ?? thread.model;
	thread.effort = asText(context.effort);
	if (context.service_tier !== undefined) setTier(context.service_tier, thread, out);
}

/** Those of a `thread_settings_applied`. */
export function readSettings(settings: Row, thread: Thread, out: Output): void {
	thread.chosenModel = asText(settings.model);
	setTier(settings.service_tier, thread, out);
}

function setTier(tier: unknown, thread: Thread, out: Output): void {
	const isOwn = thread.copy === null;
	if (isOwn && tier !== undefined) out.add(describeAgent(locate({}, thread), { statesSpeed: true }));
	thread.speed = speedOfTier(tier);
}

/** A `compacted`. One that OpenAI's servers made has no summary here, and in old releases no usage either. */
export function readCompaction(row: Row, payload: Row, thread: Thread, out: Output): void {
	const isBilled = asText(payload.message) !== null || thread.bareRequest !== null || payload.compaction_response_id;
	// A migration cuts a rollout back to its last compaction, and the requests before that are gone.
	const isCut = thread.total === null && !thread.hasRecords && thread.follows !== "file";
	if (!isBilled || isCut) out.add(describeAgent(locate(row, thread), { incomplete: true }));
	closeReply(thread, out);
	thread.compacted = true;
	out.add({
		kind: "arrival",
		place: locate(row, thread),
		arrival: { kind: "summary", bytes: measure(payload, "message") },
	});
}

function endTurn(row: Row, status: FinalStatus, summary: string | null, thread: Thread, out: Output): void {
	closeReply(thread, out);
	thread.openCalls = 0;
	thread.openSpawns.clear();
	const ending = { agentId: MAIN, callId: null, status, summary: summary ?? "", error: thread.error };
	out.add({ kind: "end", place: locate(row, thread), ...ending });
}

/** The editor's extension puts the open files before the user's words. */
function readPrompt(event: Row): string {
	const text = asText(event.message) ?? joinText(event.content);
	return text.split("## My request for Codex:\n").at(-1) ?? text;
}
