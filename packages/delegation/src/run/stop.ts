import type { FinalStatus } from "@fanmeter/events";

/** Why work ended without an answer. */
export interface Halt {
	status: Exclude<FinalStatus, "completed" | "unknown">;
	error: string;
	/** The limit that was reached, by its option name, or the kind of failure. */
	code?: string;
}

/** The signal of a run, or of a part of it. It is not an AbortSignal, whose listeners take time in proportion to their number. */
export class Stop {
	reason: Halt | undefined;
	readonly #listeners = new Set<(reason: Halt) => void>();

	trigger(reason: Halt): void {
		if (this.reason) return;
		this.reason = reason;
		for (const listener of this.#listeners) listener(reason);
		this.#listeners.clear();
	}

	/** Gives a function that removes the listener. */
	listen(listener: (reason: Halt) => void): () => void {
		if (this.reason) listener(this.reason);
		else this.#listeners.add(listener);
		return () => this.#listeners.delete(listener);
	}

	/** Rejects as soon as the run stops, whether or not the work takes notice. After a stop, the work is not begun. */
	race<Value>(work: () => Promise<Value>): Promise<Value> {
		return new Promise<Value>((resolve, reject) => {
			const forget = this.listen(({ error }) => reject(new DOMException(error, "AbortError")));
			if (!this.reason) work().then(resolve, reject).then(forget);
		});
	}

	/** Ends early when the run stops. */
	sleep(ms: number): Promise<void> {
		return new Promise((resolve) => {
			const timer = setTimeout(() => {
				forget();
				resolve();
			}, ms);
			const forget = this.listen(() => {
				clearTimeout(timer);
				resolve();
			});
		});
	}
}
