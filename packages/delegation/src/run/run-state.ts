import { randomUUID } from "node:crypto";
import type { RunEvent } from "@fanmeter/events";
import type { Inbox } from "../agents/inbox.js";
import { Budget } from "../calls/budget.js";
import { Gate } from "../calls/gate.js";
import { Watchdog } from "../calls/watchdog.js";
import { Measurements } from "../delegate/measurements.js";
import type { Past } from "../resume/past.js";
import { readJournal } from "../resume/read-journal.js";
import type { PendingApproval } from "../setup/options.js";
import { Profiles } from "../setup/profile.js";
import type { Settings } from "../setup/settings.js";
import { Activity } from "./activity.js";
import { Clock } from "./clock.js";
import { EventLog } from "./event-log.js";
import { Starts } from "./starts.js";
import { type Halt, Stop } from "./stop.js";
import { Tally } from "./tally.js";

type Body<Event> = Event extends RunEvent ? Omit<Event, "seq" | "time" | "run_id" | "agent_id"> : never;

export const ROOT_ID = "main";
const AWAITS_APPROVAL = "The run is suspended until its pending approvals are answered.";

/** What all the agents of a run share. */
export class RunState {
	readonly id: string;
	readonly sessionId: string;
	readonly stop = new Stop();
	readonly tally = new Tally();
	readonly watchdog = new Watchdog();
	/** Those at work, but for compactions. */
	readonly agents = new Map<string, { stop: Stop; inbox: Inbox }>();
	readonly past: Past;
	readonly profiles: Profiles;
	readonly log: EventLog;
	readonly budget: Budget;
	readonly gate: Gate;
	readonly starts: Starts;
	readonly clock: Clock;
	/** The models that asked for a longer wait than the run has. */
	readonly outages = new Map<object, Halt>();
	/** Kept only for `pack: "auto"`. */
	readonly measurements: Measurements | undefined;
	readonly activity: Activity;
	/** A start that came too early was paid for and used up agents, so it happens at most once. */
	startsEarly: boolean;
	/** Those that were open when the journal took no more events. */
	pendingApprovals: PendingApproval[] = [];
	readonly #warned: Set<string>;
	readonly #lastInLine = new Map<string, Promise<unknown>>();

	constructor(readonly settings: Settings) {
		const { limits } = settings;
		this.profiles = new Profiles(settings);
		this.past = readJournal(settings.resumeFrom ?? [], this.tally);
		this.id = settings.runId ?? randomUUID();
		this.sessionId = settings.sessionId ?? this.id;
		this.log = new EventLog(settings.journal, (error, code) => {
			this.pendingApprovals = [...this.activity.pending];
			this.stop.trigger({ status: "failed", error, code });
		});
		this.budget = new Budget({ owner: ROOT_ID, limits, committed: this.tally.committed });
		this.gate = new Gate(limits.maxConcurrentCalls, this.stop);
		this.starts = new Starts(limits.maxConcurrentCalls);
		this.measurements = settings.pack === "auto" ? new Measurements() : undefined;
		for (const event of [...(settings.floorsFrom ?? []), ...(settings.resumeFrom ?? [])]) this.measurements?.add(event);
		this.clock = new Clock(this.past.elapsedMs);
		this.activity = new Activity(this.clock, {
			pause: () => this.emit(ROOT_ID, { type: "run.paused" }),
			allPutOff: () => void this.#suspendForApprovals(),
		});
		this.startsEarly = (settings.earlyStart ?? true) && settings.pack === 1;
		this.#warned = new Set(this.tally.warnings.map(({ message }) => message));
		for (const { content } of [...settings.earlier, ...(settings.turn?.replies ?? [])]) {
			if (typeof content === "string") continue;
			for (const part of content) if ("toolCallId" in part) this.past.callIds.add(part.toolCallId);
		}
	}

	/** Before `maxSeconds`. */
	get msLeft(): number {
		return this.settings.limits.maxSeconds * 1000 - this.clock.elapsedMs;
	}

	emit(agentId: string, body: Body<RunEvent>): RunEvent {
		const envelope = { type: body.type, seq: this.tally.seq + 1, time: Date.now(), run_id: this.id, agent_id: agentId };
		const event = Object.assign(envelope, body) as RunEvent;
		this.add(event);
		return event;
	}

	/** For the events that every agent has, which are written out whole: a literal is much cheaper to make than a merge. */
	add(event: RunEvent): void {
		this.tally.add(event);
		this.measurements?.add(event);
		this.log.add(event);
	}

	emitText(agent_id: string, request_id: string, text: string): void {
		const seq = ++this.tally.seq;
		this.log.add({ type: "text.delta", seq, time: Date.now(), run_id: this.id, agent_id, request_id, text });
	}

	/** Says each thing once in a run, however many agents meet it. */
	warn(agentId: string, code: string, message: string, limit?: string): void {
		if (this.#warned.has(message)) return;
		this.#warned.add(message);
		this.emit(agentId, { type: "warning", code, message, ...(limit && { limit }) });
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

	async #suspendForApprovals(): Promise<void> {
		await this.log.stored();
		if (!this.stop.reason) this.log.fail(new Error(AWAITS_APPROVAL), "awaiting_approval");
	}
}
