import type { AgentNode, ApprovalNode } from "@fanmeter/events";

export interface Timed {
	started_at: number | null;
	ended_at: number | null;
}

export interface Span {
	started_at: number;
	ended_at: number;
}

/** What has no end reaches to `openEnd`. Without one it is left out, as is what has no start. */
export function toSpans(items: Timed[], openEnd: number | null = null): Span[] {
	const spans: Span[] = [];
	for (const { started_at, ended_at } of items) {
		const end = ended_at ?? openEnd;
		if (started_at !== null && end !== null) spans.push({ started_at, ended_at: Math.max(started_at, end) });
	}
	return spans;
}

/** Their lengths added up, less any time in which the run's process was down. */
export function secondsIn(spans: Span[], downtime: Span[] = []): number {
	let ms = 0;
	for (const { started_at, ended_at } of spans) {
		ms += ended_at - started_at;
		for (const down of downtime)
			ms -= Math.max(0, Math.min(ended_at, down.ended_at) - Math.max(started_at, down.started_at));
	}
	return ms / 1000;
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

/** From the first moment that is known of them to the last. Null where none is. */
export function coverAll(items: Timed[]): Span | null {
	let [first, last] = [Infinity, -Infinity];
	for (const { started_at, ended_at } of items) {
		first = Math.min(first, started_at ?? first, ended_at ?? first);
		last = Math.max(last, started_at ?? last, ended_at ?? last);
	}
	return first <= last ? { started_at: first, ended_at: last } : null;
}

interface Life {
	agent: Pick<AgentNode, "parent_id" | "waits" | "started_at" | "ended_at">;
	requests: Timed[];
	approvals: ApprovalNode[];
}

/** The times in which an agent was ready and was not let go on. A run with no record of them still shows the first. */
export function listWaits({ agent, requests, approvals }: Life): Timed[] {
	const first = requests[0]?.started_at;
	const untilFirst = first && agent.parent_id !== null ? [{ started_at: agent.started_at, ended_at: first }] : [];
	return [...(agent.waits ?? untilFirst), ...approvals];
}

/** An agent's time with its waits apart, so that equal tasks read alike however long each queued. */
export function timeAgent(
	life: Life,
	{ downtime, openEnd }: { downtime: Span[]; openEnd: number | null },
): { seconds: number; waited: number } | null {
	const whole = toSpans([life.agent], openEnd);
	if (whole.length === 0) return null;
	const waited = secondsIn(joined(toSpans(listWaits(life), openEnd)), downtime);
	return { seconds: Math.max(0, secondsIn(whole, downtime) - waited), waited };
}
