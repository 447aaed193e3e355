import { type ContentPart, isStandIn, promptTokens, type RequestRecord } from "@fanmeter/events";
import { absorb, createStandIn, repair, samePrompt } from "../link/requests.js";
import type { FactOf, LastRequest, Place } from "../sources/facts.js";
import type { Agent, Agents } from "./agents.js";
import type { EventLog } from "./event-log.js";

interface Reply {
	agent: Agent;
	record: RequestRecord;
	content: ContentPart[];
	final: boolean;
}

/** Puts replies together from their parts, which come one a line, and tells of each request and tool call. */
export class Replies {
	readonly #replies = new Map<string, Reply>();
	readonly #log: EventLog;
	readonly #agents: Agents;

	constructor(log: EventLog, agents: Agents) {
		this.#log = log;
		this.#agents = agents;
	}

	add(
		agent: Agent,
		{ place: { time }, record: seen, content: parts = [], stopReason, final }: FactOf<"request">,
	): void {
		const id = seen.request_id;
		const known = this.#replies.get(id);
		const record = known ? { ...known.record } : { ...seen, agent_id: agent.id };
		if (known) absorb(record, seen);
		const content = addParts(known?.content ?? [], parts);
		if (content.length === known?.content.length && sameCounts(known.record, record)) return;
		const reply = { agent: known?.agent ?? agent, record, content, final: final ?? known?.final ?? false };
		this.#replies.set(id, reply);
		if (!known) this.#begin(agent, record);
		const stop = stopReason && { stop_reason: stopReason };
		this.#log.add(reply.agent.id, time, { type: "request.finished", request_id: id, record, content, ...stop });
		const summary = joinTexts(content);
		const idle = !content.some((part) => part.type === "tool_call") && stopReason !== "tool_use";
		reply.agent.lastSeen = { status: idle && reply.final ? "completed" : "unknown", summary, time };
		reply.agent.idle = idle;
	}

	/** A client need not store the usage of the request that wrote a text. */
	addText(agent: Agent, { place, requestId, text }: FactOf<"text">): void {
		const record = this.#replies.get(requestId)?.record;
		const time = Math.max(place.time ?? 0, agent.lastSeen.time ?? 0) || null;
		if (text === "") return;
		if (record)
			this.add(agent, { kind: "request", place: { ...place, time }, record, content: [{ type: "text", text }] });
		else agent.lastSeen = { status: "unknown", summary: text, time };
	}

	addCall(caller: Agent, { place: { time }, call }: FactOf<"call">): void {
		const { id, requestId, name, input = {}, inputBytes, kind, paths, command, skill } = call;
		if (this.#agents.calls.has(id)) return;
		this.#agents.calls.set(id, { caller, call, time, answered: false });
		caller.idle = false;
		this.#log.add(caller.id, time, {
			type: "tool.called",
			request_id: requestId,
			tool_call_id: id,
			name,
			input,
			kind,
			...(paths?.length && { paths }),
			...(command !== undefined && { command }),
			...(skill !== undefined && { skill }),
			...(inputBytes !== undefined && { input_bytes: inputBytes }),
		});
	}

	repair(callId: string, last: LastRequest, place: Place): void {
		if (promptTokens(last.usage) === 0) return;
		const agent = this.#agents.openThread(callId, place.time);
		const shown = agent.lastRecord;
		const where = { time: place.time, session_id: place.session, agent_id: agent.id, model: shown?.model ?? null };
		const record =
			shown && samePrompt(shown.usage, last.usage) ? repair(shown, last) : createStandIn(callId, last, where);
		this.add(agent, { kind: "request", place, record });
	}

	/** No line says when a request was sent. It is taken to be when the agent last heard anything. */
	#begin(agent: Agent, record: RequestRecord): void {
		this.#log.add(agent.id, agent.lastSeen.time, {
			type: "request.started",
			request_id: record.request_id,
			reserved_usd: null,
		});
		agent.lastRecord = record;
		// An agent can be resumed after it has reported its end.
		if (!isStandIn(record.request_id) && (record.time ?? 0) > (agent.reported?.time ?? Infinity)) agent.reported = null;
	}
}

/** A client may log a part of a reply more than once. */
export function addParts(content: ContentPart[], parts: ContentPart[]): ContentPart[] {
	return [...content, ...parts.filter((part) => !content.some((other) => samePart(part, other)))];
}

export function joinTexts(content: ContentPart[]): string {
	return content
		.filter((part) => part.type === "text")
		.map(({ text }) => text)
		.join("\n");
}

function samePart(a: ContentPart, b: ContentPart): boolean {
	if (a.type === "tool_call") return b.type === "tool_call" && a.tool_call_id === b.tool_call_id;
	return a.type === b.type && a.text === b.text;
}

function sameCounts(a: RequestRecord, b: RequestRecord): boolean {
	return a.exact === b.exact && a.usage.output_tokens === b.usage.output_tokens;
}
