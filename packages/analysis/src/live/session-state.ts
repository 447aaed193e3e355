import { promptTokens, type RequestRecord, type SessionAgent, type Spend } from "@fanmeter/events";
import {
	type Charge,
	cacheLifetimeMs,
	cachePolicy,
	chargedRates,
	costOfUsage,
	type Lifetime,
	type PricedAgent,
	type PricedTree,
	type Pricer,
	type Rates,
	writtenLifetime,
} from "@fanmeter/metering";

/** A limit must hold for a model with no price too, so toward one it counts as the dearest Claude. */
export const UNPRICED_RATES: Rates = { input: 10, cache_write_5m: 12.5, cache_write_1h: 20, cache_read: 1, output: 50 };

/** The tool that starts agents from a script. */
export const WORKFLOW_TOOL = "Workflow";

interface SubagentState extends Pick<SessionAgent, "id" | "status" | "started_at" | "ended_at"> {
	tool_call_id: string | null;
	cost_usd: number;
	/** The same, with what has no price at `UNPRICED_RATES`. */
	counted_usd: number;
}

/** The main thread's context in the provider's cache. */
export interface CacheState {
	cold_at: number;
	tokens: number;
	lifetime: Lifetime;
}

/** A session as it stands. It holds no reading of the clock, so an index can keep it. */
export interface SessionState {
	id: string;
	simulated: boolean;
	total: Spend;
	/** Its cost, with what has no price at `UNPRICED_RATES`. */
	counted_usd: number;
	unpriced_models: string[];
	subagents: SubagentState[];
	/** The calls that could start agents and have their result, so that any agent of theirs is in sight. */
	answered: string[];
	/** What the main thread's first request counts as, which a fresh agent's is like. */
	first_request_usd: number | null;
	/** Those of the main thread's last request. */
	rates: Rates | null;
	cache: CacheState | null;
}

export function describeSession({ session, total, agents, charges }: PricedTree, pricer: Pricer): SessionState {
	const main = agents.find(({ thread }) => thread === "main");
	const [first, last] = [main?.charges[0], main?.charges.findLast(({ record }) => record)];
	const starts = agents.flatMap(({ calls }) =>
		calls.filter(({ kind, name }) => kind === "spawn" || name === WORKFLOW_TOOL),
	);
	return {
		id: session.id,
		simulated: session.simulated,
		total,
		counted_usd: countUsd(charges),
		unpriced_models: [...new Set(charges.filter(({ cost_usd }) => cost_usd === null).map(({ model }) => model))],
		subagents: agents.filter(({ thread }) => thread === "subagent").map(describeSubagent),
		answered: starts.filter(({ result_bytes }) => result_bytes !== null).map(({ id }) => id),
		first_request_usd: first ? countUsd([first]) : null,
		rates: last && pricer.ratesFor(last) ? chargedRates(last, pricer) : null,
		cache: main ? describeCache(main) : null,
	};
}

function describeSubagent({ id, spawn, own, charges, status, started_at, ended_at }: PricedAgent): SubagentState {
	const costs = { cost_usd: own.cost_usd, counted_usd: countUsd(charges) };
	return { id, tool_call_id: spawn?.tool_call_id ?? null, ...costs, status, started_at, ended_at };
}

function countUsd(charges: Charge[]): number {
	return charges.reduce((sum, { cost_usd, usage }) => sum + (cost_usd ?? costOfUsage(usage, UNPRICED_RATES)), 0);
}

/** After a compaction the next request writes the summary whenever it comes, so nothing is left to go cold. */
function describeCache(agent: SessionAgent): CacheState | null {
	const last = agent.records.at(-1);
	if (!last || last.time === null || agent.compacted) return null;
	const [policy, tokens] = [cachePolicy(last.model), promptTokens(last.usage) - last.usage.input_tokens];
	if (!policy.marked || tokens === 0) return null;
	const lastWrite = agent.records.findLast(({ usage }) => writtenLifetime(usage) !== null);
	const lifetime = (lastWrite && writtenLifetime(lastWrite.usage)) ?? "5m";
	return { cold_at: findSendTime(agent, last, last.time) + cacheLifetimeMs(policy, lifetime), tokens, lifetime };
}

/** Where a transcript does not log it, a request was sent when the last thing that it carried had come. */
function findSendTime(
	{ arrivals, calls }: SessionAgent,
	{ request_id, sent_at }: RequestRecord,
	replied: number,
): number {
	if (sent_at !== undefined) return sent_at;
	const results = calls.filter((call) => call.request_id !== request_id).map(({ returned_at }) => returned_at);
	const carried = arrivals.filter((arrival) => arrival.request_id === request_id).map(({ time }) => time);
	const times = [...results, ...carried].filter((time): time is number => time !== null && time <= replied);
	return times.length > 0 ? times.reduce((a, b) => Math.max(a, b)) : replied;
}
