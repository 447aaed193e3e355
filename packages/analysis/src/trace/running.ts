import { groupBy, isRunning, type Session } from "@fanmeter/events";
import { coverAll, type Timed } from "./times.js";
import type { Trace } from "./types.js";

/** Those of a run's agents whose end nothing shows, each with the last time that it was heard of. */
export type OpenAgents = Map<string, number | undefined>;

export function findOpenAgents({ agents, requests, tool_calls }: Trace, session: Session): OpenAgents {
	const open = new Set(session.agents.flatMap(({ id, status }) => (status === "running" ? id : [])));
	const steps = groupBy(
		[...requests, ...tool_calls].filter(({ agent_id }) => open.has(agent_id)),
		({ agent_id }) => agent_id,
	);
	const lastHeard = (agent: Timed & { id: string }): number | undefined =>
		coverAll([agent, ...(steps.get(agent.id) ?? [])])?.ended_at;
	return new Map(agents.filter(({ id }) => open.has(id)).map((agent) => [agent.id, lastHeard(agent)]));
}

export function listRunning(open: OpenAgents, now: number): string[] {
	return [...open].flatMap(([id, ended_at]) =>
		ended_at !== undefined && isRunning({ status: "running", ended_at }, now) ? id : [],
	);
}

/** One run's trace as it stands now. An open agent is running, and so are those above it, or else its end is unknown. */
export function markRunning(trace: Trace, open: OpenAgents, now: number): Trace {
	if (open.size === 0) return trace;
	const running = new Set<string | null>(listRunning(open, now));
	// Children come after their parents, so going backwards reaches the root.
	for (const { id, parent_id } of trace.agents.toReversed()) if (running.has(id)) running.add(parent_id);
	const latest = new Map(trace.requests.map(({ agent_id, id }) => [agent_id, id]));
	const mark = <Item extends Pick<Trace["runs"][number], "status" | "ended_at">>(
		item: Item,
		id: string | null,
	): Item => {
		if (running.has(id)) return { ...item, status: "running", ended_at: null };
		return item.status === "running" ? { ...item, status: "unknown", ended_at: open.get(id ?? "") ?? null } : item;
	};
	return {
		...trace,
		runs: trace.runs.map((run) => mark(run, run.root_id)),
		agents: trace.agents.map((agent) => mark(agent, agent.id)),
		// A call that a crash left unanswered must not be drawn up to now.
		tool_calls: trace.tool_calls.map((call) => {
			const isUnderWay = running.has(call.agent_id) && latest.get(call.agent_id) === call.request_id;
			return running.size > 0 && call.ended_at === null && !isUnderWay ? { ...call, started_at: null } : call;
		}),
	};
}
