export interface Watched {
	/** Grows with every sign of life. */
	readonly progress: number;
	/** Told, at each look, for how long it has shown none. */
	onSilence(ms: number): void;
}

const LOOK_EVERY_MS = 100;

/**
 * Watches all of a run's calls with one timer, which costs far less than resetting one for every chunk. It counts looks,
 * not the time between them, so a process that was blocked does not take that for the model's silence.
 */
export class Watchdog {
	readonly #calls = new Map<Watched, { progress: number; looks: number }>();
	#timer: NodeJS.Timeout | undefined;

	watch(call: Watched): void {
		this.#calls.set(call, { progress: -1, looks: 0 });
		this.#timer ??= setInterval(() => this.#look(), LOOK_EVERY_MS);
	}

	forget(call: Watched): void {
		this.#calls.delete(call);
	}

	rest(): void {
		clearInterval(this.#timer);
		this.#timer = undefined;
	}

	#look(): void {
		if (this.#calls.size === 0) this.rest();
		for (const [call, seen] of this.#calls) {
			seen.looks = call.progress === seen.progress ? seen.looks + 1 : 0;
			seen.progress = call.progress;
			call.onSilence(seen.looks * LOOK_EVERY_MS);
		}
	}
}
