import { type EventOf, type RunEvent, TreeFold } from "@fanmeter/events";
import type { Metrics } from "../observe/metrics.js";
import type { Append } from "../store/append-events.js";
import { type RunRow, toStored } from "../store/tables.js";
import type { Feed } from "./feed.js";
import type { GroupCommit } from "./group-commit.js";
import { type Judge, summarise } from "./summary.js";

export class FencedError extends Error {
	override readonly name = "FencedError";
}

export interface JournalParts {
	commits: GroupCommit;
	feed: Feed;
	metrics: Metrics;
}

const isText = ({ type }: RunEvent): boolean => type === "text.delta";

/**
 * One claim's writer for one run. It joins the text that each request streams between two commits into one event, so
 * it numbers the events itself. It keeps the run's summary in step with them, and shows them once stored.
 */
export class Journal {
	readonly #claim: Append["run"];
	readonly #judge: Judge;
	readonly #parts: JournalParts;
	readonly #fold = new TreeFold();
	/** The seq at which each open request started, oldest first. */
	readonly #openRequests = new Map<string, number>();
	readonly #waitingText = new Map<string, EventOf<"text.delta">>();
	#waiting: RunEvent[] = [];
	#seq: number;
	/** The newest of this run's commits. Each follows the one before, and fails if that did. */
	#stored: Promise<void> = Promise.resolve();
	#hasFailed = false;

	constructor(run: Pick<RunRow, "id" | "epoch" | "last_seq">, earlier: RunEvent[], judge: Judge, parts: JournalParts) {
		this.#claim = { id: run.id, epoch: run.epoch };
		this.#seq = run.last_seq;
		this.#judge = judge;
		this.#parts = parts;
		for (const event of earlier) this.#track(event);
	}

	/**
	 * Resolves once the events are stored, but at once for mere text: the engine does nothing on the strength of that,
	 * and its next chunks can then join the same commit. A commit that fails then rejects the next append.
	 */
	async append(events: RunEvent[]): Promise<void> {
		if (this.#waiting.length === 0) {
			this.#stored = this.#stored.then(() => this.#commit());
			this.#stored.catch(() => (this.#hasFailed = true));
		}
		for (const event of events) this.#add(event);
		if (events.every(isText) && !this.#hasFailed) return;
		await this.#stored;
		this.#parts.metrics.countOutcomes(events);
	}

	#add(given: RunEvent): void {
		if (given.type === "text.delta") {
			const waiting = this.#waitingText.get(given.request_id);
			if (waiting) {
				waiting.text += given.text;
				return;
			}
		}
		const event = { ...given, seq: ++this.#seq };
		if (event.type === "text.delta") this.#waitingText.set(event.request_id, event);
		this.#waiting.push(event);
	}

	async #commit(): Promise<void> {
		const stored = await this.#parts.commits.store(() => this.#take());
		if (!stored) throw new FencedError();
		this.#parts.metrics.events.inc(stored.events.length);
		this.#parts.feed.publish(this.#claim.id, stored.events);
	}

	#take(): Append {
		const taken = this.#waiting;
		this.#waiting = [];
		this.#waitingText.clear();
		for (const event of taken) this.#track(event);
		const events = taken.map(toStored);
		if (taken.every(isText)) return { run: this.#claim, events };
		const settled = this.#openRequests.values().next().value ?? this.#seq;
		return { run: this.#claim, events, summary: summarise(this.#fold.tree(), settled, this.#judge) };
	}

	#track(event: RunEvent): void {
		this.#fold.add(event);
		if (event.type === "request.started") this.#openRequests.set(event.request_id, event.seq);
		else if ("record" in event) this.#openRequests.delete(event.request_id);
	}
}
