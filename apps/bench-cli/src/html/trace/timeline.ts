import type { Trace, TraceAgent, TraceRun } from "@fanmeter/analysis";
import { isTimed, joined, type Segment, workOf } from "@fanmeter/analysis";
import { groupBy } from "@fanmeter/events";
import { shownName } from "../privacy.js";

const IDLE_MS = 120_000;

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

export interface Timeline {
	run: TraceRun;
	lanes: Lane[];
}

export function timelinesOf(trace: Trace): Timeline[] {
	const tools = new Map(trace.tool_calls.map(({ id, name }) => [id, shownName(name)]));
	const named = workOf(trace)
		.sort((a, b) => a.started_at - b.started_at)
		.map((step) => ({ ...step, name: tools.get(step.tool_call_id ?? "") ?? "Model request" }));
	const work = groupBy(named, ({ agent_id }) => agent_id);
	const critical = groupBy(trace.critical_path, ({ agent_id }) => agent_id);
	const lanes = trace.agents.map((agent, index) => ({
		agent,
		number: index,
		label: `${shownName(agent.agent_type, 22)}${index > 0 ? ` #${index}` : ""}`,
		work: work.get(agent.id) ?? [],
		critical: critical.get(agent.id) ?? [],
	}));
	const byRun = groupBy(lanes, ({ agent }) => agent.run_id);
	return trace.runs.map((run) => ({ run, lanes: byRun.get(run.run_id) ?? [] }));
}

export interface Clock {
	/** Seconds since the run began, not counting the idle stretches. */
	secondsAt(time: number): number;
	idle: Span[];
}

/** A session left open overnight would squeeze all of its work into slivers, so long idle stretches are cut out. */
export function clockOf(lanes: Lane[]): Clock | null {
	const lives = lanes.map(({ agent }) => agent).filter(isTimed);
	const instants = lives.flatMap(({ started_at, ended_at }) =>
		[started_at, ended_at].map((at) => ({ started_at: at, ended_at: at })),
	);
	const busy = joined([...instants, ...lanes.flatMap(({ work }) => work)], IDLE_MS);
	const origin = busy[0]?.started_at;
	if (origin === undefined) return null;
	const idle = busy
		.slice(1)
		.map(({ started_at }, index) => ({ started_at: busy[index]?.ended_at ?? 0, ended_at: started_at }));
	const idleBefore = (time: number): number =>
		idle.reduce((sum, { started_at, ended_at }) => sum + Math.max(0, Math.min(time, ended_at) - started_at), 0);
	return { secondsAt: (time) => (time - origin - idleBefore(time)) / 1000, idle };
}

export const secondsIn = (spans: Span[]): number =>
	spans.reduce((sum, { started_at, ended_at }) => sum + ended_at - started_at, 0) / 1000;
