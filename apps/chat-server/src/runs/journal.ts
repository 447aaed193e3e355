import type { RunEvent } from "@fanmeter/events";
import type { Metrics } from "../observe/metrics.js";
import { type Append, summaryOf } from "../store/append-events.js";
import { type RunRow, type RunSummary, type StoredEvent, toJson } from "../store/tables.js";
import type { Feed } from "./feed.js";
import type { GroupCommit } from "./group-commit.js";

/** Past this many, text too waits for the database. */
const MAX_WAITING_EVENTS = 256;

export class FencedError extends Error {
	override readonly name = "FencedError";
}

export interface JournalParts {
	commits: GroupCommit;
	feed: Feed;
	metrics: Metrics;
}

/** One claim's writer for one run. It keeps the run's summary in step with the events, and shows them once stored. */
export class Journal {
	readonly #run: RunRow;
	readonly #parts: JournalParts;
	/** The seq at which each open request started, oldest first. */
	readonly #openRequests = new Map<string, number>();
	#waiting: StoredEvent[] = [];
	/** The newest of this run's commits. Each follows the one before, and fails if that did. */
	#stored: Promise<void> = Promise.resolve();
	readonly summary: RunSummary;

	constructor(run: RunRow, earlier: RunEvent[], parts: JournalParts) {
		this.#run = run;
		this.#parts = parts;
		this.summary = summaryOf(run);
		for (const event of earlier) this.#trackRequest(event);
	}

	/**
	 * Resolves once the events are stored, but at once for mere text: the engine does nothing on the strength of that,
	 * and its next chunks can then join the same commit. A commit that fails then rejects a later append.
	 */
	async append(events: RunEvent[]): Promise<void> {
		if (this.#waiting.length === 0) {
			this.#stored = this.#stored.then(() => this.#commit());
			this.#stored.catch(() => {});
		}
		for (const event of events) {
			this.#add(event);
			this.#waiting.push({ seq: event.seq, type: event.type, data: toJson(event) });
		}
		const onlyText = events.every(({ type }) => type === "text.delta");
		if (onlyText && this.#waiting.length <= MAX_WAITING_EVENTS) return;
		await this.#stored;
		this.#parts.metrics.countOutcomes(events);
	}

	async #commit(): Promise<void> {
		const take = (): Append => ({ run: this.#run, events: this.#waiting.splice(0), summary: { ...this.summary } });
		const stored = await this.#parts.commits.store(take);
		if (!stored) throw new FencedError();
		this.#parts.metrics.events.inc(stored.events.length);
		this.#parts.feed.publish(this.#run.id, stored.events);
	}

	#add(event: RunEvent): void {
		const { summary } = this;
		this.#trackRequest(event);
		summary.settled_seq = this.#openRequests.values().next().value ?? event.seq;
		if (event.type === "agent.spawned") summary.agents += 1;
		if ("record" in event) {
			const { record, held_tokens = 0 } = event;
			summary.cost_usd += record?.cost_usd ?? 0;
			if (record && record.cost_usd === undefined) summary.unpriced_requests += 1;
			if (record?.exact === false || held_tokens > 0) summary.inexact_requests += 1;
		}
		if (event.type === "run.finished") {
			summary.status = event.status === "unknown" ? "failed" : event.status;
			summary.finished_at = event.time ?? Date.now();
			summary.reply = toJson(event.reply);
			summary.error = event.error === undefined ? null : toJson(event.error);
		}
	}

	#trackRequest(event: RunEvent): void {
		if (event.type === "request.started") this.#openRequests.set(event.request_id, event.seq);
		else if ("record" in event) this.#openRequests.delete(event.request_id);
	}
}
