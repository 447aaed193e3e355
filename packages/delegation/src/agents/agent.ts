import type { EventOf } from "@fanmeter/events";
import { Budget } from "../calls/budget.js";
import type { Wait } from "../calls/gate.js";
import type { Amount } from "../calls/quote.js";
import type { PastAgent } from "../resume/past.js";
import { CANCELLED } from "../run/control.js";
import type { RunState } from "../run/run-state.js";
import { Stop } from "../run/stop.js";
import { billedUsd, commit, type RequestEnd } from "../run/tally.js";
import type { Profile } from "../setup/profile.js";
import { Conversation } from "./conversation.js";
import { Inbox } from "./inbox.js";
import { type Handover, type Job, type Outcome, summarise } from "./job.js";
import type { Reply } from "./reply.js";

type Assignment = Pick<EventOf<"agent.spawned">, "tool_call_id" | "goal"> & Partial<EventOf<"agent.spawned">>;

/** What a whole tree shares. The loop is handed down, since delegation and compaction are parts of it and run it in turn. */
export interface Origin {
	readonly run: RunState;
	readonly loop: (agent: Agent, job: Job, handover?: Handover) => Promise<Outcome>;
}

export class Agent implements Origin {
	readonly run: RunState;
	readonly loop: Origin["loop"];
	readonly parent: Agent | undefined;
	readonly id: string;
	/** Its parent's, unless its type has one. */
	readonly budget: Budget;
	/** It follows its parent's, which a compaction shares. */
	stop: Stop;
	readonly inbox = new Inbox();
	/** Of the whole subtree. NaN when a request in it had no price. */
	costUsd: number;
	/** How long its model calls have taken in this process, and how many replies it has had in all. */
	callMs = 0;
	replies = 0;
	/** Called when a response to this agent begins, from which moment its prompt can be read from the cache. */
	onResponse: (() => void) | undefined = undefined;
	/** Resolves when the prefix that it shares with a sibling is in the cache. */
	prefixCached: Promise<void> | undefined = undefined;
	/** Set while it runs ahead of the reply that delegates to it, and may do nothing that it could not take back. */
	confirmed: Promise<void> | undefined = undefined;
	holdsStart = false;
	mayCompact: boolean;
	#conversation: Conversation | undefined;
	#committed: Amount | undefined;
	#wait: Wait | undefined;
	#hasBegun = false;
	#forgetStop: (() => void) | undefined;
	#disarm: (() => void) | undefined;

