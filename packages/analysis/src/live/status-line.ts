import { isRunning } from "@fanmeter/events";
import { missUsd } from "@fanmeter/metering";
import { formatCost, formatSpend } from "@fanmeter/metering/figures";
import type { CacheState, SessionState } from "./session-state.js";

/**
 * Such as `$4.12 · subagents 38%, 2 running · cache cold at 14:32 (next request +$0.6100)`. `promptCache` is the field
 * of that name in Claude Code's input, which wins over what the transcript shows.
 */
export function wordStatus(state: SessionState, now: number, promptCache: Record<string, unknown> = {}): string {
	const cost = `${state.simulated ? "simulated " : ""}${formatSpend(state.total)}`;
	const cache = mergeCache(state.cache, promptCache);
	return [cost, wordSubagents(state, now), cache && wordCache(cache, state, now)].filter(Boolean).join(" · ");
}

function wordSubagents({ subagents, total }: SessionState, now: number): string {
	if (subagents.length === 0) return "no subagents";
	const spent = subagents.reduce((sum, { cost_usd }) => sum + cost_usd, 0);
	const running = `${subagents.filter((agent) => isRunning(agent, now)).length} running`;
	return total.unpriced_requests > 0 || total.cost_usd === 0
		? `subagents: ${running}`
		: `subagents ${Math.round((100 * spent) / total.cost_usd)}%, ${running}`;
}

/** The client also knows of requests that keep the cache warm and that it does not store. */
function mergeCache(ours: CacheState | null, stated: Record<string, unknown>): CacheState | null {
	const { warm, ttl, expires_at: seconds, recache_tokens_if_cold: tokens, caching_observed } = stated;
	const statedTime = typeof seconds === "number" ? seconds * 1000 : undefined;
	const cold_at = warm === false ? 0 : (statedTime ?? ours?.cold_at);
	if (cold_at === undefined || caching_observed === false) return null;
	return {
		cold_at,
		tokens: typeof tokens === "number" ? tokens : (ours?.tokens ?? 0),
		lifetime: ttl === "5m" || ttl === "1h" ? ttl : (ours?.lifetime ?? "5m"),
	};
}

/** Claude Code redraws the line only when something happens, so it names the time and does not count down. */
function wordCache({ cold_at, tokens, lifetime }: CacheState, { rates }: SessionState, now: number): string {
	const usd = rates && tokens > 0 && formatCost(missUsd(tokens, rates, lifetime), false, rates.estimate !== undefined);
	const extra = usd ? ` (next request ${usd.replace("$", "+$")})` : "";
	return now < cold_at
		? `cache cold at ${new Date(cold_at).toTimeString().slice(0, 5)}${extra}`
		: `cache is cold${extra}`;
}
