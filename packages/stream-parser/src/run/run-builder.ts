import {
	type ContentPart,
	type EventOf,
	isStandIn,
	mergeRecords,
	promptTokens,
	type RequestRecord,
	type RunEvent,
} from "@fanmeter/events";
import { isSpawnTool, partsOf, textOf } from "../facts/content.js";
import { type Fact, type FactOf, type Link, MAIN, type TurnResult } from "../facts/fact.js";
import { repaired, standIn } from "../facts/stand-in.js";
import { samePrompt } from "../facts/usage.js";
import { type Agent, Agents } from "./agents.js";
import { EventLog } from "./event-log.js";

export interface RunHeader {
	session: string | null;
	project: string | null;
	version: string | null;
	model: string | null;
	prompt: string | null;
	simulated: boolean;
}

export type RunBill = Pick<EventOf<"run.finished">, "stated" | "stated_main">;

interface Request {
	agent: Agent;
	record: RequestRecord;
	content: ContentPart[];
}

/** Turns the facts of one run, in the order they happened, into its events. A fact told twice counts once. */
export class RunBuilder {
	readonly #log = new EventLog();
	readonly #agents: Agents;
	readonly #root: Agent;
	readonly #requests = new Map<string, Request>();
	#result: TurnResult | null = null;
	#reply = "";
	#time: number | null;

	constructor(header: RunHeader, time: number | null, links: ReadonlyMap<string, Link> | null = null) {
		const { session, project, version, model, prompt, simulated } = header;
		this.#time = time;
		this.#log.runId = session ?? this.#log.runId;
		this.#log.add(MAIN, time, {
			type: "run.started",
			schema_version: 1,
			source: "claude-code",
			model,
			prompt,
			simulated,
			...(version !== null && { source_version: version }),
			...(session !== null && { session_id: session }),
			...(project !== null && { project }),
		});
		this.#agents = new Agents(this.#log, links);
		this.#root = this.#agents.ofThread(MAIN, time, prompt);
	}

	add(fact: Fact): void {
		const { thread, time } = fact.place;
		if (time !== null) this.#time = Math.max(time, this.#time ?? time);
		if (fact.kind === "prompt") this.#seen(this.#agents.ofThread(thread, time, fact.text), "unknown", time);
		else if (fact.kind === "api-error") this.#seen(this.#agents.ofThread(thread, time), "failed", time, fact.message);
		else if (fact.kind === "link") this.#agents.ofLink(fact.link, time);
		else if (fact.kind === "text") this.#stream(fact);
		else if (fact.kind === "reply") this.#addReply(this.#agents.ofThread(thread, time), fact);
		else if (fact.kind === "last-request") this.#repair(fact);
		else if (fact.kind === "tool-result") this.#answer(fact);
		else if (fact.kind === "agent-end") this.#report(fact);
		else if (fact.kind === "result") this.#endTurn(fact.result);
	}

	warn(code: string, message: string): void {
		this.#log.add(MAIN, this.#time, { type: "warning", code, message });
	}

	take(): RunEvent[] {
		return this.#log.take();
	}

	end(bill: RunBill): void {
		const { status, summary } = this.#root.lastSeen;
		const error = this.#result?.error ?? (status === "failed" ? summary : null);
		const ending = { status: this.#result?.status ?? status, reply: this.#reply };
		this.#root.reported = { status: ending.status, summary: ending.reply, time: this.#time };
		this.#agents.finishAll();
		this.#log.add(MAIN, this.#time, { type: "run.finished", ...ending, ...(error !== null && { error }), ...bill });
	}

	#seen(agent: Agent, status: Agent["lastSeen"]["status"], time: number | null, summary = ""): void {
		agent.lastSeen = { status, summary, time };
		agent.idle = false;
	}

	#stream({ place, requestId, text }: FactOf<"text">): void {
		const agent = this.#agents.ofThread(place.thread, place.time);
		this.#log.add(agent.id, place.time, { type: "text.delta", request_id: requestId, text });
	}

	#addReply(agent: Agent, { place: { time }, record: seen, blocks, stopReason }: FactOf<"reply">): void {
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
		this.#seen(request.agent, idle && stopReason !== null ? "completed" : "unknown", time, text);
		request.agent.idle = idle;
		if (request.agent === this.#root && text !== "") this.#reply = text;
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
		// The main thread is at work again, so the last result was not the run's end.
		if (agent === this.#root) this.#result = null;
	}

	#call(caller: Agent, requestId: string, part: ContentPart & { type: "tool_call" }, time: number | null): void {
		const { tool_call_id, name, input } = part;
		if (this.#agents.calls.has(tool_call_id)) return;
		this.#agents.calls.set(tool_call_id, { caller, name, input, time, answered: false });
		this.#log.add(caller.id, time, { type: "tool.called", request_id: requestId, tool_call_id, name, input });
	}

	#repair(last: FactOf<"last-request">): void {
		if (promptTokens(last.usage) === 0) return;
		const agent = this.#agents.ofLink(last.link, last.place.time);
		const shown = agent.lastRecord;
		const record =
			shown && samePrompt(shown.usage, last.usage)
				? repaired(shown, last)
				: standIn(last, agent.id, shown?.model ?? null);
		this.#addReply(agent, { kind: "reply", place: last.place, record, blocks: [], stopReason: null });
	}

	#answer({ place: { time }, callId, content, isError, inBackground }: FactOf<"tool-result">): void {
		const call = this.#agents.calls.get(callId);
		if (!call || call.answered) return;
		call.answered = true;
		const output = textOf(content);
		const link = { agentId: null, callId };
		// A spawn that was refused has an error for its result, and no agent.
		const spawned = isSpawnTool(call.name) && !isError;
		const child = spawned ? this.#agents.ofThread(callId, call.time) : this.#agents.find(link);
		if (child && !inBackground && !output.startsWith("Async agent launched")) {
			child.reported ??= { status: isError ? "failed" : "completed", summary: output, time };
		}
		if (child) this.#agents.finishIfDone(child);
		this.#log.add(call.caller.id, time, { type: "tool.finished", tool_call_id: callId, output, is_error: isError });
		call.caller.lastSeen.time = time;
	}

	/** Background shells end in the same way as agents, so an end alone spawns nothing. */
	#report({ place, link, status, summary }: FactOf<"agent-end">): void {
		const agent = this.#agents.find(link);
		if (!agent || agent === this.#root) return;
		// A parent that had nothing left to do is woken by the first child to report.
		if (!agent.reported && agent.parent?.idle)
			this.#seen(agent.parent, agent.parent.lastSeen.status, place.time, agent.parent.lastSeen.summary);
		agent.reported = { status, summary, time: agent.reported?.time ?? place.time };
		this.#agents.finishIfDone(agent);
	}

	/** A turn that only took note of a finished task has an empty reply, which is not the run's. */
	#endTurn(result: TurnResult): void {
		this.#result = result;
		if (result.reply !== "") this.#reply = result.reply;
	}
}

function samePart(a: ContentPart, b: ContentPart): boolean {
	if (a.type === "tool_call") return b.type === "tool_call" && a.tool_call_id === b.tool_call_id;
	return a.type === b.type && a.text === b.text;
}

function sameCounts(a: RequestRecord, b: RequestRecord): boolean {
	return a.exact === b.exact && a.usage.output_tokens === b.usage.output_tokens;
}
