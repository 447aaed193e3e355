import { randomUUID } from "node:crypto";
import type { RunEvent } from "@fanmeter/events";
import { Budget } from "../calls/budget.js";
import { Gate } from "../calls/gate.js";
import { type Past, readJournal } from "../resume/past.js";
import { Profiles } from "../setup/profile.js";
import type { Settings } from "../setup/settings.js";
import { EventLog } from "./event-log.js";
import { Stop } from "./stop.js";
import { Tally } from "./tally.js";

type Body<Event> = Event extends RunEvent ? Omit<Event, "seq" | "time" | "run_id" | "agent_id"> : never;

export const ROOT_ID = "main";

/** What all the agents of a run share. */
export class RunState {
	readonly id: string;
	readonly stop = new Stop();
	readonly tally = new Tally();
	readonly past: Past;
	readonly profiles: Profiles;
	readonly log: EventLog;
	readonly budget: Budget;
	readonly gate: Gate;
	/** On the clock of `performance.now()`. */
	readonly deadline: number;
	readonly #warned: Set<string>;
	readonly #lastInLine = new Map<string, Promise<unknown>>();

	constructor(readonly settings: Settings) {
		const { limits } = settings;
		this.profiles = new Profiles(settings);
		this.past = readJournal(settings.resumeFrom ?? [], this.tally);
		this.id = settings.runId ?? randomUUID();
		this.log = new EventLog(settings.journal, (error) => this.stop.trigger({ status: "failed", error }));
		this.budget = new Budget(limits, this.tally.committed);
		this.gate = new Gate(limits.maxConcurrentCalls, this.budget, this.stop);
		this.deadline = performance.now() + limits.maxSeconds * 1000 - this.past.elapsedMs;
		this.#warned = new Set(this.tally.warnings.map(({ message }) => message));
	}

	emit(agentId: string, body: Body<RunEvent>): void {
		const envelope = { type: body.type, seq: this.tally.seq + 1, time: Date.now(), run_id: this.id, agent_id: agentId };
		this.#add(Object.assign(envelope, body) as RunEvent);
	}

	/** Nearly every event is one of these, and one literal is much cheaper to make than a merge. */
	emitText(agent_id: string, request_id: string, text: string): void {
		const seq = this.tally.seq + 1;
		this.#add({ type: "text.delta", seq, time: Date.now(), run_id: this.id, agent_id, request_id, text });
	}

	/** Says each thing once in a run, however many agents meet it. */
	warn(agentId: string, code: string, message: string): void {
		if (this.#warned.has(message)) return;
		this.#warned.add(message);
		this.emit(agentId, { type: "warning", code, message });
	}

	/** Some providers number their calls from the start in every reply, and events need an id to mean one call. */
	claimCallId(given: string): string {
		const taken = this.past.callIds;
		let id = given || "call";
		while (taken.has(id)) id += `_${taken.size}`;
		taken.add(id);
		return id;
	}

	/** Runs `work`, which must not reject, after all earlier work under the same name. */
	inTurn<Value>(name: string, work: () => Promise<Value>): Promise<Value> {
		const result = (this.#lastInLine.get(name) ?? Promise.resolve()).then(work);
		this.#lastInLine.set(name, result);
		return result;
	}

	#add(event: RunEvent): void {
		this.tally.add(event);
		this.log.add(event);
	}
}
