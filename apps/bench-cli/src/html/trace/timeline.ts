import type { Trace, TraceAgent, TraceRun } from "@fanmeter/analysis";
import { type Segment, workOf } from "@fanmeter/analysis";
import { groupBy } from "@fanmeter/events";

export interface Span {
	started_at: number;
	ended_at: number;
}

export interface Lane {
	agent: TraceAgent;
	/** The agent's place in the trace, as in the terminal's table. */
	number: number;
	label: string;
	/** Its requests and tool calls, in order of their start. */
	work: (Segment & { name: string })[];
	critical: Segment[];
}

interface Timeline {
	run: TraceRun;
	lanes: Lane[];
}

export function timelinesOf(trace: Trace): Timeline[] {
	const tools = new Map(trace.tool_calls.map(({ id, name }) => [id, name]));
	const named = workOf(trace)
		.sort((a, b) => a.started_at - b.started_at)
		.map((step) => ({ ...step, name: tools.get(step.tool_call_id ?? "") ?? "Model request" }));
	const work = groupBy(named, ({ agent_id }) => agent_id);
	const critical = groupBy(trace.critical_path, ({ agent_id }) => agent_id);
	const lanes = trace.agents.map((agent, index) => ({
		agent,
		number: index,
		label: `${agent.agent_type}${index > 0 ? ` #${index}` : ""}`,
		work: work.get(agent.id) ?? [],
		critical: critical.get(agent.id) ?? [],
	}));
	const byRun = groupBy(lanes, ({ agent }) => agent.run_id);
	return trace.runs.map((run) => ({ run, lanes: byRun.get(run.run_id) ?? [] }));
}
