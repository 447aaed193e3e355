import { type Pricer, promptUsd, type Rates } from "@fanmeter/metering";
import { type Step, writtenTokens } from "../replay/steps.js";

/** What a replay assumes of a compaction: the summary that is written, and how much is in context again after it. */
const SUMMARY_TOKENS = 5000;
const RESTORED_TOKENS = 20_000;
/** A resumed or forked thread's first prompt is more than its instructions and tools. */
const LARGEST_FLOOR_TOKENS = 50_000;

/** The part of a first prompt that a compaction keeps. `scale` is for a model that counts tokens another way. */
export function keptFloor(floor: number, scale = 1): number {
	return Math.min(floor, LARGEST_FLOOR_TOKENS * scale);
}

/** A request as a replay makes it. */
export interface PlannedRequest {
	/** The real request that it stands for or, if `added`, whose model and cache it uses. */
	step: Step;
	added: boolean;
	prompt: number;
	output: number;
	/** Null when it reads the request before it. Otherwise what it reads all the same. */
	cold: number | null;
}

interface RebillTerms {
	pricer: Pricer;
	/** The size past which the thread compacts, and its first prompt, which a compaction keeps. */
	limit: number;
	floor: number;
	/** How much stands above the floor after a compaction, where the history shows that. */
	restored?: number;
}

/** Bills one thread's requests, in order. */
export class Rebill {
	/** The compactions that it added, and what their summaries and first requests cost. */
	compactions = 0;
	compactionsUsd = 0;
	/** What the latest request read from the cache. */
	lastRead = 0;
	/** What added compactions have taken out of the context. */
	#dropped = 0;
	#previous: number;
	/** After an added request, the cache holds all of the prompt, whatever the real request before it left there. */
	#followsAdded = false;
	readonly #terms: RebillTerms;

	constructor(terms: RebillTerms, first: Step) {
		this.#terms = terms;
		this.#previous = first.previous;
	}

	/** How much more it costs than the real request that it stands for. */
	extraUsd(request: PlannedRequest): number {
		const { step, added } = request;
		const { limit, floor, restored = RESTORED_TOKENS } = this.#terms;
		if (step.prompt === 0) return 0;
		if (step.restarts && !added) this.#dropped = 0;
		const prompt = Math.max(0, request.prompt - this.#dropped);
		const real = added ? 0 : step.usd;
		const kept = keptFloor(floor) + restored;
		if (prompt <= limit || this.#previous <= kept) return this.#send(request, prompt) - real;

		const compacted = Math.min(limit, kept + Math.max(0, prompt - this.#previous));
		this.compactions++;
		this.#dropped = request.prompt - compacted;
		const summaryUsd = this.#send({ ...request, output: SUMMARY_TOKENS }, this.#previous);
		const usd = summaryUsd + this.#send({ ...request, cold: 0 }, compacted);
		this.compactionsUsd += usd;
		return usd - real;
	}

	/** True while an added compaction keeps the context smaller than it really was. */
	isShorter({ step, prompt }: PlannedRequest): boolean {
		return this.#dropped > 0 && prompt - this.#dropped < step.prompt;
	}

	/** How much of the request before it a hit leaves unread. */
	#unread({ step, added }: PlannedRequest): number {
		const { record, caching, cause, restarts, previous, readable } = step;
		if (this.#followsAdded) return 0;
		if (added) return caching === "marked" ? record.usage.input_tokens : 0;
		if (restarts) return 0;
		return cause ? Math.max(0, previous - readable) : previous - record.usage.cache_read_tokens;
	}

	#send(request: PlannedRequest, prompt: number): number {
		const { step, added, output, cold } = request;
		const { usage, model, time, speed, inference_geo } = step.record;
		const wanted = step.caching === "off" ? 0 : (cold ?? this.#previous - this.#unread(request));
		const read = Math.max(0, Math.min(prompt, wanted));
		const writes = step.caching === "marked" || writtenTokens(step.record) > 0;
		const fresh = writes ? Math.min(prompt - read, added ? 0 : usage.input_tokens) : prompt - read;
		this.#previous = prompt;
		this.#followsAdded = added;
		this.lastRead = read;
		const query = { model, time, speed, inference_geo, promptTokens: prompt };
		const listed = prompt === step.prompt ? null : this.#terms.pricer.ratesFor(query);
		// Only threads whose models all have a price are replayed.
		const rates = listed ?? (step.rates as Rates);
		const usd = promptUsd({ tokens: prompt, read, fresh, hour: usage.cache_write_1h_tokens }, rates, step.lifetime);
		return (listed ? step.markup : 1) * (usd + (output * rates.output) / 1e6);
	}
}
