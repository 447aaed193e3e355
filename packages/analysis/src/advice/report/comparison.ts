import type { Drift } from "../check/drift.js";

export interface Period {
	since: string;
	until: string;
	cost_usd: number;
	sessions: number;
	prompts: number;
	requests_per_session: number;
	context_per_request: number;
	/** The share of the bill that rebuilds took. */
	cache_misses: number;
	/** Dollars, rebuilds aside, for a million tokens of context. Models, lifetimes and output all move it. */
	price: number;
}

export const FACTORS = ["sessions", "requests_per_session", "context_per_request", "cache_misses", "price"] as const;

export interface Comparison {
	before: Period;
	after: Period;
	change_usd: number;
	/** Dollars a prompt, with the range that this history gives with no change. Null with too few sessions to tell. */
	per_prompt: Drift | null;
	/** They add up to `change_usd`. Null when a period has no priced request. */
	parts_usd: Record<(typeof FACTORS)[number], number> | null;
}