	constructor(
		origin: Origin,
		readonly profile: Profile,
		readonly past: PastAgent | undefined,
	) {
		const { run } = origin;
		const parent = origin instanceof Agent ? origin : undefined;
		this.run = run;
		this.loop = origin.loop;
		this.parent = parent;
		const { agents, compactions } = run.tally;
		const fresh = profile.isUpkeep ? `compaction-${compactions + 1}` : `agent-${agents}`;
		this.id = past?.spawned.agent_id ?? (parent ? fresh : run.budget.owner);
		this.costUsd = past?.costUsd ?? 0;
		this.stop = parent?.stop ?? run.stop;
		this.budget = parent?.budget ?? run.budget;
		this.mayCompact = !profile.isUpkeep && run.settings.compact !== false;
		if (past?.finished || profile.isUpkeep) return;
		run.agents.set(this.id, this);
		if (parent) this.ownStop();
		if (past?.isCancelled) this.stop.trigger(CANCELLED);
		const limits = profile.ownLimits;
		if (!limits) return;
		if (limits.maxUsd !== undefined || limits.maxTokens !== undefined) {
			this.#committed = { usd: 0, tokens: 0, ...past?.committed };
			this.budget = new Budget({ owner: this.id, limits, committed: this.#committed, within: this.budget });
		}
		if (limits.maxSeconds !== undefined && past?.beganAtMs !== undefined) this.#startClock(past.beganAtMs);
	}

	get conversation(): Conversation {
		const { profile, parent, run } = this;
		this.#conversation ??=
			profile.isFork && parent
				? parent.conversation.fork(profile)
				: new Conversation(profile, run.settings.sharedPrefix !== "off");
		return this.#conversation;
	}

	set conversation(conversation: Conversation) {
		this.#conversation = conversation;
	}

	/** Whose money its calls spend. */
	get payer(): string {
		return this.profile.isUpkeep && this.parent ? this.parent.id : this.id;
	}

	get isUnderway(): boolean {
		return this.replies > 0 || this.profile.isUpkeep;
	}

	/** It decided where each task in the journal ended, so a replay needs it as it was. */
	get maxTurns(): number {
		if (!this.past) return this.profile.limits.maxTurns;
		return this.past.spawned.limits?.maxTurns ?? this.run.settings.limits.maxTurns;
	}

	/** How the agent ended, if it did so before the resume. */
	get recordedOutcome(): Outcome | undefined {
		if (!this.past?.finished) return undefined;
		const { status, summary, error, code } = this.past.finished;
		const text = status === "completed" ? summary : (this.past.replies.findLast((reply) => reply.text)?.text ?? "");
		return { status: status === "unknown" ? "failed" : status, text, error, code };
	}

	/** The next reply that the journal holds, which was paid for already. */
	get recordedReply(): Reply | undefined {
		return this.past?.replies[this.replies];
	}

	/** Never rejects, so that one agent's failure is only ever a result. */
	work(job: Job, handover?: Handover): Promise<Outcome> {
		return this.loop(this, job, handover);
	}

	/** Lets the agent and its subtree be stopped while the rest of the run goes on. */
	ownStop(): Stop {
		const stop = new Stop();
		this.#forgetStop = this.stop.listen((reason) => stop.trigger(reason));
		this.stop = stop;
		return stop;
	}

	announce(assignment: Assignment): void {
		if (this.past) return;
		const { run, profile } = this;
		const spawned: EventOf<"agent.spawned"> = {
			type: "agent.spawned",
			seq: run.tally.seq + 1,
			time: Date.now(),
			run_id: run.id,
			agent_id: this.id,
			parent_id: this.parent?.id ?? null,
			depth: profile.depth,
			agent_type: profile.type,
			model: profile.model.id,
			...assignment,
		};
		if (profile.isFork) spawned.forked = true;
		if (profile.isPreloaded && !profile.isUpkeep) spawned.preloaded = true;
		if (profile.ownLimits) spawned.limits = profile.ownLimits as Record<string, number>;
		run.add(spawned);
	}

	wait(wait: Wait): void {
		const { cause, until, detail, retry } = wait;
		if (cause === this.#wait?.cause && until === this.#wait.until && retry === undefined) return;
		this.#wait = wait;
		const { run, id: agent_id } = this;
		const seq = run.tally.seq + 1;
		const event: EventOf<"agent.waiting"> = {
			type: "agent.waiting",
			seq,
			time: Date.now(),
			run_id: run.id,
			agent_id,
			cause,
			until,
		};
		if (detail !== undefined) event.detail = detail;
		if (retry !== undefined) event.retry = retry;
		run.add(event);
	}

	/** A call of its has been let through. Its own deadline runs from the first. */
	begin(): void {
		this.#wait = undefined;
		this.#releaseStart();
		if (!this.#hasBegun && this.profile.ownLimits?.maxSeconds) this.#startClock(this.run.clock.elapsedMs);
	}

	/** It will not call its model soon, so no sibling is to wait for that. */
	standAside(): void {
		this.#releaseStart();
		this.onResponse?.();
	}

	charge(bill: RequestEnd): void {
		const usd = billedUsd(bill);
		for (let payer: Agent | undefined = this; payer; payer = payer.parent) {
			payer.costUsd += usd;
			if (payer.#committed) commit(payer.#committed, bill);
		}
	}

	finish(outcome: Outcome, results?: EventOf<"agent.finished">["results"]): void {
		const { run } = this;
		const { status, error, code } = outcome;
		this.standAside();
		run.agents.delete(this.id);
		this.#forgetStop?.();
		this.#disarm?.();
		const finished: EventOf<"agent.finished"> = {
			type: "agent.finished",
			seq: run.tally.seq + 1,
			time: Date.now(),
			run_id: run.id,
			agent_id: this.id,
			status,
			summary: summarise(outcome),
		};
		if (error) finished.error = error;
		if (code) finished.code = code;
		if (results) finished.results = results;
		if (this.past) this.past.finished = finished;
		run.add(finished);
	}

	#releaseStart(): void {
		if (this.holdsStart) this.run.starts.release();
		this.holdsStart = false;
	}

	#startClock(fromMs: number): void {
		const { stop } = this;
		const { maxSeconds } = this.profile.limits;
		const error = `The agent reached its limit of ${maxSeconds} s (maxSeconds).`;
		const expire = (): void => stop.trigger({ status: "limit", error, code: "maxSeconds" });
		this.#hasBegun = true;
		this.#disarm = this.run.clock.setAlarm(fromMs + maxSeconds * 1000, expire);
	}
}
