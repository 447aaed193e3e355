import { type ContentPart, isStandIn, mergeRecords, promptTokens, type RequestRecord } from "@fanmeter/events";
import { partsOf } from "../facts/content.js";
import type { FactOf } from "../facts/fact.js";
import { repaired, standIn } from "../facts/stand-in.js";
import { samePrompt } from "../facts/usage.js";
import type { Agent, Agents } from "./agents.js";
import type { EventLog } from "./event-log.js";

interface Request {
	agent: Agent;
	record: RequestRecord;
	content: ContentPart[];
}

/** Puts replies together from their blocks, which come one a line, and tells of each request and tool call. */
export class Replies {
	readonly #requests = new Map<string, Request>();
	readonly #log: EventLog;
	readonly #agents: Agents;

	constructor(log: EventLog, agents: Agents) {
		this.#log = log;
		this.#agents = agents;
	}

	add(agent: Agent, { place: { time }, record: seen, blocks, stopReason }: FactOf<"reply">): void {
		const id = seen.request_id;
		const known = this.#requests.get(id);
		const record = known ? mergeRecords(known.record, seen) : { ...seen, agent_id: agent.id };
		const added = partsOf(blocks).filter((part) => !known?.content.some((other) => samePart(part, other)));
		if (known && added.length === 0 && sameCounts(known.record, record)) return;
		const request = { agent: known?.agent ?? agent, record, content: [...(known?.content ?? []), ...added] };
		const { content } = request;
		this.#requests.set(id, request);
		if (!known) this.#begin(agent, record);
		const stop = stopReason !== null && { stop_reason: stopReason };
		this.#log.add(request.agent.id, time, { type: "request.finished", request_id: id, record, content, ...stop });
		for (const part of added) if (part.type === "tool_call") this.#call(request.agent, id, part, time);
		const text = content.flatMap((part) => (part.type === "text" ? part.text : [])).join("\n");
		const idle = !content.some((part) => part.type === "tool_call") && stopReason !== "tool_use";
		request.agent.lastSeen = { status: idle && stopReason !== null ? "completed" : "unknown", summary: text, time };
		request.agent.idle = idle;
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

	#call(caller: Agent, requestId: string, part: ContentPart & { type: "tool_call" }, time: number | null): void {
		const { tool_call_id, name, input } = part;
		if (this.#agents.calls.has(tool_call_id)) return;
		this.#agents.calls.set(tool_call_id, { caller, name, input, time, answered: false });
		this.#log.add(caller.id, time, { type: "tool.called", request_id: requestId, tool_call_id, name, input });
	}

	repair(last: FactOf<"last-request">): void {
		if (promptTokens(last.usage) === 0) return;
		const agent = this.#agents.ofLink(last.link, last.place.time);
		const shown = agent.lastRecord;
		const record =
			shown && samePrompt(shown.usage, last.usage)
				? repaired(shown, last)
				: standIn(last, agent.id, shown?.model ?? null);
		this.add(agent, { kind: "reply", place: last.place, record, blocks: [], stopReason: null });
	}
}

function samePart(a: ContentPart, b: ContentPart): boolean {
	if (a.type === "tool_call") return b.type === "tool_call" && a.tool_call_id === b.tool_call_id;
	return a.type === b.type && a.text === b.text;
}

function sameCounts(a: RequestRecord, b: RequestRecord): boolean {
	return a.exact === b.exact && a.usage.output_tokens === b.usage.output_tokens;
}
