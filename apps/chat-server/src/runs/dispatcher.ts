import { setTimeout as sleep } from "node:timers/promises";
import { dailyBudgetOf } from "../settings/config.js";
import { readyRuns } from "../store/claims.js";
import { isOutage } from "../store/database.js";
import { acceptMessage, type Message } from "../store/messages.js";
import { findRun, requestCancel } from "../store/runs.js";
import type { RunQueue, WorkerOptions } from "./queue.js";
import { Worker, type WorkerParts } from "./worker.js";

const SWEEP_MS = 1000;
const OUTAGE_LOG_MS = 10_000;

/** Takes messages, and sees that each becomes a finished run. The tables say what is to do, and the queue who does it. */
export class Dispatcher {
	readonly #parts: WorkerParts;
	readonly #worker: Worker;
	readonly #stopSweeping = new AbortController();
	#queue: RunQueue | undefined;
	#outageLoggedAt = 0;

	constructor(parts: WorkerParts) {
		this.#parts = parts;
		this.#worker = new Worker(parts);
	}

	async start(openQueue: (options: WorkerOptions) => RunQueue | Promise<RunQueue>): Promise<void> {
		this.#queue = await openQueue({
			work: (runId) => this.#work(runId),
			concurrency: this.#parts.config.server.concurrent_runs,
			onError: this.#report,
		});
		void this.#keepSweeping(this.#queue);
	}

	/** Resolves once the message is on disk. Should the offer fail, the sweep makes it again. */
	async submit(message: Message): Promise<string> {
		const { database, config, agent } = this.#parts;
		const { runId, conversationId } = await acceptMessage(database, message, {
			dailyBudgetUsd: dailyBudgetOf(config, message.user),
			maxUnfinishedRuns: config.server.runs_per_user,
			simulated: agent.simulated,
		});
		this.#offerNextTurn(message.user, conversationId).catch(this.#report);
		return runId;
	}

	async cancel(runId: string): Promise<void> {
		const status = await requestCancel(this.#parts.database, runId);
		this.#worker.cancel(runId);
		// Winding it up calls no model, so it need not wait for a free worker.
		if (status === "queued") this.#work(runId).catch(this.#report);
	}

	/** Resolves when the run has finished, or after `waitMs` at the latest. */
	async finished(runId: string, waitMs: number): Promise<void> {
		const signal = AbortSignal.timeout(waitMs);
		const after = (await findRun(this.#parts.database.db, runId))?.last_seq ?? 0;
		try {
			for await (const _events of this.#parts.feed.follow({ runId, after }, signal));
		} catch (error) {
			if (!signal.aborted) throw error;
		}
	}

	/** For a cancel that another server took. */
	interrupt(runId: string): void {
		this.#worker.cancel(runId);
	}

	async drain(patience: Promise<unknown>): Promise<void> {
		await this.#queue?.pause();
		await this.#worker.drain(patience);
		this.#stopSweeping.abort();
		await this.#queue?.close();
	}

	async #work(runId: string): Promise<void> {
		const run = await this.#worker.work(runId);
		if (run) await this.#offerNextTurn(run.user_name, run.conversation_id);
	}

	async #offerNextTurn(user: string, conversationId: string): Promise<void> {
		await this.#queue?.offer(await readyRuns(this.#parts.database.db, { user, conversationId }));
	}

	/** Finds the runs that the queue lacks: after a restart, a lost offer, a drain, or a wait for budget. */
	async #keepSweeping(queue: RunQueue): Promise<void> {
		const { signal } = this.#stopSweeping;
		while (!signal.aborted) {
			try {
				await this.#worker.checkClaims();
				const ready = await readyRuns(this.#parts.database.db);
				const held = new Set(ready.length > 0 ? await queue.held() : []);
				await queue.offer(ready.filter((id) => !held.has(id)));
			} catch (error) {
				if (!signal.aborted) this.#report(error);
			}
			await sleep(SWEEP_MS, undefined, { ref: false });
		}
	}

	readonly #report = (error: unknown): void => {
		if (!isOutage(error)) this.#parts.log.error({ err: error }, "dispatch failed");
		else if (Date.now() - this.#outageLoggedAt > OUTAGE_LOG_MS) {
			this.#outageLoggedAt = Date.now();
			this.#parts.log.warn({ err: error }, "database unavailable");
		}
	};
}
