import { addUsage, type EventOf, NO_USAGE, promptTokens, type RunEvent, type Usage } from "@fanmeter/events";
import type { Amount } from "../calls/budget.js";
import type { RunResult } from "../setup/options.js";

type RequestEnd = EventOf<"request.finished" | "request.aborted">;

/** The run's totals. Live events and those of an earlier journal count alike, so limits hold across a resume. */
export class Tally {
	seq = 0;
	agents = 0;
	requests = 0;
	usage: Usage = NO_USAGE;
	/** NaN once a request has had no price. */
	costUsd = 0;
	exact = true;
	/** What was billed, plus the most that may have been billed without our seeing it. */
	readonly committed: Amount = { usd: 0, tokens: 0 };
	readonly warnings: RunResult["warnings"] = [];

	add(event: RunEvent): void {
		this.seq = event.seq;
		if (event.type === "agent.spawned") this.agents++;
		else if (event.type === "request.started") this.requests++;
		else if (event.type === "request.finished" || event.type === "request.aborted") this.#charge(event);
		else if (event.type === "warning") this.warnings.push({ code: event.code, message: event.message });
	}

	#charge(event: RequestEnd): void {
		const { record, held_usd = 0, held_tokens = 0 } = event;
		const usage = record?.usage ?? NO_USAGE;
		this.usage = addUsage(this.usage, usage);
		this.costUsd += costOf(event);
		this.exact &&= held_tokens === 0 && (record?.exact ?? true);
		this.committed.usd += (record?.cost_usd ?? 0) + held_usd;
		this.committed.tokens += promptTokens(usage) + usage.output_tokens + held_tokens;
	}
}

/** NaN for a request with no price, which makes every sum that holds it unknown too. */
export function costOf({ record }: Pick<RequestEnd, "record">): number {
	return record ? (record.cost_usd ?? Number.NaN) : 0;
}

export function knownOrNull(usd: number): number | null {
	return Number.isNaN(usd) ? null : usd;
}
