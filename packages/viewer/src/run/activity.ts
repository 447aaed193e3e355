import type { Segment, Trace, TraceAgent, TraceCall, TraceRequest, TraceRun } from "@fanmeter/analysis";
import { type ApprovalNode, caption, groupBy } from "@fanmeter/events";
import { firstLine, inertLine } from "../parts/text.js";
import type { Judgement } from "./verdict.js";

/** One agent, with all that the trace holds of it. */
export interface AgentActivity {
	agent: TraceAgent;
	/** Its type and its place in the trace, as in the terminal's table: `Explore #3`. */
	label: string;
	/** What it was asked, in a line. Its label, where that is not known or is private. */
	title: string;
	requests: TraceRequest[];
	toolCalls: TraceCall[];
	/** Its calls that spawn agents or wait for them are no work of its own, and are not among these. */
	ownWork: TraceCall[];
	approvals: ApprovalNode[];
	critical: Segment[];
	/** The delegation that started it. */
	delegation: Judgement | undefined;
}

export interface RunActivity {
	run: TraceRun;
	/** Depth first. */
	agents: Map<string, AgentActivity>;
}

function byAgent<Item extends { agent_id: string }>(items: Item[]): Map<string, Item[]> {
	return groupBy(items, ({ agent_id }) => agent_id);
}

export function sortByAgent(trace: Trace, delegations: Judgement[] = []): RunActivity[] {
	const [requests, calls, critical] = [
		byAgent(trace.requests),
		byAgent(trace.tool_calls),
		byAgent(trace.critical_path),
	];
	const approvals = byAgent(trace.runs.flatMap((run) => run.approvals ?? []));
	const spawns = new Set(trace.agents.map(({ tool_call_id }) => tool_call_id));
	const verdicts = new Map(delegations.flatMap((one) => one.agent_ids.map((id) => [id, one] as const)));
	// A main thread's first prompt may be the client's own markup, and its title is what the user typed.
	const titles = new Map(trace.runs.map(({ root_id, title }) => [root_id, title]));
	const activities = trace.agents.map((agent, index): AgentActivity => {
		const label = inertLine(agent.agent_type) + (index > 0 ? ` #${index}` : "");
		const toolCalls = calls.get(agent.id) ?? [];
		const title = titles.get(agent.id);
		// A title that is only the goal with its lines joined says no more than the goal's first line.
		const ownTitle = title && title !== caption(agent.goal) && title;
		return {
			agent,
			label,
			title: firstLine(ownTitle || agent.description || agent.goal) || label,
			requests: requests.get(agent.id) ?? [],
			toolCalls,
			ownWork: toolCalls.filter(({ id, kind }) => kind !== "spawn" && kind !== "wait" && !spawns.has(id)),
			approvals: approvals.get(agent.id) ?? [],
			critical: critical.get(agent.id) ?? [],
			delegation: verdicts.get(agent.id),
		};
	});
	const byRun = groupBy(activities, ({ agent }) => agent.run_id);
	return trace.runs.map((run) => ({
		run,
		agents: new Map(byRun.get(run.run_id)?.map((activity) => [activity.agent.id, activity])),
	}));
}

export function findModel({ agent, requests }: AgentActivity): string | undefined {
	const model = requests.findLast((request) => request.model)?.model ?? agent.model;
	return model ? inertLine(model) : undefined;
}
