import { groupBy } from "@fanmeter/events";
import { isTimed, workOf } from "./critical-path.js";
import type { Activity } from "./trace.js";

export interface Parallelism {
	wall_seconds: number;
	/** The part of the wall time in which any agent was in a request or a tool call. */
	active_seconds: number;
	/** That time for each agent, added up. */
	work_seconds: number;
	/** Work over active time: 1 means that the agents took turns. */
	average: number;
	peak: number;
}

interface Span {
	started_at: number;
	ended_at: number;
}

/** Each run is taken alone, since two sessions that overlap are no parallel work of either. */
export function parallelismOf(runs: Activity[]): Parallelism | null {
	const busy = runs.map((run) =>
		[...groupBy(workOf(run), ({ agent_id }) => agent_id).values()].flatMap((spans) => joined(spans)),
	);
	const [work, active] = [seconds(busy.flat()), seconds(busy.flatMap((spans) => joined(spans)))];
	if (active === 0) return null;
	return {
		wall_seconds: seconds(runs.flatMap(lifeOf)),
		active_seconds: active,
		work_seconds: work,
		average: work / active,
		peak: busy.reduce((peak, spans) => Math.max(peak, mostAtOnce(spans)), 0),
	};
}

/** The root's own span or, where the input lacks an end of it, all that was seen of the run. */
function lifeOf(run: Activity): Span[] {
	const [root] = run.agents;
	if (root && isTimed(root)) return [root];
	const start = root?.started_at ?? null;
	return joined([...workOf(run), ...(start === null ? [] : [{ started_at: start, ended_at: start }])], Infinity);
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
