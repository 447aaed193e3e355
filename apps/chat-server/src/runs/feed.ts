import { setImmediate as nextTurn } from "node:timers/promises";
import type { Queries } from "../store/database.js";
import { type Position, readEvents } from "../store/read-events.js";
import { untilReachable } from "../store/retry.js";
import { findRun } from "../store/runs.js";
import type { StoredEvent } from "../store/tables.js";

// A wake-up from another server can be lost, so a reader that hears nothing looks for itself.
const POLL_MS = 5000;
const INBOX_CHARS = 64 * 1024;

/** How many events of text a run's readers may be shown beyond its last stored event. */
export const MOST_AHEAD = 32;

/** Delivers events to readers. The journal is the truth, though text that it has yet to store is shown already. */
export class Feed {
	readonly #db: Queries;
	readonly #readers = new Map<string, Set<Inbox>>();
	/** The newest text of the runs at work here, for a reader that comes to the journal's end. */
	readonly #ahead = new Map<string, StoredEvent[]>();

	constructor(db: Queries) {
		this.#db = db;
	}

	publish(runId: string, events: StoredEvent[]): void {
		for (const inbox of this.#readers.get(runId) ?? []) inbox.put(events);
	}

	/** For text that is not stored yet. */
	publishAhead(runId: string, events: StoredEvent[]): void {
		this.#ahead.set(runId, [...(this.#ahead.get(runId) ?? []), ...events].slice(-MOST_AHEAD));
		this.publish(runId, events);
	}

	/** For when this server stops working on a run. */
	forgetAhead(runId: string): void {
		this.#ahead.delete(runId);
	}

	hasReaders(runId: string): boolean {
		return this.#readers.has(runId);
	}

	/** Has the readers of these runs, or of all runs, look in the journal. */
	wake(runIds: Iterable<string> = this.#readers.keys()): void {
		for (const id of runIds) for (const inbox of this.#readers.get(id) ?? []) inbox.markBehind();
	}

	/** Each event after the position, once and in order, until the run finishes or is deleted. Throws when `signal` aborts. */
	async *follow(start: Position, signal: AbortSignal): AsyncGenerator<StoredEvent[]> {
		const position = { ...start };
		const inbox = new Inbox();
		const readers = this.#readers.get(start.runId) ?? new Set();
		this.#readers.set(start.runId, readers.add(inbox));
		const poll = setInterval(() => inbox.markBehind(), POLL_MS);
		const onAbort = (): void => inbox.markBehind();
		signal.addEventListener("abort", onAbort);
		try {
			while (true) {
				let events = following(await inbox.take(), position);
				signal.throwIfAborted();
				if (events.length === 0) {
					events = following(this.#ahead.get(start.runId) ?? [], position);
					// The journal may hold more after them.
					if (events.length > 0) inbox.markBehind();
				}
				if (events.length === 0) {
					const page = await untilReachable(() => this.#read(position), signal);
					if (page.state === "over") return;
					if (page.state === "more" || (page.events.length > 0 && this.#ahead.has(start.runId))) inbox.markBehind();
					events = page.events;
					// SQLite answers without yielding, so a long replay would otherwise hold up everything else.
					await nextTurn();
				} else poll.refresh();
				const last = events.at(-1);
				if (!last) continue;
				position.after = last.seq;
				yield events;
				if (last.type === "run.finished") return;
			}
		} finally {
			clearInterval(poll);
			signal.removeEventListener("abort", onAbort);
			readers.delete(inbox);
			if (readers.size === 0) this.#readers.delete(start.runId);
		}
	}

	async #read(position: Position): Promise<{ events: StoredEvent[]; state: "more" | "caught-up" | "over" }> {
		// The run first: every event that it counts is then sure to be there.
		const run = await findRun(this.#db, position.runId);
		if (!run) return { events: [], state: "over" };
		if (run.last_seq <= position.after) return { events: [], state: run.finished_at === null ? "caught-up" : "over" };
		const events = await readEvents(this.#db, position);
		return { events, state: (events.at(-1)?.seq ?? Infinity) < run.last_seq ? "more" : "caught-up" };
	}
}

/** Those that follow the position without a gap. */
function following(events: StoredEvent[], { after }: Position): StoredEvent[] {
	return events.filter(({ seq }) => seq > after).filter(({ seq }, index) => seq === after + 1 + index);
}

/** What came while a reader was busy. Past a small size it is dropped, and the reader goes back to the journal. */
class Inbox {
	#events: StoredEvent[] = [];
	#chars = 0;
	#behind = true;
	#wake: (() => void) | undefined;

	put(events: StoredEvent[]): void {
		if (this.#behind) return;
		for (const event of events) this.#chars += event.data.length;
		this.#events = this.#events.concat(events);
		if (this.#chars > INBOX_CHARS) this.markBehind();
		this.#wake?.();
	}

	markBehind(): void {
		this.#behind = true;
		this.#events = [];
		this.#wake?.();
	}

	/** Gives no events when the reader must look in the journal. */
	async take(): Promise<StoredEvent[]> {
		if (!this.#behind && this.#events.length === 0) await new Promise<void>((resolve) => (this.#wake = resolve));
		this.#behind = false;
		this.#chars = 0;
		return this.#events.splice(0);
	}
}
