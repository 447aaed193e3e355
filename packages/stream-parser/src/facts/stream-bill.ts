import {
	addStated,
	addUsage,
	NO_USAGE,
	promptTokens,
	type RequestRecord,
	type StatedTotal,
	statedPromptTokens,
	type Usage,
} from "@fanmeter/events";
import { MAIN, type TurnResult } from "./fact.js";

/** Adds up what the `result` lines of one session's stream say that it was billed. */
export class StreamBill {
	/** The main thread's share. */
	main: Usage = NO_USAGE;
	readonly #results = new Set<string | null>();
	readonly #requests = new Set<string>();
	#banked: StatedTotal[] = [];
	#running: StatedTotal[] = [];
	#mainModel = "unknown";
	#promptSinceResult = 0;

	/** Null before the first result. */
	get totals(): StatedTotal[] | null {
		return this.#results.size === 0 ? null : addTotals([...this.#banked, ...this.#running]);
	}

	addRequest(record: RequestRecord): void {
		if (record.agent_id !== MAIN || this.#requests.has(record.request_id)) return;
		this.#requests.add(record.request_id);
		this.#mainModel = record.model;
		this.#promptSinceResult += promptTokens(record.usage);
	}

	addResult(result: TurnResult): void {
		if (result.id !== null && this.#results.has(result.id)) return;
		this.#results.add(result.id);
		this.main = addUsage(this.main, result.main);
		if (result.sinceLast) this.#banked = addTotals([...this.#banked, ...result.sinceLast]);
		else if (result.cumulative) this.#advance(result.cumulative);
		else this.#running = [totalOf(this.#mainModel, this.main, result.costUsd)];
		this.#promptSinceResult = 0;
	}

	/** Older releases count from zero on a resume. That shows as growth smaller than the requests in between. */
	#advance(cumulative: StatedTotal[]): void {
		const growth = statedPrompt(cumulative) - statedPrompt(this.#running);
		// `--output-format json` shows no requests. There it shows as a total smaller than the main thread's turns together.
		const short = this.#requests.size === 0 && statedPrompt([...this.#banked, ...cumulative]) < promptTokens(this.main);
		if (short || growth < this.#promptSinceResult) this.#banked = addTotals([...this.#banked, ...this.#running]);
		this.#running = cumulative;
	}
}

function statedPrompt(totals: StatedTotal[]): number {
	return totals.reduce((sum, total) => sum + statedPromptTokens(total), 0);
}

function totalOf(model: string, usage: Usage, costUsd: number | null): StatedTotal {
	const { cache_write_5m_tokens: minutes, ...counts } = usage;
	return { model, ...counts, cache_write_tokens: minutes + usage.cache_write_1h_tokens, cost_usd: costUsd };
}

export function addTotals(totals: StatedTotal[]): StatedTotal[] {
	const byModel = new Map<string, StatedTotal>();
	for (const total of totals) {
		const sum = byModel.get(total.model);
		byModel.set(total.model, sum ? addStated(sum, total) : total);
	}
	return [...byModel.values()];
}
