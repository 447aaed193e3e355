import type { EventOf, RunEvent } from "@fanmeter/events";
import { type Ending, type Fact, type FactOf, MAIN, type Place } from "../sources/facts.js";
import { type Agent, Agents } from "./agents.js";
import { EventLog } from "./event-log.js";
import { Replies } from "./replies.js";

export interface RunHeader {
	source: string;
	session: string | null;
	project: string | null;
	version: string | null;
	model: string | null;
	prompt: string | null;
	simulated: boolean;
}

export type RunBill = Pick<EventOf<"run.finished">, "stated" | "stated_main" | "statements" | "quotas">;

/** Turns the facts of a live stream, in the order they happened, into its events. A fact told twice counts once. */
export class RunBuilder {
	readonly #log = new EventLog();
	readonly #agents: Agents;
	readonly #root: Agent;
	readonly #replies: Replies;
	/** The end of the main thread's last turn, unless it has gone on since. */
	#turn: Ending | null = null;
	readonly #label: { simulated?: true };
	#reply = "";
	#time: number | null;

	constructor(header: RunHeader, time: number | null) {
		const { source, session, project, version, model, prompt, simulated } = header;
		this.#time = time;
		this.#label = simulated ? { simulated } : {};
		this.#log.runId = session ?? this.#log.runId;
		this.#log.add(MAIN, time, {
			type: "run.started",
			schema_version: 1,
			source,
			model,
			prompt,
			simulated,
			...(version !== null && { source_version: version }),
			...(session !== null && { session_id: session }),
			...(project !== null && { project }),
		});
		this.#agents = new Agents(this.#log);
		this.#replies = new Replies(this.#log, this.#agents);
		this.#root = this.#agents.openThread(MAIN, time, prompt);
	}

	add(fact: Fact): void {
		const { place } = fact;
		const { lastRecord, lastSeen } = this.#root;
		if (place.time !== null) this.#time = Math.max(place.time, this.#time ?? place.time);
		if (fact.kind === "prompt") this.#see(this.#open(place, fact.text), "unknown", place.time);
		else if (fact.kind === "agent") this.#agents.openLink(fact.link, place.time);
		else if (fact.kind === "request") this.#replies.add(this.#open(place), fact);
		else if (fact.kind === "text") this.#addText(fact);
		else if (fact.kind === "call") this.#replies.addCall(this.#open(place), fact);
		else if (fact.kind === "result") this.#answer(fact);
		else if (fact.kind === "end" && fact.agentId === place.thread) this.#endTurn(fact);
		else if (fact.kind === "end") this.#report(fact);
		if (this.#root.lastRecord !== lastRecord) this.#turn = null;
		const wrote = (fact.kind === "request" || fact.kind === "text") && this.#root.lastSeen !== lastSeen;
		if (wrote) this.#reply = this.#root.lastSeen.summary || this.#reply;
	}

	warn(code: string, message: string): void {
		this.#log.add(MAIN, this.#time, { type: "warning", code, message });
	}

	take(): RunEvent[] {
		return this.#log.take();
	}

	end(bill: RunBill): void {
		const { status } = this.#turn ?? this.#root.lastSeen;
		const [error, reply] = [this.#turn?.error, this.#reply];
		this.#root.reported = { status, summary: reply, time: this.#time };
		this.#agents.finishAll();
		this.#log.add(MAIN, this.#time, {
			type: "run.finished",
			status,
			reply,
			...(error && { error }),
			...this.#label,
			...bill,
		});
	}

	#open({ thread, time }: Place, goal: string | null = null): Agent {
		const agent = this.#agents.openThread(thread, time, goal);
		agent.seen = true;
		return agent;
	}

	#see(agent: Agent, status: Agent["lastSeen"]["status"], time: number | null, summary = ""): void {
		agent.lastSeen = { status, summary, time };
		agent.idle = false;
	}

	#addText(fact: FactOf<"text">): void {
		const { place, requestId, text, partial } = fact;
		const agent = this.#open(place);
		if (partial) this.#log.add(agent.id, place.time, { type: "text.delta", request_id: requestId, text });
		else this.#replies.addText(agent, fact);
	}

	#answer({ place, callId, output = "", bytes, isError, inBackground, lastRequest }: FactOf<"result">): void {
		const { time } = place;
		if (lastRequest) this.#replies.repair(callId, lastRequest, place);
		const open = this.#agents.calls.get(callId);
		if (!open || open.answered) return;
		open.answered = true;
		// A spawn that was refused has an error for its result, and no agent.
		const spawned = open.call.kind === "spawn" && !isError;
		const child = spawned ? this.#agents.openThread(callId, open.time) : this.#agents.find({ agentId: null, callId });
		if (child && !inBackground) child.reported ??= { status: isError ? "failed" : "completed", summary: output, time };
		if (child) this.#agents.finishIfDone(child);
		this.#log.add(open.caller.id, time, {
			type: "tool.finished",
			tool_call_id: callId,
			output,
			...(bytes !== undefined && { output_bytes: bytes }),
			is_error: isError,
		});
		open.caller.lastSeen.time = time;
	}

	/** Background shells end in the same way as agents, so an end alone spawns nothing. */
	#report(ending: FactOf<"end">): void {
		const { place, status, summary = "" } = ending;
		const agent = this.#agents.find(ending);
		if (!agent || agent === this.#root) return;
		// A parent that had nothing left to do is woken by the first child to report.
		const { parent } = agent;
		if (!agent.reported && parent?.idle) this.#see(parent, parent.lastSeen.status, place.time, parent.lastSeen.summary);
		agent.reported = { status, summary, time: agent.reported?.time ?? place.time };
		this.#agents.finishIfDone(agent);
	}

	/** A turn that only took note of a finished task has an empty reply, which is not the run's. */
	#endTurn(ending: FactOf<"end">): void {
		const { place, status, summary, error } = ending;
		const agent = this.#open(place);
		const said = summary || (error ?? agent.lastSeen.summary);
		agent.lastSeen = { status, summary: said, time: place.time ?? agent.lastSeen.time };
		if (agent !== this.#root) return;
		this.#turn = ending;
		this.#reply = summary || this.#reply;
	}
}
