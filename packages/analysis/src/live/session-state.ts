import { promptTokens, type Spend } from "@fanmeter/events";
import {
	type Charge,
	cachePolicy,
	chargedRates,
	LIFETIME_MS,
	type Lifetime,
	missUsd,
	type PricedAgent,
	type PricedTree,
	type Pricer,
	writtenLifetime,
} from "@fanmeter/metering";

/** An agent that has shown no sign of life for this long died with its client. */
const SILENCE_MS = 30 * 60_000;

export interface SubagentState {
	tool_call_id: string | null;
	cost_usd: number;
	finished: boolean;
	last_time: number | null;
}

/** A session as it stands. It holds no reading of the clock, so an index can keep it. */
export interface SessionState {
	id: string;
	simulated: boolean;
	total: Spend;
	subagents: SubagentState[];
	/** What the main thread's first request cost, which a fresh agent's is like. */
	first_request_usd: number | null;
	/** That of the main thread's last write to the cache. */
	lifetime: Lifetime;
	/** When the main thread's cache expires, and how much more its next request costs from then on. */
	cache: { cold_at: number; rebuild_usd: number | null } | null;
}

export function describeSession({ session, total, agents }: PricedTree, pricer: Pricer): SessionState {
	const main = agents.find(({ thread }) => thread === "main");
	return {
		id: session.id,
		simulated: session.simulated,
		total,
		subagents: agents.filter(({ thread }) => thread === "subagent").map(describeSubagent),
		first_request_usd: main?.charges[0]?.cost_usd ?? null,
		...describeCache(main?.charges ?? [], pricer),
	};
}

export function isRunning({ finished, last_time }: SubagentState, now: number): boolean {
	return !finished && last_time !== null && now - last_time < SILENCE_MS;
}

function describeSubagent({ spawn, own, status = "unknown", records, started_at }: PricedAgent): SubagentState {
	return {
		tool_call_id: spawn?.tool_call_id ?? null,
		cost_usd: own.cost_usd,
		finished: status !== "running",
		last_time: records.at(-1)?.time ?? started_at ?? spawn?.called_at ?? null,
	};
}

/** `earlier` is the lifetime of the last write before these charges. */
export function describeCache(
	charges: Charge[],
	pricer: Pricer,
	earlier: Lifetime = "5m",
): Pick<SessionState, "lifetime" | "cache"> {
	const requests = charges.filter(({ record }) => record);
	const written = requests.findLast(({ usage }) => writtenLifetime(usage));
	const lifetime = (written && writtenLifetime(written.usage)) ?? earlier;
	const last = requests.at(-1);
	const cached = last ? promptTokens(last.usage) - last.usage.input_tokens : 0;
	if (!last || !cachePolicy(last.model).marked || last.time === null || cached === 0) return { lifetime, cache: null };
	const rates = pricer.ratesFor(last) && chargedRates(last, pricer);
	return {
		lifetime,
		cache: { cold_at: last.time + LIFETIME_MS[lifetime], rebuild_usd: rates && missUsd(cached, rates, lifetime) },
	};
}
