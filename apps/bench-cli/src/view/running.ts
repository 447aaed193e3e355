import type { Trace } from "@fanmeter/analysis";

const SILENCE_MS = 5 * 60_000;

/** The agents that have done anything in the last minutes, and all above them. */
export function findActive({ agents, requests, tool_calls }: Trace, now: number): Set<string> {
	const isRecent = (step: { started_at: number | null; ended_at: number | null }): boolean =>
		(step.ended_at ?? step.started_at ?? 0) > now - SILENCE_MS;
	const active = new Set([...requests, ...tool_calls].filter(isRecent).map(({ agent_id }) => agent_id));
	// Children come after their parents, so going backwards reaches the root.
	for (const agent of agents.toReversed())
		if (active.has(agent.id) || isRecent(agent)) active.add(agent.id).add(agent.parent_id ?? agent.id);
	return active;
}

/** A transcript that breaks off records no end. If its agent is active, that is because it has not ended. */
export function markRunning(trace: Trace, active: Set<string>): Trace {
	const agents = trace.agents.map((agent) =>
		agent.status === "unknown" && active.has(agent.id)
			? { ...agent, status: "running" as const, ended_at: null }
			: agent,
	);
	const running = agents.filter(({ status }) => status === "running");
	const [runIds, agentIds] = [new Set(running.map(({ run_id }) => run_id)), new Set(running.map(({ id }) => id))];
	const latest = new Map(trace.requests.map(({ agent_id, id }) => [agent_id, id]));
	return {
		...trace,
		agents,
		runs: trace.runs.map((run) => (runIds.has(run.run_id) ? { ...run, status: "running", ended_at: null } : run)),
		// A call that a crash left unanswered must not be drawn up to now.
		tool_calls: trace.tool_calls.map((call) => {
			const isUnderWay = agentIds.has(call.agent_id) && latest.get(call.agent_id) === call.request_id;
			return call.ended_at === null && !isUnderWay ? { ...call, started_at: null } : call;
		}),
	};
}
