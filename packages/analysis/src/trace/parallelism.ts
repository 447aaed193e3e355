import { groupBy } from "@fanmeter/events";
import { listWork } from "./critical-path.js";
import { coverAll, joined, type Span, secondsIn } from "./times.js";
import type { Activity, Parallelism } from "./types.js";

export function measureParallelism(run: Activity): Parallelism | null {
	const busy = [...groupBy(listWork(run), ({ agent_id }) => agent_id).values()].flatMap((spans) => joined(spans));
	const [work, active] = [secondsIn(busy), secondsIn(joined(busy))];
	const whole = coverAll([...run.agents, ...run.requests, ...run.tool_calls]);
	if (active === 0 || !whole) return null;
	return {
		wall_seconds: secondsIn([whole]),
		active_seconds: active,
		work_seconds: work,
		average: work / active,
		peak: mostAtOnce(busy),
	};
}

/** Each run is taken alone, since two sessions that overlap are no parallel work of either. */
export function addParallelism(a: Parallelism | null, b: Parallelism | null): Parallelism | null {
	if (!a || !b) return a ?? b;
	const [work, active] = [a.work_seconds + b.work_seconds, a.active_seconds + b.active_seconds];
	return {
		wall_seconds: a.wall_seconds + b.wall_seconds,
		active_seconds: active,
		work_seconds: work,
		average: work / active,
		peak: Math.max(a.peak, b.peak),
	};
}

function mostAtOnce(spans: Span[]): number {
	const starts = Float64Array.from(spans.map(({ started_at }) => started_at)).sort();
	const ends = Float64Array.from(spans.map(({ ended_at }) => ended_at)).sort();
	let [ended, most] = [0, 0];
	starts.forEach((start, at) => {
		while ((ends[ended] as number) <= start) ended++;
		most = Math.max(most, at + 1 - ended);
	});
	return most;
}
