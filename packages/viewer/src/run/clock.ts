import { joined } from "@fanmeter/analysis";
import { bisector, cumsum, max, min, sum } from "d3-array";
import type { AgentActivity, RunActivity } from "./activity.js";

const IDLE_MS = 120_000;

export interface Timed {
	started_at: number | null;
	ended_at: number | null;
}

export interface Span {
	started_at: number;
	ended_at: number;
}

export const secondsIn = (spans: Span[]): number => sum(spans, (span) => span.ended_at - span.started_at) / 1000;

const byStart = bisector((span: Span) => span.started_at);

/** A run's time axis. A session left open overnight would squeeze its work into slivers, so idle stretches are cut out. */
export class Clock {
	/** False where the source has no clock. */
	readonly isSet: boolean;
	readonly idle: Span[];
	readonly downtime: Span[];
	/** From the start to the end, and the same without the idle stretches, which is the axis's length. */
	readonly wallSeconds: number;
	readonly axisSeconds: number;
	readonly #start: number;
	readonly #end: number;
	readonly #isRunning: boolean;
	readonly #idleSums: Float64Array;

	/** With `now`, what is still running reaches to it. */
	constructor({ run, agents }: RunActivity, now?: number) {
		const all = [...agents.values()];
		const work = all.flatMap((one): Timed[] => [...one.requests, ...one.ownWork, ...(one.agent.waits ?? [])]);
		const edges = (items: Timed[]): number[] =>
			items.flatMap(({ started_at, ended_at }) => [started_at, ended_at]).filter((time) => time !== null);
		const instants = edges(all.map(({ agent }) => agent));
		const times = [...instants, ...edges(work)];
		this.isSet = times.length > 0;
		this.#isRunning = run.status === "running" && this.isSet;
		this.#start = min(times) ?? 0;
		// The reader's clock may be behind the run's, and no event may fall off the end of the axis.
		this.#end = Math.max(max(times) ?? 0, this.#isRunning ? (now ?? 0) : 0);
		this.downtime = this.spans(run.downtime ?? []);
		const marks = [...instants, this.#end].map((time) => ({ started_at: time, ended_at: time }));
		const busy = joined([...marks, ...this.spans(work)], IDLE_MS);
		this.idle = busy.slice(1).map((next, at) => ({ started_at: busy[at]?.ended_at ?? 0, ended_at: next.started_at }));
		this.#idleSums = cumsum(this.idle, (span) => span.ended_at - span.started_at);
		this.wallSeconds = (this.#end - this.#start) / 1000;
		this.axisSeconds = this.#secondsAt(this.#end);
	}

	/** What has no end reaches to the end of a running run's axis. Otherwise it is left out, as is what has no start. */
	spans(items: Timed[]): Span[] {
		return items.flatMap(({ started_at, ended_at }) => {
			const end = ended_at ?? (this.#isRunning ? this.#end : null);
			return started_at === null || end === null ? [] : { started_at, ended_at: Math.max(started_at, end) };
		});
	}

	/** How long they took in all, less any time in which the run's process was down. */
	seconds(items: Timed[]): number {
		const spans = this.spans(items);
		const shared = (a: Span, b: Span): number =>
			Math.max(0, Math.min(a.ended_at, b.ended_at) - Math.max(a.started_at, b.started_at));
		return secondsIn(spans) - sum(this.downtime, (down) => sum(spans, (span) => shared(span, down))) / 1000;
	}

	/** Null when that is not known. */
	duration(item: Timed): number | null {
		return this.spans([item]).length > 0 ? this.seconds([item]) : null;
	}

	/** From 0 to 1. */
	place(time: number): number {
		return this.#secondsAt(time) / (this.axisSeconds || 1);
	}

	#secondsAt(time: number): number {
		const last = byStart.left(this.idle, time) - 1;
		const unspent = Math.max(0, (this.idle[last]?.ended_at ?? 0) - time);
		return (time - this.#start - (this.#idleSums[last] ?? 0) + unspent) / 1000;
	}
}

/** The times in which an agent was ready and was not let go on. A run with no record of them still shows the first. */
export function listWaits({ agent, requests, approvals }: AgentActivity): Timed[] {
	const first = requests[0]?.started_at;
	const untilFirst = first && agent.parent_id !== null ? [{ started_at: agent.started_at, ended_at: first }] : [];
	return [...(agent.waits ?? untilFirst), ...approvals];
}

/** An agent's time with its waits apart, so that equal tasks read alike however long each queued. */
export function timeAgent(activity: AgentActivity, clock: Clock): { seconds: number; waited: number } | null {
	const whole = clock.duration(activity.agent);
	if (whole === null) return null;
	const waited = clock.seconds(joined(clock.spans(listWaits(activity))));
	return { seconds: Math.max(0, whole - waited), waited };
}
