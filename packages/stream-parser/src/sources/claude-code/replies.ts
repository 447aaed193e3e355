import { type ContentPart, promptTokens, type RequestRecord } from "@fanmeter/events";
import { measure, whole } from "../../picker/view.js";
import type { Place } from "../facts.js";
import { asRow, asRows, asText, isRow, type Row, readCount } from "../json.js";
import type { Output } from "../source.js";
import { findThread, identify, markCompaction, type Threads } from "./threads.js";
import { describeCall } from "./tools.js";
import { readRecord } from "./usage.js";

/** What transcripts and streams both keep between rows. */
export interface MessageState {
	threads: Threads;
	/** The calls that may start an agent, and have no result yet. */
	openSpawns: Set<string>;
}

/** Reads one line of a reply, and returns its record. The row's own ids stand in where a gateway gave the message none. */
export function readReply(row: Row, place: Place, state: MessageState, out: Output): RequestRecord | null {
	const message = asRow(row.message);
	const { model, usage: counts } = message;
	const id = asText(message.id) ?? asText(row.requestId ?? row.request_id) ?? asText(row.uuid);
	if (id === null || model === "<synthetic>") return null;
	const usage = asRow(counts);
	const stopReason = asText(message.stop_reason);
	// Until a reply has its stop reason, its output count is the one sent as it began.
	const record = readRecord(id, model, usage, place, stopReason !== null && isRow(counts));
	const iterations = usage.iterations;
	const others = Array.isArray(iterations) && iterations.length > 0 ? readIterations(asRows(iterations), record) : null;
	const thread = findThread(state.threads, place.thread);
	const reply = identify(thread, record, stopReason);
	// No request has an empty prompt, so its usage was not reported.
	if (promptTokens(record.usage) === 0) record.exact = false;
	const sharedId = record.request_id !== id;
	for (const other of others ?? []) {
		if (other.request_id.startsWith("compaction")) record.after_compaction = true;
		other.request_id = `${record.request_id}:${other.request_id}`;
		out.add({ kind: "request", place, record: other, sharedId, aside: true });
	}
	if (stopReason === "compaction") markCompaction(thread);

	const blocks = asRows(message.content);
	for (const block of blocks) {
		const { type } = block;
		if (type === "text") reply.textBytes += measure(block, "text");
		else if (type === "thinking") reply.thinkingBytes += measure(block, "thinking");
	}
	record.text_bytes = reply.textBytes;
	record.thinking_bytes = reply.thinkingBytes;
	const final = stopReason !== null && stopReason !== "tool_use";
	const kept = out.detail ? (whole(blocks) as Row[]) : blocks;
	const content = out.detail ? kept.flatMap(readPart) : undefined;
	out.add({ kind: "request", place, record, content, stopReason, final, sharedId });
	for (const block of kept) readCall(block, record.request_id, place, state, out);
	return record;
}

/** The attempts that were billed beside the reply, and that its own counts leave out. */
function readIterations(iterations: Row[], reply: RequestRecord): RequestRecord[] {
	const place = { session: reply.session_id, thread: reply.agent_id, time: reply.time };
	const fellBack = iterations.some(({ type }) => type === "fallback_message");
	return iterations.flatMap((iteration, index) => {
		const { type } = iteration;
		// After a fallback the top-level counts are the serving model's. One that declined is billed if it wrote anything.
		const declined = fellBack && type === "message" && readCount(iteration, "output_tokens") > 0;
		if (!declined && type !== "advisor_message" && type !== "compaction") return [];
		const name = declined ? "declined" : type === "compaction" ? type : "advisor";
		const record = readRecord(`${name}:${index}`, iteration.model ?? reply.model, iteration, place, true);
		if (reply.inference_geo) record.inference_geo = reply.inference_geo;
		if (type === "compaction") record.speed = reply.speed;
		return record;
	});
}

function readCall(block: Row, requestId: string, place: Place, state: MessageState, out: Output): void {
	if (block.type !== "tool_use") return;
	const id = asText(block.id);
	const name = asText(block.name) ?? "";
	if (id === null) return;
	const input = block.input ?? {};
	const { kind, paths, command, skill, spawn } = describeCall(name, input);
	if (spawn) state.openSpawns.add(id);
	const inputBytes = measure(block, "input");
	const call = {
		id,
		requestId,
		name,
		kind,
		paths,
		command,
		skill,
		spawn,
		inputBytes,
		input: out.detail ? input : null,
	};
	out.add({ kind: "call", place, call });
}

function readPart(block: Row): ContentPart[] {
	const id = asText(block.id);
	if (block.type === "text") return [{ type: "text", text: asText(block.text) ?? "" }];
	if (block.type === "thinking") return [{ type: "reasoning", text: asText(block.thinking) ?? "" }];
	if (block.type !== "tool_use" || id === null) return [];
	return [{ type: "tool_call", tool_call_id: id, name: asText(block.name) ?? "", input: block.input ?? {} }];
}
