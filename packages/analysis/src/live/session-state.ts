import type { RequestRecord, Spend } from "@fanmeter/events";
import type { Charge, PricedAgent, PricedTree, Pricer } from "@fanmeter/metering";
import {
	cachedTokens,
	LIFETIME_MS,
	type Lifetime,
	readSteps,
	type Step,
	writtenTokens,
} from "../advice/replay/steps.js";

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
	const findStep = (isWanted: (record: RequestRecord) => boolean): Step | undefined => {
		const charge = charges.findLast(({ record }) => record && isWanted(record));
		return charge && readSteps([charge], pricer)[0];
	};
	const lifetime = findStep((record) => writtenTokens(record) > 0)?.lifetime ?? earlier;
	const last = findStep(() => true);
	const cached = last ? cachedTokens(last) : 0;
	if (last?.caching !== "marked" || last.record.time === null || cached === 0) return { lifetime, cache: null };
	const { rates } = last;
	const rebuild_usd = rates && (cached * (rates[`cache_write_${lifetime}`] - rates.cache_read)) / 1e6;
	return { lifetime, cache: { cold_at: last.record.time + LIFETIME_MS[lifetime], rebuild_usd } };
}
