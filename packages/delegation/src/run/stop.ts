import type { FinalStatus } from "@fanmeter/events";

/** Why work ended without an answer. */
export interface Halt {
	status: Exclude<FinalStatus, "completed" | "unknown">;
	error: string;
	/** The limit that was reached, by its option name, or the kind of failure. */
	code?: string;
}

type Listener = (reason: Halt) => void;

/** The signal of a run, or of a part of it. It is not an AbortSignal, whose listeners take time in proportion to their number. */
export class Stop {
	reason: Halt | undefined;
	/** Each agent has a stop, and most have one listener at a time, for which a set is not worth making. */
	#first: Listener | undefined = undefined;
	#others: Set<Listener> | undefined = undefined;

	trigger(reason: Halt): void {
		if (this.reason) return;
		this.reason = reason;
		this.#first?.(reason);
		for (const listener of this.#others ?? []) listener(reason);
		this.#first = this.#others = undefined;
	}

	/** Gives a function that removes the listener. */
	listen(listener: Listener): () => void {
		if (this.reason) listener(this.reason);
		else if (this.#first || this.#others) this.#others = (this.#others ?? new Set<Listener>()).add(listener);
		else this.#first = listener;
		return () => {
			if (this.#first === listener) this.#first = undefined;
			else this.#others?.delete(listener);
		};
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
