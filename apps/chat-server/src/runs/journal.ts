import type { RunEvent } from "@fanmeter/events";
import type { Metrics } from "../observe/metrics.js";
import { summaryOf } from "../store/append-events.js";
import { type RunRow, type RunSummary, toJson } from "../store/tables.js";
import type { Feed } from "./feed.js";
import type { GroupCommit } from "./group-commit.js";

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
	readonly summary: RunSummary;

	constructor(run: RunRow, earlier: RunEvent[], parts: JournalParts) {
		this.#run = run;
		this.#parts = parts;
		this.summary = summaryOf(run);
		for (const event of earlier) this.#trackRequest(event);
	}

	async append(events: RunEvent[]): Promise<void> {
		for (const event of events) this.#add(event);
		const rows = events.map((event) => ({ seq: event.seq, type: event.type, data: toJson(event) }));
		const { commits, feed, metrics } = this.#parts;
		if (!(await commits.store({ run: this.#run, events: rows, summary: this.summary }))) throw new FencedError();
		metrics.countStored(events);
		feed.publish(this.#run.id, rows);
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
