import type { Trace } from "@fanmeter/analysis";
import { isTimed } from "@fanmeter/analysis";
import { shorten } from "@fanmeter/metering/figures";
import { shareableTrace } from "@fanmeter/viewer/share";
import { type Lane, type Span, timelinesOf } from "./timeline.js";

const MOST_TEXT = 2000;

interface Slice extends Span {
	name: string;
	cat: string;
	args?: Record<string, unknown>;
}

interface Track {
	name: string;
	slices: Slice[];
}

/** Chrome's trace event format: a process for each run, and threads for its critical path and for each agent. */
export function perfettoOf(whole: Trace, { detail }: { detail?: boolean }): object {
	const trace = detail ? whole : shareableTrace(whole);
	const calls = new Map(trace.tool_calls.map((call) => [call.id, call]));
	const origin = trace.agents.reduce((least, { started_at }) => Math.min(least, started_at ?? least), Infinity);
	const stepsOf = ({ work }: Lane): Slice[] =>
		work.map(({ name, kind, tool_call_id, started_at, ended_at }) => {
			const call = calls.get(tool_call_id ?? "");
			const told = detail && { input: call?.input, output: shorten(call?.output ?? "", MOST_TEXT) };
			return { name, cat: kind, started_at, ended_at, args: call && { is_error: call.is_error, ...told } };
		});
	const traceEvents = timelinesOf(trace).flatMap(({ run, lanes }, index) => {
		const pid = index + 1;
		const tracks = [criticalTrack(lanes), ...lanes.flatMap((lane) => agentTracks(lane, stepsOf(lane), detail))];
		return [
			{ ph: "M", pid, name: "process_name", args: { name: `Run ${pid}${run.simulated ? " (simulated)" : ""}` } },
			...tracks.flatMap((track, order) => eventsOf(track, pid, order + 1, origin)),
		];
	});
	return { displayTimeUnit: "ms", otherData: { simulated: trace.simulated }, traceEvents };
}

function criticalTrack(lanes: Lane[]): Track {
	const slices = lanes.flatMap(({ label, critical }) =>
		critical.map(({ kind, started_at, ended_at }) => ({
			name: `${label}: ${kind}`,
			cat: "critical_path",
			started_at,
			ended_at,
		})),
	);
	return { name: "Critical path", slices: slices.sort((a, b) => a.started_at - b.started_at) };
}

/** Slices on one thread must nest, so a step that overlaps another goes to a further thread of the same agent. */
function agentTracks({ agent, label }: Lane, steps: Slice[], detail: boolean | undefined): Track[] {
	const args = {
		status: agent.status,
		cost_usd: agent.own.cost_usd,
		lower_bound: !agent.own.exact || agent.own.unpriced_requests > 0,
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

function eventsOf({ name, slices }: Track, pid: number, order: number, origin: number): object[] {
	// Perfetto takes thread ids to be unique across processes.
	const tid = pid * 1_000_000 + order;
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
