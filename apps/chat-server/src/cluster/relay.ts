import type { Feed } from "../runs/feed.js";
import type { Database, Range } from "../store/database.js";
import { readRanges } from "../store/read-events.js";

/** A longer range is left to its readers, who take it a page at a time. */
const MAX_RANGE = 100;

/** Brings what other servers stored to the readers on this one, with one query for all runs rather than one for each. */
export class Relay {
	readonly #database: Database;
	readonly #feed: Feed;
	readonly #wanted = new Map<string, Range>();
	#reading = false;

	constructor(database: Database, feed: Feed) {
		this.#database = database;
		this.#feed = feed;
	}

	hear(ranges: Range[]): void {
		for (const range of ranges.filter(({ run_id }) => this.#feed.hasReaders(run_id))) {
			const after = this.#wanted.get(range.run_id)?.after ?? range.after;
			this.#wanted.set(range.run_id, { ...range, after });
		}
		if (!this.#reading) void this.#keepReading();
	}

	async #keepReading(): Promise<void> {
		this.#reading = true;
		while (this.#wanted.size > 0) {
			const ranges = [...this.#wanted.values()];
			this.#wanted.clear();
			const short = ranges.filter(({ after, last }) => last - after <= MAX_RANGE);
			const missed = new Set(ranges.map(({ run_id }) => run_id));
			// Readers wait out an outage themselves, once they are woken.
			for (const event of await readRanges(this.#database, short).catch(() => [])) {
				this.#feed.publish(event.run_id, [event]);
				missed.delete(event.run_id);
			}
			this.#feed.wake(missed);
		}
		this.#reading = false;
	}
}
