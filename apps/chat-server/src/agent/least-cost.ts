import { type RunOptions, runAgent } from "@fanmeter/delegation";
import type { RunEvent } from "@fanmeter/events";
import type { Amount } from "../store/spend.js";

/** The engine starts no call that has room for a shorter reply than this. */
const SHORTEST_REPLY_TOKENS = 256;
const NO_LIMIT = Number.MAX_SAFE_INTEGER;

/**
 * What the engine would reserve for a run's first call, with the shortest reply. It journals a call before it makes
 * it, so a journal that refuses that entry learns the figure, and no model is called.
 */
export async function quoteFirstCall(options: RunOptions): Promise<Amount> {
	const quote = { usd: 0, tokens: 0 };
	const append = async (events: RunEvent[]): Promise<void> => {
		const call = events.find((event) => event.type === "request.started");
		if (!call) return;
		quote.usd = call.reserved_usd ?? 0;
		quote.tokens = call.reserved_tokens ?? 0;
		throw new Error("Only a quote was wanted.");
	};
	const maxOutputTokens = Math.min(SHORTEST_REPLY_TOKENS, options.limits?.maxOutputTokens ?? Infinity);
	const limits = { ...options.limits, maxUsd: NO_LIMIT, maxTokens: NO_LIMIT, maxOutputTokens };
	await runAgent({ ...options, limits, journal: { append } }).result;
	return quote;
}
