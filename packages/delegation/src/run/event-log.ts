import type { RunEvent } from "@fanmeter/events";
import { describeError } from "../setup/error.js";
import type { Journal } from "../setup/options.js";
import { deferred } from "./deferred.js";
import { Reader } from "./reader.js";

interface Batch {
	events: RunEvent[];
	stored: Promise<void>;
	done: () => void;
}

/** Passes events to the journal in batches, one batch at a time, and then to the reader. */
export class EventLog {
	/** Set once nothing more may be written. */
	failure: { cause: unknown; message: string; code: string } | undefined;
	readonly reader = new Reader();
	readonly #journal: Journal | undefined;
	readonly #onFailure: (message: string, code: string) => void;
	#isClosed = false;
	#writing: Batch | undefined;
	#next: Batch | undefined;

	constructor(journal: Journal | undefined, onFailure: (message: string, code: string) => void) {
		this.#journal = journal;
		this.#onFailure = onFailure;
	}

	add(event: RunEvent): void {
		if (this.failure || this.#isClosed) return;
		if (this.#journal) this.#batchFor(this.#journal).events.push(event);
		else this.reader.push(event);
	}

	/** Resolves when all that was added is in the journal, or never will be. */
	stored(): Promise<void> | undefined {
		return (this.#next ?? this.#writing)?.stored;
	}

	/** For a run that has finished already. */
	close(): void {
		this.#isClosed = true;
		this.reader.end();
	}

	fail(cause: unknown, code: "journal_failed" | "suspended" | "awaiting_approval" = "journal_failed"): void {
		if (this.failure || this.#isClosed) return;
		const message = `${code === "awaiting_approval" ? "" : "The journal took no more events: "}${describeError(cause)}`;
		this.failure = { cause, message, code };
		this.#onFailure(message, code);
		this.#writing?.done();
		this.#next?.done();
		this.#next = undefined;
	}

	#batchFor(journal: Journal): Batch {
		if (!this.#next && !this.#writing) queueMicrotask(() => this.#drain(journal));
		this.#next ??= newBatch();
		return this.#next;
	}

	async #drain(journal: Journal): Promise<void> {
		while (this.#next) {
			const batch = this.#next;
			[this.#writing, this.#next] = [batch, undefined];
			try {
				await journal.append([...batch.events]);
				for (const event of batch.events) this.reader.push(event);
			} catch (error) {
				this.fail(error);
			}
			batch.done();
		}
		this.#writing = undefined;
	}
}

function newBatch(): Batch {
	const { promise, resolve } = deferred();
	return { events: [], stored: promise, done: resolve };
}
