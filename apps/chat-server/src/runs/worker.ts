import { setMaxListeners } from "node:events";
import type { Agent } from "../agent/agent.js";
import type { Answer } from "../api.js";
import type { Log } from "../observe/log.js";
import type { Metrics } from "../observe/metrics.js";
import type { Config } from "../settings/config.js";
import { readAnswers } from "../store/approvals.js";
import { claimStates } from "../store/claims.js";
import { isOutage } from "../store/database.js";
import { findRun } from "../store/runs.js";
import { fromJson } from "../store/tables.js";
import type { Store } from "../store/writes.js";
import { Approvals } from "./approvals.js";
import { type AttemptControls, type AttemptParts, attempt } from "./attempt.js";
import type { Feed } from "./feed.js";
import { GroupCommit } from "./group-commit.js";

export interface WorkerParts {
	store: Store;
	feed: Feed;
	agent: Agent;
	config: Config;
	log: Log;
	metrics: Metrics;
}

interface Job {
	cancel: AbortController;
	suspend: AbortController;
	approvals: Approvals;
	/** Set once the engine has the run. */
	stopAgent?(agentId: string): void;
	/** Set once the run is claimed. */
	epoch?: number;
	done?: Promise<void>;
}

/** The runs that this process is working on. */
export class Worker {
	readonly #parts: WorkerParts;
	readonly #attemptParts: AttemptParts;
	readonly #jobs = new Map<string, Job>();
	readonly #stopped = new AbortController();
	#draining = false;

	constructor(parts: WorkerParts) {
		const { store, metrics } = parts;
		setMaxListeners(0, this.#stopped.signal);
		this.#parts = parts;
		this.#attemptParts = { ...parts, commits: new GroupCommit(store.write, metrics, this.#stopped.signal) };
	}

	/** Claims a run and works on it, or joins the work under way here. */
	async work(runId: string): Promise<void> {
		const existing = this.#jobs.get(runId);
		if (existing || this.#draining) return existing?.done;
		const job: Job = { cancel: new AbortController(), suspend: new AbortController(), approvals: new Approvals() };
		this.#jobs.set(runId, job);
		job.done = this.#claimAndAttempt(runId, job).finally(() => this.#jobs.delete(runId));
		return job.done;
	}

	cancel(runId: string): void {
		this.#jobs.get(runId)?.cancel.abort();
	}

	stopAgents(runId: string, agentIds: string[]): void {
		for (const agentId of agentIds) this.#jobs.get(runId)?.stopAgent?.(agentId);
	}

	hear(runId: string, answer: Answer): void {
		this.#jobs.get(runId)?.approvals.hear([answer]);
	}

	/** Catches what another server heard, or a long silent call would hide: a stop, an answer, or that another worker has the run. */
	async checkClaims(): Promise<void> {
		const claimed = [...this.#jobs].filter(([, job]) => job.epoch !== undefined);
		if (claimed.length === 0) return;
		const ids = claimed.map(([id]) => id);
		const states = new Map((await claimStates(this.#parts.store.db, ids)).map((state) => [state.id, state]));
		for (const [id, job] of claimed) {
			this.stopAgents(id, fromJson(states.get(id)?.stopped_agents ?? null) ?? []);
			if (states.get(id)?.epoch !== job.epoch) job.suspend.abort();
			else if (states.get(id)?.cancel_requested) job.cancel.abort();
			else if (job.approvals.isWaiting) job.approvals.hear(await readAnswers(this.#parts.store.db, id));
		}
	}

	/** Lets runs finish until `patience` resolves, then hands the rest back. */
	async drain(patience: Promise<unknown>): Promise<void> {
		this.#draining = true;
		const idle = Promise.allSettled([...this.#jobs.values()].map((job) => job.done));
		await Promise.race([idle, patience]);
		this.#stopped.abort();
		for (const job of this.#jobs.values()) job.suspend.abort();
		await idle;
	}

	async #claimAndAttempt(runId: string, job: Job): Promise<void> {
		const { store, agent, log, metrics } = this.#parts;
		const seen = await findRun(store.db, runId);
		const run = seen?.finished_at === null && (await store.write.claimRun(seen, agent.budgetFor(seen.user_name)));
		if (!run) return;
		job.epoch = run.epoch;
		const about = { run_id: runId, user: run.user_name, epoch: run.epoch };
		log.info(about, run.last_seq > 0 ? "run resumed" : "run started");
		if (run.last_seq > 0) metrics.resumedRuns.inc();
		metrics.activeRuns.inc();
		try {
			const controls: AttemptControls = {
				cancel: job.cancel.signal,
				suspend: job.suspend.signal,
				approvals: job.approvals,
				onStart: (agentRun) => (job.stopAgent = agentRun.cancel),
			};
			const status = await attempt(run, controls, this.#attemptParts);
			if (status === "awaiting_approval") {
				await store.write.parkRun(run);
				log.info(about, "run waits for approval");
			} else if (status === "suspended") {
				if (this.#stopped.signal.aborted) await store.write.releaseRun(run);
				else metrics.fencedRuns.inc();
				log.info(about, "run left to another worker");
			} else log.info({ ...about, status }, "run finished");
		} catch (error) {
			// The database's absence is not the run's fault, and should not count towards giving it up.
			if (isOutage(error)) await store.write.releaseRun(run);
			throw error;
		} finally {
			metrics.activeRuns.dec();
		}
	}
}
