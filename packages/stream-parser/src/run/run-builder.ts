import type { EventOf, RunEvent } from "@fanmeter/events";
import { isSpawnTool, textOf } from "../facts/content.js";
import { type Fact, type FactOf, type Link, MAIN, type TurnResult } from "../facts/fact.js";
import { type Agent, Agents } from "./agents.js";
import { EventLog } from "./event-log.js";
import { Replies } from "./replies.js";

export interface RunHeader {
	session: string | null;
	project: string | null;
	version: string | null;
	model: string | null;
	prompt: string | null;
	simulated: boolean;
}

export type RunBill = Pick<EventOf<"run.finished">, "stated" | "stated_main">;

/** Turns the facts of one run, in the order they happened, into its events. A fact told twice counts once. */
export class RunBuilder {
	readonly #log = new EventLog();
	readonly #agents: Agents;
	readonly #root: Agent;
	readonly #replies: Replies;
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
		this.#replies = new Replies(this.#log, this.#agents);
		this.#root = this.#agents.ofThread(MAIN, time, prompt);
	}

	add(fact: Fact): void {
		const { thread, time } = fact.place;
		if (time !== null) this.#time = Math.max(time, this.#time ?? time);
		if (fact.kind === "prompt") this.#seen(this.#agents.ofThread(thread, time, fact.text), "unknown", time);
		else if (fact.kind === "api-error") this.#seen(this.#agents.ofThread(thread, time), "failed", time, fact.message);
		else if (fact.kind === "link") this.#agents.ofLink(fact.link, time);
		else if (fact.kind === "text") this.#stream(fact);
		else if (fact.kind === "reply") this.#addReply(fact);
		else if (fact.kind === "last-request") this.#replies.repair(fact);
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

	#addReply(fact: FactOf<"reply">): void {
		const { lastRecord, lastSeen } = this.#root;
		this.#replies.add(this.#agents.ofThread(fact.place.thread, fact.place.time), fact);
		// The main thread is at work again, so the last result was not the run's end.
		if (this.#root.lastRecord !== lastRecord) this.#result = null;
		if (this.#root.lastSeen !== lastSeen) this.#reply = this.#root.lastSeen.summary || this.#reply;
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
		const { parent } = agent;
		if (!agent.reported && parent?.idle)
			this.#seen(parent, parent.lastSeen.status, place.time, parent.lastSeen.summary);
		agent.reported = { status, summary, time: agent.reported?.time ?? place.time };
		this.#agents.finishIfDone(agent);
	}

	/** A turn that only took note of a finished task has an empty reply, which is not the run's. */
	#endTurn(result: TurnResult): void {
		this.#result = result;
		if (result.reply !== "") this.#reply = result.reply;
	}
}
