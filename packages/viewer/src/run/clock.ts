import { coverAll, joined, type Span, secondsIn, type Timed, toSpans } from "@fanmeter/analysis";
import { bisector, cumsum } from "d3-array";
import type { RunActivity } from "./activity.js";

const IDLE_MS = 120_000;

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
	/** Where what has not ended reaches to, while the run goes on. */
	readonly openEnd: number | null;
	readonly #start: number;
	readonly #end: number;
	readonly #idleSums: Float64Array;

	/** With `now`, what is still running reaches to it. */
	constructor({ run, agents }: RunActivity, now?: number) {
		const all = [...agents.values()];
		const work = all.flatMap((one): Timed[] => [...one.requests, ...one.ownWork, ...(one.agent.waits ?? [])]);
		const lives = all.map(({ agent }) => agent);
		const whole = coverAll([...lives, ...work, ...all.flatMap(({ toolCalls }) => toolCalls)]);
		const isRunning = run.status === "running" && whole !== null;
		this.isSet = whole !== null;
		this.#start = whole?.started_at ?? 0;
		// The reader's clock may be behind the run's, and no event may fall off the end of the axis.
		this.#end = Math.max(whole?.ended_at ?? 0, isRunning ? (now ?? 0) : 0);
		this.openEnd = isRunning ? this.#end : null;
		const instants = lives
			.flatMap(({ started_at, ended_at }) => [started_at, ended_at])
			.filter((time) => time !== null);
		this.downtime = this.spans(run.downtime ?? []);
		const marks = [...instants, this.#end].map((time) => ({ started_at: time, ended_at: time }));
		const busy = joined([...marks, ...this.spans(work)], IDLE_MS);
		this.idle = busy.slice(1).map((next, at) => ({ started_at: busy[at]?.ended_at ?? 0, ended_at: next.started_at }));
		this.#idleSums = cumsum(this.idle, (span) => span.ended_at - span.started_at);
		this.wallSeconds = (this.#end - this.#start) / 1000;
		this.axisSeconds = this.#secondsAt(this.#end);
	}

	spans(items: Timed[]): Span[] {
		return toSpans(items, this.openEnd);
	}

	/** How long they took in all, less any time in which the run's process was down. */
	seconds(items: Timed[]): number {
		return secondsIn(this.spans(items), this.downtime);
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
