import { addUsage, type EventOf, NO_USAGE, promptTokens, type RunEvent, type Usage } from "@fanmeter/events";
import type { Amount } from "../calls/quote.js";

export type RequestEnd = Pick<EventOf<"request.aborted">, "record" | "held_usd" | "held_tokens">;

/** The run's totals. Live events and those of an earlier journal count alike, so limits hold across a resume. */
export class Tally {
	seq = 0;
	/** The root and those that were delegated to. */
	agents = 0;
	compactions = 0;
	requests = 0;
	usage: Usage = NO_USAGE;
	/** NaN once a request has had no price. */
	costUsd = 0;
	exact = true;
	/** What was billed, plus the most that may have been billed without our seeing it. */
	readonly committed: Amount = { usd: 0, tokens: 0 };
	readonly warnings: EventOf<"warning">[] = [];

	add(event: RunEvent): void {
		this.seq = event.seq;
		if (event.type === "agent.spawned") this[event.origin === "upkeep" ? "compactions" : "agents"]++;
		else if (event.type === "request.started") this.requests++;
		else if (event.type === "request.finished" || event.type === "request.aborted") this.#charge(event);
		else if (event.type === "warning") this.warnings.push(event);
	}

	#charge(event: RequestEnd): void {
		const { record, held_tokens = 0 } = event;
		this.usage = addUsage(this.usage, record?.usage ?? NO_USAGE);
		this.costUsd += billedUsd(event);
		this.exact &&= held_tokens === 0 && (record?.exact ?? true);
		commit(this.committed, event);
	}
}

/** Adds what a request counts against a budget. */
export function commit(total: Amount, { record, held_usd = 0, held_tokens = 0 }: RequestEnd): void {
	total.usd += (record?.cost_usd ?? 0) + held_usd;
	total.tokens += (record ? promptTokens(record.usage) + record.usage.output_tokens : 0) + held_tokens;
}

/** NaN for a request with no price, which makes every sum that holds it unknown too. */
export function billedUsd({ record }: RequestEnd): number {
	return record ? (record.cost_usd ?? Number.NaN) : 0;
}

export function knownOrNull(usd: number): number | null {
	return Number.isNaN(usd) ? null : usd;
}
