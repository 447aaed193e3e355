import type { Usage } from "@fanmeter/events";
import type { Rates } from "../pricing/rates.js";

/** The two classes in which a write to the cache is billed. A provider that has only one books it as "5m". */
export type Lifetime = "5m" | "1h";

export const LIFETIME_MS: Record<Lifetime, number> = { "5m": 300_000, "1h": 3_600_000 };

/** How a model's provider keeps prompts. */
export interface CachePolicy {
	/** The client marks what to cache and chooses the lifetime. Otherwise the provider caches all of a prompt by itself. */
	marked: boolean;
	/** How long an entry lasts from the start of the last request that used it, unless an hour was asked for. */
	lifetimeMs: number;
	/** A shorter prompt is not cached. */
	leastTokens: number;
}

const USUAL: CachePolicy = { marked: false, lifetimeMs: LIFETIME_MS["5m"], leastTokens: 1024 };

/** The first row that matches holds, under any cloud's or gateway's spelling of the model. */
const POLICIES: [models: RegExp, policy: CachePolicy][] = [
	[/claude-(opus-4[-.][56]|haiku-4[-.]5)(?!\d)/, { ...USUAL, marked: true, leastTokens: 4096 }],
	[/claude/, { ...USUAL, marked: true }],
	[/gpt-(5\.([6-9]|\d\d)|[6-9])/, { ...USUAL, lifetimeMs: 1_800_000 }],
];

const known = new Map<string, CachePolicy>();

export function cachePolicy(model: string): CachePolicy {
	let policy = known.get(model);
	if (!policy) {
		policy = POLICIES.find(([models]) => models.test(model))?.[1] ?? USUAL;
		known.set(model, policy);
	}
	return policy;
}

export function cacheLifetimeMs(policy: CachePolicy, lifetime: Lifetime = "5m"): number {
	return lifetime === "1h" ? LIFETIME_MS["1h"] : policy.lifetimeMs;
}

/** The lifetime at which a request wrote, or null if it wrote nothing. One that wrote both ends with the shorter. */
export function writtenLifetime(usage: Usage): Lifetime | null {
	if (usage.cache_write_5m_tokens > 0) return "5m";
	return usage.cache_write_1h_tokens > 0 ? "1h" : null;
}

/** Dollars for a million tokens that enter the cache. Where writing has no price of its own, that is the input's. */
export function writeRate(rates: Rates, lifetime: Lifetime = "5m"): number {
	return lifetime === "1h" ? rates.cache_write_1h : rates.cache_write_5m;
}

/**
 * What a prompt costs: `read` of its tokens come from the cache, `fresh` stay out of it, and the rest are written. Up to
 * `hour` of those are written for an hour, whatever the lifetime.
 */
export function promptUsd(
	{ tokens, read, fresh = 0, hour = 0 }: { tokens: number; read: number; fresh?: number; hour?: number },
	rates: Rates,
	lifetime?: Lifetime,
): number {
	const written = tokens - read - fresh;
	const rate = writeRate(rates, lifetime);
	const premium = Math.max(0, Math.min(written, hour)) * (rates.cache_write_1h - rate);
	return (read * rates.cache_read + fresh * rates.input + written * rate + premium) / 1e6;
}

/** What it costs to write these tokens to the cache, beyond reading them from it. */
export function missUsd(tokens: number, rates: Rates, lifetime?: Lifetime): number {
	return (tokens * (writeRate(rates, lifetime) - rates.cache_read)) / 1e6;
}
