import { speedOfTier } from "@fanmeter/events";
import type { Place } from "../facts.js";
import { asRow, asText, type Row } from "../json.js";
import { createRecord, describeAgent, hasTokens } from "../records.js";
import type { Output } from "../source.js";
import { describeCall } from "./tools.js";
import { type Origin, readBill } from "./usage.js";

/** OpenCode lists each tier of a model as a model of its own. Other makers have models whose real names end so. */
const TIERED_MODEL = /^((?:gpt|claude)-.+)-(fast|flex|ultrafast)$/;

export interface Message {
	info: Row;
	parts: Row[];
}

/** One request. An assistant message is one step, or in early releases several. */
export interface Step extends Origin {
	id: string;
	place: Place;
	afterCompaction: boolean;
	/** Its text and its calls, which come before its usage. */
	parts: Row[];
}

export function asMilliseconds(value: unknown): number | null {
	return typeof value === "number" && Math.abs(value) < 8.64e15 ? value : null;
}

/** `bill` holds the step's `tokens` and `cost`. It is null where the step was cut off, or is still running. */
export function addStep(step: Step, bill: Row | null, out: Output): void {
	const { usage, cost, isShort } = readBill(bill ?? {}, step);
	if (hasTokens(usage)) {
		const [, standardModel, tier] = TIERED_MODEL.exec(step.model ?? "") ?? [];
		const record = createRecord(step.id, step.place.time, standardModel ?? step.model, usage);
		record.speed = speedOfTier(tier);
		if (cost !== null) record.cost_usd = cost;
		if (step.afterCompaction) record.after_compaction = true;
		out.add({ kind: "request", place: step.place, record, stopReason: asText(bill?.reason) });
	}
	if (isShort || !hasTokens(usage)) out.add(describeAgent(step.place, { incomplete: true }));
	addParts(step, out);
}

export function addParts({ id, place, parts }: Step, out: Output): void {
	for (const part of parts) {
		if (part.type === "tool") addCall(part, id, place, out);
		else if (part.type === "text" && out.detail) {
			out.add({ kind: "text", place, requestId: id, text: asText(part.text) ?? "" });
		}
	}
}

function addCall(part: Row, requestId: string, stepPlace: Place, out: Output): void {
	const state = asRow(part.state);
	const name = asText(part.tool) ?? "unknown";
	const callId = asText(part.callID);
	// Some providers number their calls afresh in each reply.
	const id =
		callId !== null && callId.length >= 12 && !/:\d+$/.test(callId) ? callId : `${requestId}:${callId || part.id}`;
	const metadata = asRow(state.metadata);
	const agentId = asText(metadata.sessionId ?? metadata.sessionID);
	const { task_id, session_id, sessionID } = asRow(state.input);
	const resumes = agentId !== null && agentId === (task_id ?? session_id ?? sessionID);
	const meaning = resumes ? { kind: "other" as const } : describeCall(name, state.input);

	const time = asRow(state.time);
	const place = { ...stepPlace, time: asMilliseconds(time.start) ?? stepPlace.time };
	const inBackground = meaning.kind === "spawn" && (metadata.background === true || metadata.status === "running");
	out.add({
		kind: "call",
		place,
		call: { id, requestId, name, ...meaning, input: state.input },
	});
	if (meaning.kind === "spawn" && agentId !== null) {
		out.add(describeAgent(place, { agentId, callId: id, background: inBackground }));
	}
	if (state.status !== "completed" && state.status !== "error") return;
	out.add({
		kind: "result",
		place: { ...place, time: asMilliseconds(time.end) ?? place.time },
		callId: id,
		output: asText(state.output) ?? asText(state.error) ?? "",
		bytes: (state.outputBytes as number | undefined) || undefined,
		isError: state.status === "error",
		inBackground,
	});
}
