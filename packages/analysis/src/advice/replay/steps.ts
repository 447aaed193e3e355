import { promptTokens, type RequestRecord } from "@fanmeter/events";
import { type Charge, chargedRates, costOfUsage, type Pricer, type Rates } from "@fanmeter/metering";
import type { RebuildCause } from "../types.js";

export type Lifetime = "5m" | "1h";
export const LIFETIME_MS: Record<Lifetime, number> = { "5m": 300_000, "1h": 3_600_000 };

/** The published corpus's 40 KB files came to 11,639 tokens each. */
export const BYTES_PER_TOKEN = 3.5;

/** No provider caches a shorter prefix, so a smaller loss is no miss. */
const SMALLEST_MISS_TOKENS = 1024;
/** Clients drop old reasoning and reminders as they go, which takes less than this share of a prompt. */
const TRIMMED_SHARE = 0.2;
/** Every Claude model caches a prompt of this size, if it is asked to. */
const CACHEABLE_TOKENS = 4096;
const SUMMING_ERROR_USD = 1e-9;

/** A request, with what the cache rule says of it. */
export interface Step {
	record: RequestRecord;
	prompt: number;
	/** The size of the request before it, and the milliseconds since then. */
	previous: number;
	gap: number | null;
	/** What it could have read of that request. */
	readable: number;
	/** Its context is a new one: it is the thread's first request, or follows a compaction. */
	restarts: boolean;
	/** Why the rule expects a miss, and why it was one. Null is a hit. */
	expected: RebuildCause | null;
	cause: RebuildCause | null;
	/** Whether the client marks what to cache, the provider decides, or nothing is cached. */
	caching: "marked" | "automatic" | "off";
	lifetime: Lifetime;
	/** The rates that it was charged, and how they stand to the listed ones, where its source states a cost of its own. */
	rates: Rates | null;
	markup: number;
	/** Its tokens at those rates. Read it only where there are rates. */
	usd: number;
}

export function readSteps(charges: Charge[], pricer: Pricer): Step[] {
	const steps: Step[] = [];
	for (const charge of charges) if (charge.record) steps.push(readStep(charge, charge.record, steps.at(-1), pricer));
	// Requests before the first write, which were too short to cache, asked for the same lifetime.
	const first = steps.findIndex(({ record }) => writtenTokens(record) > 0);
	for (const step of steps.slice(0, Math.max(0, first))) step.lifetime = (steps[first] as Step).lifetime;
	return steps;
}

export function writtenTokens({ usage }: RequestRecord): number {
	return usage.cache_write_5m_tokens + usage.cache_write_1h_tokens;
}

function readStep(charge: Charge, record: RequestRecord, last: Step | undefined, pricer: Pricer): Step {
	const { usage, time, model, speed, inference_geo } = record;
	const prompt = promptTokens(usage);
	// A stated cost alone does not say what each class of token costs, so it is no price to replay with.
	const listed = pricer.ratesFor({ model, time, speed, inference_geo, promptTokens: prompt });
	const differs = listed && Math.abs(costOfUsage(usage, listed) - (charge.cost_usd ?? 0)) > SUMMING_ERROR_USD;
	const rates = differs ? chargedRates(charge, pricer) : listed;
	const unmarked = usage.input_tokens === prompt && prompt > CACHEABLE_TOKENS;
	const writes5m = usage.cache_write_5m_tokens > 0;
	const step: Step = {
		record,
		prompt,
		previous: last?.prompt ?? 0,
		gap: time === null || !last || last.record.time === null ? null : Math.max(0, time - last.record.time),
		readable: last ? Math.min(prompt, cachedTokens(last)) : 0,
		restarts: !last || record.after_compaction === true || prompt < last.prompt * (1 - TRIMMED_SHARE),
		expected: null,
		cause: null,
		caching: model.includes("claude") ? (unmarked ? "off" : "marked") : "automatic",
		lifetime: writes5m ? "5m" : usage.cache_write_1h_tokens > 0 ? "1h" : (last?.lifetime ?? "5m"),
		rates,
		markup: rates && listed?.output ? rates.output / listed.output : 1,
		usd: rates ? costOfUsage(usage, rates) : 0,
	};
	if (!last) return step;
	step.expected = expectMiss(step, last);
	if (rebuiltTokens(step) >= SMALLEST_MISS_TOKENS)
		step.cause = step.expected ?? (prompt < last.prompt ? "compacted" : "unexplained");
	return step;
}

function expectMiss({ record, restarts, gap }: Step, last: Step): RebuildCause | null {
	if (record.model !== last.record.model || record.speed !== last.record.speed) return "model-changed";
	if (restarts) return "compacted";
	return outlasts(gap, last.lifetime) ? "expired" : null;
}

export function cachedTokens({ caching, prompt, record }: Step): number {
	return caching === "automatic" ? prompt : prompt - record.usage.input_tokens;
}

export function outlasts(gap: number | null, lifetime: Lifetime): boolean {
	return gap !== null && gap > LIFETIME_MS[lifetime];
}

/** A pair of requests says something about the cache only if the first left enough in it. */
export function isPair({ readable, caching }: Step): boolean {
	return readable >= SMALLEST_MISS_TOKENS && caching !== "off";
}

/** What it paid for in full and could have read. */
export function rebuiltTokens(step: Step): number {
	return Math.max(0, Math.min(step.readable, cachedTokens(step)) - step.record.usage.cache_read_tokens);
}

export function rebuildUsd(step: Step): number | null {
	const { rates, lifetime, record } = step;
	if (!rates) return null;
	const paid = writtenTokens(record) > 0 ? rates[`cache_write_${lifetime}`] : rates.input;
	return (rebuiltTokens(step) * (paid - rates.cache_read)) / 1e6;
}

/** Null for a hit. A first request or a rebuild reads only what others left in the cache, and this is how much. */
export function coldRead({ cause, restarts, caching, record }: Step): number | null {
	return cause || restarts || caching === "off" ? record.usage.cache_read_tokens : null;
}
