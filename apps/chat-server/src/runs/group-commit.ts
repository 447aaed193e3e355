import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import type { Metrics } from "../observe/metrics.js";
import type { Append } from "../store/append-events.js";
import { isOutage } from "../store/database.js";
import { untilReachable } from "../store/retry.js";
import type { Writes } from "../store/writes.js";

// The busier the server, the longer it lets the next group gather, and the more text is joined. A lone run never waits.
const GATHER_MS_PER_RUN = 2;
const MAX_GATHER_MS = 40;

interface Waiting {
	take(): Append;
	resolve(stored: Append | undefined): void;
	reject(error: unknown): void;
}

type Taken = Waiting & { append: Append };

/** Every run's appends share one transaction at a time, so the number of disk syncs does not grow with the load. */
export class GroupCommit {
	readonly #write: Pick<Writes, "storeAppends">;
	readonly #metrics: Metrics;
	readonly #stopped: AbortSignal;
	#waiting: Waiting[] = [];
	#flushing = false;

	constructor(write: Pick<Writes, "storeAppends">, metrics: Metrics, stopped: AbortSignal) {
		this.#write = write;
		this.#metrics = metrics;
		this.#stopped = stopped;
	}

	/** Calls `take` as the commit begins. Gives what it took once that is on disk, or nothing if the run is another's. */
	store(take: () => Append): Promise<Append | undefined> {
		return new Promise((resolve, reject) => {
			this.#waiting.push({ take, resolve, reject });
			if (!this.#flushing) void this.#flush();
		});
	}

	async #flush(): Promise<void> {
		this.#flushing = true;
		while (this.#waiting.length > 0) {
			await nextTurn();
			const group = this.#waiting.splice(0).map((waiting) => ({ ...waiting, append: waiting.take() }));
			const gather = Math.min((group.length - 1) * GATHER_MS_PER_RUN, MAX_GATHER_MS);
			await Promise.all([this.#commit(group), gather > 0 && sleep(gather)]);
		}
		this.#flushing = false;
	}

	async #commit(group: Taken[]): Promise<void> {
		const appends = group.map(({ append }) => append);
		const stopTimer = this.#metrics.commits.startTimer();
		try {
			const stored = await untilReachable(() => this.#write.storeAppends(appends), this.#stopped);
			stopTimer();
			for (const [index, { append, resolve }] of group.entries()) resolve(stored[index] ? append : undefined);
		} catch (error) {
			const oneMayBeAtFault = group.length > 1 && !isOutage(error) && !this.#stopped.aborted;
			if (oneMayBeAtFault) for (const one of group) await this.#commit([one]);
			else for (const { reject } of group) reject(error);
		}
	}
}
