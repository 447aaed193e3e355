import { groupBy } from "@fanmeter/events";
import { isTimed, listWork } from "./critical-path.js";
import type { Activity, Parallelism } from "./types.js";

interface Span {
	started_at: number;
	ended_at: number;
}

export function measureParallelism(run: Activity): Parallelism | null {
	const busy = [...groupBy(listWork(run), ({ agent_id }) => agent_id).values()].flatMap((spans) => joined(spans));
	const [work, active] = [seconds(busy), seconds(joined(busy))];
	if (active === 0) return null;
	return {
		wall_seconds: seconds(lifespan(run)),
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

/** The root's own span or, where the input lacks an end of it, all that was seen of the run. */
function lifespan(run: Activity): Span[] {
	const [root] = run.agents;
	if (root && isTimed(root)) return [root];
	const start = root?.started_at ?? null;
	return joined([...listWork(run), ...(start === null ? [] : [{ started_at: start, ended_at: start }])], Infinity);
}

function seconds(spans: Span[]): number {
	return spans.reduce((sum, { started_at, ended_at }) => sum + ended_at - started_at, 0) / 1000;
}

/** Joins spans that overlap, or lie at most `gap` milliseconds apart. */
export function joined(spans: Span[], gap = 0): Span[] {
	const apart: Span[] = [];
	for (const { started_at, ended_at } of spans.toSorted((a, b) => a.started_at - b.started_at)) {
		const last = apart.at(-1);
		if (last && started_at <= last.ended_at + gap) last.ended_at = Math.max(last.ended_at, ended_at);
		else apart.push({ started_at, ended_at });
	}
	return apart;
}

function mostAtOnce(spans: Span[]): number {
	const edges = spans.flatMap(({ started_at, ended_at }) => [
		{ at: started_at, step: 1 },
		{ at: ended_at, step: -1 },
	]);
	let [running, most] = [0, 0];
	for (const { step } of edges.sort((a, b) => a.at - b.at || a.step - b.step)) {
		running += step;
		most = Math.max(most, running);
	}
	return most;
}
