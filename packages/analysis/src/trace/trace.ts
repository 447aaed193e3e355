import { type AgentNode, groupBy, NO_SPEND, type RunTree } from "@fanmeter/events";
import { type PricedTree, priceRun, STATED_COSTS_ONLY } from "@fanmeter/metering";
import { criticalPath } from "./critical-path.js";
import { measureParallelism } from "./parallelism.js";
import { timeAgent, toSpans } from "./times.js";
import type { Activity, Trace, TraceAgent, TraceRequest, TraceRun } from "./types.js";

const TURN_TAKING = new Set(["queue", "budget", "prefix"]);

/**
 * A run's agents, its critical path and how parallel it was. Without `priced`, only the costs that the run states count,
 * as an engine's run does for every request, and no price list is loaded.
 */
export function traceRun(tree: RunTree, priced: PricedTree = priceRun(tree, STATED_COSTS_ONLY)): Trace {
	const run = describeRun(tree, priced);
	const activity: Activity = {
		agents: listAgents(tree, priced, run.run_id),
		tool_calls: tree.tool_calls,
		requests: listRequests(tree, priced),
	};
	return {
		simulated: tree.simulated,
		runs: [{ ...run, root_id: activity.agents[0]?.id ?? null }],
		...activity,
		critical_path: criticalPath(activity),
		parallelism: measureParallelism(activity),
		total: priced.total,
		unattributed: priced.unattributed,
		reply: tree.reply,
		warnings: tree.warnings,
	};
}

/** What a client starts for its own ends, such as a compaction, is no agent of the user's. */
export function countAgents(agents: Pick<AgentNode, "origin">[]): number {
	return agents.filter(({ origin }) => origin !== "upkeep").length;
}

function describeRun(tree: RunTree, { session }: PricedTree): Omit<TraceRun, "root_id"> {
	const { source, session_id, project, model, prompt, reply, status, error, code, simulated } = tree;
	const { started_at, ended_at, downtime, approvals } = tree;
	const told = { source, session_id, project, model, prompt, reply, status, error, code, simulated };
	return {
		run_id: tree.run_id ?? session.id,
		title: session.title ?? null,
		...told,
		started_at,
		ended_at,
		downtime,
		approvals,
	};
}

function listAgents(tree: RunTree, priced: PricedTree, runId: string): TraceAgent[] {
	const bills = new Map(priced.agents.map((agent) => [agent.id, agent]));
	const calls = groupBy(tree.tool_calls, ({ agent_id }) => agent_id);
	const requests = groupBy(tree.requests, ({ agent_id }) => agent_id);
	const approvals = groupBy(tree.approvals ?? [], ({ agent_id }) => agent_id);
	const clock = { downtime: toSpans(tree.downtime ?? []), openEnd: null };
	const splitTime = (agent: AgentNode): Pick<TraceAgent, "working_seconds" | "waited_seconds"> => {
		const time = timeAgent(
			{ agent, requests: requests.get(agent.id) ?? [], approvals: approvals.get(agent.id) ?? [] },
			clock,
		);
		return { working_seconds: time?.seconds ?? null, waited_seconds: time?.waited ?? 0 };
	};
	const children = groupBy(tree.agents, ({ parent_id }) => parent_id);
	const withDescendants = (agent: AgentNode): AgentNode[] => [
		agent,
		...(children.get(agent.id) ?? []).flatMap(withDescendants),
	];
	return (children.get(null) ?? []).flatMap(withDescendants).map((agent) => ({
		...agent,
		run_id: runId,
		seconds: secondsBetween(agent),
		queued_seconds: (agent.waits ?? []).reduce(
			(sum, wait) => sum + (TURN_TAKING.has(wait.cause) ? (secondsBetween(wait) ?? 0) : 0),
			0,
		),
		...splitTime(agent),
		tool_calls: calls.get(agent.id)?.length ?? 0,
		own: bills.get(agent.id)?.own ?? NO_SPEND,
		subtree: bills.get(agent.id)?.subtree ?? NO_SPEND,
	}));
}

function listRequests(tree: RunTree, { charges }: PricedTree): TraceRequest[] {
	const costs = new Map(charges.map(({ record, cost_usd }) => [record?.request_id, cost_usd]));
	return tree.requests.map(
		({ id, agent_id, status, reason, idle_seconds, heard_at, record, started_at, ended_at }) => ({
			id,
			agent_id,
			status,
			reason,
			idle_seconds,
			heard_at,
			model: record?.model ?? null,
			usage: record?.usage ?? null,
			exact: record?.exact ?? false,
			estimated: record?.estimated,
			cost_usd: (record && costs.get(record.request_id)) ?? null,
			after_compaction: record?.after_compaction,
			started_at,
			ended_at,
		}),
	);
}

function secondsBetween({ started_at, ended_at }: Pick<AgentNode, "started_at" | "ended_at">): number | null {
	return started_at === null || ended_at === null ? null : Math.max(0, ended_at - started_at) / 1000;
}
