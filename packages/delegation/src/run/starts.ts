import Queue from "yocto-queue";

const AHEAD = 32;

/**
 * Keeps the children that have begun, and have yet to call their model, a little ahead of the slots. One that has not
 * begun takes far less memory, and has opened no files for its preload.
 */
export class Starts {
	#free: number;
	readonly #waiting = new Queue<() => void>();

	constructor(slots: number) {
		this.#free = slots + AHEAD;
	}

	/** Gives something to wait for, unless there is a place at once. */
	take(): Promise<void> | undefined {
		if (this.#free === 0) return new Promise((go) => this.#waiting.enqueue(go));
		this.#free--;
		return undefined;
	}

	release(): void {
		const next = this.#waiting.dequeue();
		if (next) next();
		else this.#free++;
	}
}
