import type { RunResult } from "../setup/options.js";

/** Why work ended without an answer. */
export interface Halt {
	status: Exclude<RunResult["status"], "completed">;
	error: string;
}

/** The one signal of a run. It is not an AbortSignal, whose listeners take time in proportion to their number. */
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

	/** Aborts `controller` when the run stops. Rejects as soon as it is aborted, whether or not the work takes notice. */
	race<Value>(controller: AbortController, work: () => Promise<Value>): Promise<Value> {
		const { signal } = controller;
		let forget: () => void;
		return new Promise<Value>((resolve, reject) => {
			signal.addEventListener("abort", () => reject(signal.reason));
			forget = this.listen(({ error }) => controller.abort(new DOMException(error, "AbortError")));
			if (!signal.aborted) work().then(resolve, reject);
		}).finally(() => forget());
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
