interface Alarm {
	atMs: number;
	ring: () => void;
	timer?: NodeJS.Timeout;
}

/** The time that counts against `maxSeconds`. It stands still while the run waits for nothing but a person. */
export class Clock {
	#beforeMs: number;
	#since: number | undefined = performance.now();
	readonly #alarms = new Set<Alarm>();

	constructor(elapsedMs: number) {
		this.#beforeMs = elapsedMs;
	}

	get elapsedMs(): number {
		return this.#beforeMs + (this.#since === undefined ? 0 : performance.now() - this.#since);
	}

	get isPaused(): boolean {
		return this.#since === undefined;
	}

	/** Rings at once if the time has passed. Gives a function that takes the alarm off. */
	setAlarm(atMs: number, ring: () => void): () => void {
		const alarm: Alarm = { atMs, ring };
		if (atMs <= this.elapsedMs) ring();
		else {
			this.#alarms.add(alarm);
			if (!this.isPaused) this.#wind(alarm);
		}
		return () => {
			clearTimeout(alarm.timer);
			this.#alarms.delete(alarm);
		};
	}

	pause(): void {
		this.#beforeMs = this.elapsedMs;
		this.#since = undefined;
		for (const { timer } of this.#alarms) clearTimeout(timer);
	}

	resume(): void {
		if (!this.isPaused) return;
		this.#since = performance.now();
		for (const alarm of this.#alarms) this.#wind(alarm);
	}

	#wind(alarm: Alarm): void {
		alarm.timer = setTimeout(alarm.ring, Math.max(0, alarm.atMs - this.elapsedMs));
	}
}
