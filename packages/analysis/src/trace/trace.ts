import {
	type AgentNode,
	foldEvents,
	groupBy,
	type Ledger,
	type LedgerAgent,
	type RunEvent,
	type RunTree,
	type Spend,
	type ToolCallNode,
	type Usage,
} from "@fanmeter/events";
import { type Bill, type Charge, spendOf } from "@fanmeter/metering";
import { criticalPath, type Segment } from "./critical-path.js";
import { type Parallelism, parallelismOf } from "./parallelism.js";

type Run = { events: RunEvent[]; ledger: Ledger };
type Warning = { code: string; message: string };

export type TraceRun = Pick<
	RunTree,
	| "source"
	| "session_id"
	| "project"
	| "model"
	| "prompt"
	| "reply"
	| "status"
	| "error"
	| "simulated"
	| "started_at"
	| "ended_at"
> & { run_id: string; root_id: string | null };

export interface TraceAgent extends AgentNode {
	run_id: string;
	seconds: number | null;
	tool_calls: number;
}

interface TraceRequest {
	id: string;
	agent_id: string;
	model: string | null;
	usage: Usage | null;
	exact: boolean;
	cost_usd: number | null;
	/** For Claude Code, which does not log it, this is when the agent last heard anything. */
	started_at: number | null;
	ended_at: number | null;
}

export interface Activity {
	/** Depth first. With several runs, each id starts with its run's number, as in `2/main`. */
	agents: TraceAgent[];
	tool_calls: ToolCallNode[];
	requests: TraceRequest[];
}

export interface Touching {
	glob: string;
	parent_touched: boolean;
	/** `paths` is empty for a call that swept the glob's folder, when no call names a file in it. */
	calls: (Pick<ToolCallNode, "id" | "name" | "agent_id" | "by"> & { paths: string[] })[];
}

export interface Trace extends Activity {
	simulated: boolean;
	runs: TraceRun[];
	/** In order of time. Empty where the source has no clock. */
	critical_path: Segment[];
	parallelism: Parallelism | null;
	total: Spend;
	/** What the sources' own totals hold that cannot be pinned on one agent. */
	unattributed: Spend;
	/** The last run's. */
	reply: string | null;
	warnings: Warning[];
	touching?: Touching;
}

export function buildTrace(inputs: Run[], { charges }: Bill, warnings: Warning[]): Trace {
	const byAgent = groupBy(charges, ({ agent }) => agent);
	const trees = inputs
		.map(({ events, ledger: { agents } }) => ({ tree: foldEvents(events), id: events[0]?.run_id ?? "", agents }))
		.sort((a, b) => (a.tree.started_at ?? 0) - (b.tree.started_at ?? 0));
	const parts = trees.map(({ tree, id, agents }, index) => {
		const activity = activityOf(tree, id, trees.length > 1 ? `${index + 1}/` : "", agents, byAgent);
		const { source, session_id, project, model, prompt, reply, status, error, simulated, started_at, ended_at } = tree;
		const told = { source, session_id, project, model, prompt, reply, status, error, simulated, started_at, ended_at };
		return { activity, run: { run_id: id, root_id: activity.agents[0]?.id ?? null, ...told } };
	});
	const activities = parts.map(({ activity }) => activity);
	return {
		simulated: parts.some(({ run }) => run.simulated),
		runs: parts.map(({ run }) => run),
		agents: activities.flatMap(({ agents }) => agents),
		tool_calls: activities.flatMap(({ tool_calls }) => tool_calls),
		requests: activities.flatMap(({ requests }) => requests),
		critical_path: activities.flatMap(criticalPath),
		parallelism: parallelismOf(activities),
		total: spendOf(charges, "total"),
		unattributed: spendOf(byAgent.get(null) ?? [], "total"),
		reply: parts.at(-1)?.run.reply ?? null,
		warnings: [...warnings, ...trees.flatMap(({ tree }) => tree.warnings)],
	};
}

/** Spend comes from the bill and not from the fold, so that it agrees with `meter` to the token. */
function activityOf(
	tree: RunTree,
	runId: string,
	prefix: string,
	ledger: LedgerAgent[],
	byAgent: Map<LedgerAgent | null, Charge[]>,
): Activity {
	const charges = new Map(ledger.map((agent) => [agent.id, byAgent.get(agent) ?? []]));
	const costs = new Map([...charges.values()].flat().map(({ record, cost_usd }) => [record?.request_id, cost_usd]));
	const children = groupBy(tree.agents, ({ parent_id }) => parent_id);
	const calls = groupBy(tree.tool_calls, ({ agent_id }) => agent_id);
	const subtree = (agent: AgentNode): AgentNode[] => [agent, ...(children.get(agent.id) ?? []).flatMap(subtree)];
	const spend = (agents: AgentNode[]): Spend =>
		spendOf(
			agents.flatMap(({ id }) => charges.get(id) ?? []),
			"share",
		);
	return {
		agents: (children.get(null) ?? []).flatMap(subtree).map((agent) => ({
			...agent,
			id: prefix + agent.id,
			parent_id: agent.parent_id && prefix + agent.parent_id,
			child_ids: agent.child_ids.map((id) => prefix + id),
			run_id: runId,
			seconds:
				agent.started_at === null || agent.ended_at === null
					? null
					: Math.max(0, agent.ended_at - agent.started_at) / 1000,
			tool_calls: calls.get(agent.id)?.length ?? 0,
			own: spend([agent]),
			subtree: spend(subtree(agent)),
		})),
		tool_calls: tree.tool_calls.map((call) => ({ ...call, agent_id: prefix + call.agent_id })),
		requests: tree.requests.map(({ id, agent_id, record, started_at, ended_at }) => ({
			id,
			agent_id: prefix + agent_id,
			model: record?.model ?? null,
			usage: record?.usage ?? null,
			exact: record?.exact ?? false,
			cost_usd: costs.get(id) ?? null,
			started_at,
			ended_at,
		})),
	};
}
