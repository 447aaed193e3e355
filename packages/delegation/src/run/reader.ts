import type { RunEvent } from "@fanmeter/events";
import Queue from "yocto-queue";

type Next = IteratorResult<RunEvent, undefined>;

/** Keeps events until they are read. It is written out because an async generator costs more than making the event. */
export class Reader implements AsyncIterableIterator<RunEvent> {
	readonly #unread = new Queue<RunEvent>();
	readonly #waiting = new Queue<(next: Next) => void>();
	#hasEnded = false;

	push(event: RunEvent): void {
		if (this.#hasEnded) return;
		const wake = this.#waiting.dequeue();
		if (wake) wake({ done: false, value: event });
		else this.#unread.enqueue(event);
	}

	end(): void {
		this.#hasEnded = true;
		for (const wake of this.#waiting.drain()) wake({ done: true, value: undefined });
	}

	next(): Promise<Next> {
		const value = this.#unread.dequeue();
		if (value) return Promise.resolve({ done: false, value });
		if (this.#hasEnded) return Promise.resolve({ done: true, value });
		return new Promise((wake) => this.#waiting.enqueue(wake));
	}

	return(): Promise<Next> {
		this.#unread.clear();
		this.end();
		return this.next();
	}

	[Symbol.asyncIterator](): this {
		return this;
	}
}
