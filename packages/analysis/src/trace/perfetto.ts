import { groupBy, isLowerBound } from "@fanmeter/events";
import { isTimed, listWork } from "./critical-path.js";
import type { Segment, Trace, TraceAgent } from "./types.js";

const MOST_TEXT = 2000;
/** A thread's id has 31 bits, which leaves room for 20,000 runs. */
const THREADS_PER_RUN = 100_000;

interface Slice {
	name: string;
	cat: string;
	started_at: number;
	ended_at: number;
	args?: Record<string, unknown>;
}

interface Track {
	name: string;
	slices: Slice[];
}

/**
 * Chrome's trace event format: a process for each run, and threads for its critical path and for each agent.
 * Goals, and tools' input and output, are in it only with `detail`.
 */
export function toPerfetto(trace: Trace, { detail }: { detail?: boolean } = {}): object {
	return {
		displayTimeUnit: "ms",
		otherData: { simulated: trace.simulated },
		traceEvents: listPerfettoEvents(trace, { detail }),
	};
}

/** Their times count from the trace's start, and its runs are numbered from `firstPid`. */
export function listPerfettoEvents(
	trace: Trace,
	{ detail, firstPid = 1 }: { detail?: boolean; firstPid?: number },
): object[] {
	const calls = new Map(trace.tool_calls.map((call) => [call.id, call]));
	const labels = new Map(
		trace.agents.map(({ id, agent_type }, index) => [id, index > 0 ? `${agent_type} #${index}` : agent_type]),
	);
	const origin = trace.agents.reduce((least, { started_at }) => Math.min(least, started_at ?? least), Infinity);
	const work = groupBy(listWork(trace).sort(byStart), ({ agent_id }) => agent_id);
	const critical = groupBy(trace.critical_path, ({ agent_id }) => agent_id);
	const byRun = groupBy(trace.agents, ({ run_id }) => run_id);

	const toStep = ({ kind, tool_call_id, started_at, ended_at }: Segment): Slice => {
		const call = calls.get(tool_call_id ?? "");
		const told = detail && { input: call?.input, output: cutText(call?.output ?? "") };
		return {
			name: call?.name ?? "Model request",
			cat: kind,
			started_at,
			ended_at,
			args: call && { is_error: call.is_error, ...told },
		};
	};
	const toCriticalStep = ({ agent_id, kind, started_at, ended_at }: Segment): Slice => {
		return { name: `${labels.get(agent_id)}: ${kind}`, cat: "critical_path", started_at, ended_at };
	};
	return trace.runs.flatMap((run, index) => {
		const [pid, agents] = [firstPid + index, byRun.get(run.run_id) ?? []];
		const path = agents.flatMap(({ id }) => critical.get(id) ?? []).sort(byStart);
		const tracks = [
			{ name: "Critical path", slices: path.map(toCriticalStep) },
			...agents.flatMap((agent) =>
				agentTracks(agent, labels.get(agent.id) ?? "", work.get(agent.id)?.map(toStep) ?? [], detail),
			),
		];
		return [
			{ ph: "M", pid, name: "process_name", args: { name: `Run ${pid}${run.simulated ? " (simulated)" : ""}` } },
			...tracks.flatMap((track, order) => toEvents(track, pid, order + 1, origin)),
		];
	});
}

function cutText(text: string): string {
	return text.length > MOST_TEXT ? `${text.slice(0, MOST_TEXT).replace(/[\ud800-\udbff]$/, "")}…` : text;
}

function byStart(a: Segment, b: Segment): number {
	return a.started_at - b.started_at;
}

/** Slices on one thread must nest, so a step that overlaps another goes to a further thread of the same agent. */
function agentTracks(agent: TraceAgent, label: string, steps: Slice[], detail: boolean | undefined): Track[] {
	const args = {
		status: agent.status,
		cost_usd: agent.own.cost_usd,
		lower_bound: isLowerBound(agent.own),
		...agent.own.usage,
		...(detail && { goal: agent.goal }),
	};
	const life = isTimed(agent)
		? [{ name: label, cat: "agent", started_at: agent.started_at, ended_at: agent.ended_at, args }]
		: [];
	const rows: Slice[][] = [[]];
	for (const step of steps) {
		const inside = life.every(({ started_at, ended_at }) => started_at <= step.started_at && step.ended_at <= ended_at);
		const free = rows.find(
			(row, index) => (index > 0 || inside) && (row.at(-1)?.ended_at ?? -Infinity) <= step.started_at,
		);
		if (free) free.push(step);
		else rows.push([step]);
	}
	return rows.map((row, index) =>
		index === 0 ? { name: label, slices: [...life, ...row] } : { name: `${label}, alongside`, slices: row },
	);
}

function toEvents({ name, slices }: Track, pid: number, order: number, origin: number): object[] {
	// Perfetto takes thread ids to be unique across processes.
	const tid = pid * THREADS_PER_RUN + order;
	const micros = (milliseconds: number): number => Math.round(milliseconds * 1000);
	return [
		{ ph: "M", pid, tid, name: "thread_name", args: { name } },
		{ ph: "M", pid, tid, name: "thread_sort_index", args: { sort_index: order } },
		...slices.map(({ started_at, ended_at, ...slice }) => {
			const ts = micros(started_at - origin);
			return { ph: "X", pid, tid, ts, dur: micros(ended_at - origin) - ts, ...slice };
		}),
	];
}
