import { setTimeout as sleep } from "node:timers/promises";
import type { Accepted, Answer } from "../api.js";
import { isOutage } from "../store/database.js";
import { dueRuns } from "../store/line.js";
import type { Message } from "../store/messages.js";
import { findRun } from "../store/runs.js";
import { admit } from "./admission.js";
import type { RunQueue, WorkerOptions } from "./queue.js";
import { Turns } from "./turns.js";
import { Worker, type WorkerParts } from "./worker.js";

const SWEEP_MS = 1000;
/** Runs that are sent or end this close together are placed by one look at the line. */
const FILL_PAUSE_MS = 10;
const OUTAGE_LOG_MS = 10_000;

/** Takes messages, and sees that each becomes a finished run. The tables say what is to do, and the queue who does it. */
export class Dispatcher {
	readonly #parts: WorkerParts;
	readonly #worker: Worker;
	readonly #turns: Turns;
	readonly #stopSweeping = new AbortController();
	#queue: RunQueue | undefined;
	#filling: "no" | "yes" | "again" = "no";
	#outageLoggedAt = 0;

	constructor(parts: WorkerParts) {
		this.#parts = parts;
		this.#worker = new Worker(parts);
		this.#turns = new Turns(parts.store.db, parts.agent.budgetFor);
	}

	async start(openQueue: (options: WorkerOptions) => RunQueue | Promise<RunQueue>): Promise<void> {
		this.#queue = await openQueue({
			work: (runId) => this.#worker.work(runId),
			onRoom: this.#fill,
			concurrency: this.#parts.config.server.concurrent_runs,
			onError: this.#report,
		});
		void this.#keepSweeping(this.#queue);
	}

	/** Resolves once the message is on disk. Should the offer fail, the sweep makes it again. */
	async submit(message: Message): Promise<Accepted> {
		const accepted = await admit(message, this.#parts);
		void this.#fill();
		return accepted;
	}

	async answer(user: string, runId: string, answer: Answer): Promise<void> {
		await this.#parts.store.write.answerApproval(user, runId, answer);
		this.#worker.hear(runId, answer);
		this.#queue?.offer([runId]).catch(this.#report);
	}

	async cancel(runId: string): Promise<void> {
		const hasNoWorker = await this.#parts.store.write.requestCancel(runId);
		this.#worker.cancel(runId);
		// Winding it up calls no model, so it need not wait for a free worker.
		if (hasNoWorker) this.#worker.work(runId).then(this.#fill, this.#report);
	}

	/** A worker on another server finds it within a sweep. */
	async stopAgent(user: string, runId: string, agentId: string): Promise<void> {
		await this.#parts.store.write.requestAgentStop(user, runId, agentId);
		this.#worker.stopAgents(runId, [agentId]);
		this.#queue?.offer([runId]).catch(this.#report);
	}

	/** Resolves when the run has finished, or after `waitMs` at the latest. */
	async finished(runId: string, waitMs: number): Promise<void> {
		const signal = AbortSignal.timeout(waitMs);
		const after = (await findRun(this.#parts.store.db, runId))?.last_seq ?? 0;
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

	/** Gives the queue as many runs as it has room for. */
	readonly #fill = async (): Promise<void> => {
		const [queue, wasIdle] = [this.#queue, this.#filling === "no"];
		if (!queue || this.#stopSweeping.signal.aborted) return;
		this.#filling = "again";
		if (!wasIdle) return;
		while (this.#filling === "again") {
			this.#filling = "yes";
			await this.#offerNext(queue).catch(this.#report);
			await sleep(FILL_PAUSE_MS);
		}
		this.#filling = "no";
	};

	async #offerNext(queue: RunQueue): Promise<void> {
		const room = await queue.room();
		if (room > 0) await queue.offer(await this.#turns.next(room, new Set(await queue.held())));
	}

	/** Finds the runs that the queue lacks: after a restart, a lost offer, a drain, or a change on another server. */
	async #keepSweeping(queue: RunQueue): Promise<void> {
		const { signal } = this.#stopSweeping;
		while (!signal.aborted) {
			try {
				await this.#worker.checkClaims();
				const due = await dueRuns(this.#parts.store.db);
				const held = new Set(due.length > 0 ? await queue.held() : []);
				await queue.offer(due.filter((id) => !held.has(id)));
				void this.#fill();
			} catch (error) {
				this.#report(error);
			}
			await sleep(SWEEP_MS, undefined, { ref: false });
		}
	}

	readonly #report = (error: unknown): void => {
		if (this.#stopSweeping.signal.aborted) return;
		if (!isOutage(error)) this.#parts.log.error({ err: error }, "dispatch failed");
		else if (Date.now() - this.#outageLoggedAt > OUTAGE_LOG_MS) {
			this.#outageLoggedAt = Date.now();
			this.#parts.log.warn({ err: error }, "database unavailable");
		}
	};
}
