import { type Arrival, promptTokens, type RequestRecord, type ToolCall } from "@fanmeter/events";
import {
	type Charge,
	cacheLifetimeMs,
	cachePolicy,
	chargedRates,
	costByClass,
	costOfUsage,
	LIFETIME_MS,
	type Lifetime,
	missUsd,
	type PricedAgent,
	type Pricer,
	type Rates,
	writtenLifetime,
} from "@fanmeter/metering";
import type { RebuildCause } from "../types.js";
import { type StepInputs, sortInputs } from "./inputs.js";

/** No provider caches a shorter prefix, so a smaller loss is no miss. */
const SMALLEST_MISS_TOKENS = 1024;
/** Clients drop old reminders and results as they go, which takes less than this share of a prompt. */
const TRIMMED_SHARE = 0.2;
const SUMMING_ERROR_USD = 1e-9;

/** A request, with what the cache rule says of it. */
export interface Step {
	record: RequestRecord;
	prompt: number;
	/** What it wrote, which is an estimate where that was not logged, and the most that it can have written. */
	output: number;
	mostOutput: number;
	/** The results, and all else, that it was the first to send. */
	results: ToolCall[];
	arrivals: Arrival[];
	/** The user or the parent has spoken since the request before it. */
	newTurn: boolean;
	/** The size of the request before it, and the milliseconds from that one's reply to its own. */
	previous: number;
	ms: number | null;
	/** How long the cache lay unused: from one send to the next where those are logged, and otherwise `ms`. */
	gap: number | null;
	/** What it could have read of that request. */
	readable: number;
	/** Its context is a new one: it is the thread's first request, follows a compaction, or was wound far back. */
	restarts: boolean;
	/** The client marked a compaction before it. */
	compacted: boolean;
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
	/** Its charge in four parts: cache reads, the rest of its prompt, its output, and what is not for tokens. */
	readUsd: number;
	unreadUsd: number;
	outputUsd: number;
	feesUsd: number;
}

export function readSteps(agent: PricedAgent, pricer: Pricer): Step[] {
	let last: Step | undefined;
	/** What the model has written since the user last spoke, which a client may drop when they next do. */
	let written = 0;
	// `map` makes another kind of array once V8 has compiled it, and all that reads steps would be compiled again.
	const steps: Step[] = [];
	for (const inputs of sortInputs(agent)) {
		const step = readStep(agent.charges[steps.length] as Charge, inputs, last, pricer);
		steps.push(step);
		// A request whose usage is unknown says nothing of the context or the cache.
		if (step.prompt === 0) continue;
		const least = (step.previous - (step.newTurn ? written : 0)) * (1 - TRIMMED_SHARE);
		step.restarts = !last || step.compacted || step.prompt < least;
		if (last) explainMiss(step, last);
		written = (step.newTurn || step.restarts ? 0 : written) + step.record.usage.output_tokens;
		last = step;
	}
	// Requests before the first write, which were too short to cache, asked for the same lifetime.
	const first = steps.findIndex(({ record }) => writtenTokens(record) > 0);
	for (const step of steps.slice(0, Math.max(0, first))) step.lifetime = (steps[first] as Step).lifetime;
	return steps;
}

export function writtenTokens({ usage }: RequestRecord): number {
	return usage.cache_write_5m_tokens + usage.cache_write_1h_tokens;
}

function readStep(charge: Charge, { results, arrivals }: StepInputs, last: Step | undefined, pricer: Pricer): Step {
	const record = charge.record as RequestRecord;
	const { usage, time, model, speed, inference_geo } = record;
	const prompt = promptTokens(usage);
	const listed = pricer.ratesFor({ model, time, speed, inference_geo, promptTokens: prompt });
	const isListed = listed && Math.abs(costOfUsage(usage, listed) - (charge.cost_usd ?? 0)) <= SUMMING_ERROR_USD;
	const charged = isListed ? listed : chargedRates(charge, pricer);
	// A stated cost alone does not say what each class of token costs, so it is no price to replay with.
	const rates = listed && charged;
	const { cache_read: readUsd = 0, output: outputUsd = 0 } = charged ? costByClass(usage, charged) : {};
	const usd = charged ? costOfUsage(usage, charged) : 0;
	const { marked, leastTokens } = cachePolicy(model);
	const ms = elapsed(last?.record.time, time);
	return {
		record,
		prompt,
		output: usage.output_tokens,
		mostOutput: usage.output_tokens,
		results,
		arrivals,
		newTurn: arrivals.some(({ kind }) => kind === "prompt"),
		previous: last?.prompt ?? 0,
		ms,
		gap: elapsed(last?.record.sent_at, record.sent_at) ?? ms,
		readable: last ? Math.min(prompt, cachedTokens(last)) : 0,
		restarts: false,
		compacted: record.after_compaction === true,
		expected: null,
		cause: null,
		caching: !marked ? "automatic" : usage.input_tokens === prompt && prompt > leastTokens ? "off" : "marked",
		lifetime: writtenLifetime(usage) ?? last?.lifetime ?? "5m",
		rates,
		markup: rates && listed?.output ? rates.output / listed.output : 1,
		usd: rates ? usd : 0,
		readUsd,
		unreadUsd: usd - readUsd - outputUsd,
		outputUsd,
		feesUsd: (charge.cost_usd ?? 0) - usd,
	};
}

function elapsed(from: number | null = null, to: number | null = null): number | null {
	return from === null || to === null ? null : Math.max(0, to - from);
}

function explainMiss(step: Step, last: Step): void {
	const { record, restarts, gap } = step;
	if (record.model !== last.record.model || record.speed !== last.record.speed) step.expected = "model-changed";
	else if (restarts) step.expected = "compacted";
	else if (expires(gap, last)) step.expected = "expired";
	if (rebuiltTokens(step) >= SMALLEST_MISS_TOKENS) step.cause = step.expected ?? nameOccasion(step, last);
}

/** These often leave the cache as it was, so they predict no miss. They only say what one came with. */
function nameOccasion({ record, results, arrivals, newTurn }: Step, last: Step): RebuildCause {
	if (record.effort !== last.record.effort || arrivals.some(({ kind }) => kind === "shape")) return "prefix-changed";
	if (results.some(({ skill }) => skill !== undefined) || arrivals.some(({ name }) => name === "skill"))
		return "skill-loaded";
	return newTurn ? "new-turn" : "unexplained";
}

function cachedTokens({ caching, prompt, record }: Step): number {
	return caching === "automatic" ? prompt : prompt - record.usage.input_tokens;
}

export function outlasts(gap: number | null, lifetime: Lifetime): boolean {
	return gap !== null && gap > LIFETIME_MS[lifetime];
}

/** Whether what a step left in the cache is gone after so long. */
export function expires(gap: number | null, { record, lifetime }: Step): boolean {
	return gap !== null && gap > cacheLifetimeMs(cachePolicy(record.model), lifetime);
}

/** A miss that the rule did not foresee. */
export function isSurprise({ cause, expected }: Step): boolean {
	return cause !== null && expected === null;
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
	if (writtenTokens(record) > 0) return missUsd(rebuiltTokens(step), rates, lifetime);
	return (rebuiltTokens(step) * (rates.input - rates.cache_read)) / 1e6;
}

/** Null for a hit. A first request or a rebuild reads only what others left in the cache, and this is how much. */
export function coldRead({ cause, restarts, caching, record }: Step): number | null {
	return cause || restarts || caching === "off" ? record.usage.cache_read_tokens : null;
}
