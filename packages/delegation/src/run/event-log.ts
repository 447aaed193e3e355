import { EventEmitter, on } from "node:events";
import type { RunEvent } from "@fanmeter/events";
import { messageOf } from "../setup/error.js";
import type { Journal } from "../setup/options.js";
import { deferred } from "./deferred.js";

interface Batch {
	events: RunEvent[];
	stored: Promise<void>;
	done: () => void;
}

/** Passes events to the journal in batches, one batch at a time, and then to the reader. */
export class EventLog {
	/** Set once nothing more may be written. */
	failure: { cause: unknown; message: string } | undefined;
	readonly #journal: Journal | undefined;
	readonly #onFailure: (message: string) => void;
	readonly #emitter = new EventEmitter();
	#writing: Batch | undefined;
	#next: Batch | undefined;

	constructor(journal: Journal | undefined, onFailure: (message: string) => void) {
		this.#journal = journal;
		this.#onFailure = onFailure;
	}

	/** Keeps every event from now on, until it is read. */
	reader(): AsyncGenerator<RunEvent> {
		const batches = on(this.#emitter, "batch", { close: ["end"] });
		return (async function* () {
			for await (const [events] of batches) yield* events as RunEvent[];
		})();
	}

	add(event: RunEvent): void {
		if (this.failure) return;
		if (!this.#next) {
			this.#next = newBatch();
			if (!this.#writing) queueMicrotask(() => this.#drain());
		}
		this.#next.events.push(event);
	}

	/** Resolves when all that was added is in the journal, or never will be. */
	stored(): Promise<void> | undefined {
		return (this.#next ?? this.#writing)?.stored;
	}

	fail(cause: unknown): void {
		if (this.failure) return;
		this.failure = { cause, message: `The journal took no more events: ${messageOf(cause)}` };
		this.#onFailure(this.failure.message);
		this.#writing?.done();
		this.#next?.done();
		this.#next = undefined;
	}

	end(): void {
		this.#emitter.emit("end");
	}

	async #drain(): Promise<void> {
		while (this.#next) {
			const batch = this.#next;
			[this.#writing, this.#next] = [batch, undefined];
			try {
				if (this.#journal) await this.#journal.append([...batch.events]);
				this.#emitter.emit("batch", batch.events);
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
