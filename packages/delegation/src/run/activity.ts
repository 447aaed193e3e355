import type { PendingApproval } from "../setup/options.js";
import type { Clock } from "./clock.js";

/** Knows whether anything in a run is at work, and so when the whole tree is waiting for approvals. */
export class Activity {
	readonly pending = new Set<PendingApproval>();
	readonly #putOff = new Set<PendingApproval>();
	readonly #clock: Clock;
	readonly #onPause: () => void;
	readonly #onAllPutOff: () => void;
	#busy = 0;

	constructor(clock: Clock, on: { pause: () => void; allPutOff: () => void }) {
		this.#clock = clock;
		this.#onPause = on.pause;
		this.#onAllPutOff = on.allPutOff;
	}

	/** For work that ends by itself: a model call with its waits, or a tool call. */
	begin(): void {
		this.#busy++;
		this.#clock.resume();
	}

	end(): void {
		this.#busy--;
		this.#lookSoon();
	}

	/** The tool call that asks is no longer at work, until it is answered. */
	ask(approval: PendingApproval): void {
		this.pending.add(approval);
		this.end();
	}

	putOff(approval: PendingApproval): void {
		if (this.pending.has(approval)) this.#putOff.add(approval);
		this.#lookSoon();
	}

	answered(approval: PendingApproval): void {
		this.pending.delete(approval);
		this.#putOff.delete(approval);
		this.begin();
	}

	/** Not at once, since the end of one piece of work often begins another. */
	#lookSoon(): void {
		if (this.#isWaiting) setImmediate(() => this.#look());
	}

	#look(): void {
		if (!this.#isWaiting) return;
		if (!this.#clock.isPaused) {
			this.#clock.pause();
			this.#onPause();
		}
		if (this.#putOff.size === this.pending.size) this.#onAllPutOff();
	}

	get #isWaiting(): boolean {
		return this.#busy === 0 && this.pending.size > 0;
	}
}
