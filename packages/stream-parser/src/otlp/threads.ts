import { groupBy } from "@fanmeter/events";
import { hasUsage, isAgent, isModelCall, isToolCall } from "./conventions.js";
import type { Span } from "./spans.js";

/** One agent's spans, each list in the order that they began. */
export interface SpanThread {
	id: string;
	/** Undefined for model calls that no agent's span holds. */
	span: Span | undefined;
	parent: SpanThread | undefined;
	/** The tool call within which it ran. */
	spawn: Span | undefined;
	requests: Span[];
	calls: Span[];
}

interface Place {
	span: Span;
	thread: SpanThread | undefined;
	/** The tool call that the span lies in, with no agent's span between them. */
	call: Span | undefined;
	/** The spans with usage that it lies in, with no tool call between them. */
	sums: Span | undefined;
}

/** Sorts one trace's spans into agents, parents first. Only the innermost usage counts, since outer spans repeat its sum. */
export function findThreads(spans: Span[]): SpanThread[] {
	const ids = new Set<string | undefined>(spans.map(({ id }) => id));
	const ordered = spans.toSorted((a, b) => (a.start ?? 0) - (b.start ?? 0));
	const byParent = groupBy(ordered, ({ parentId }) => (ids.has(parentId) ? parentId : undefined));
	const threads = new Map<string, SpanThread>();
	const open = (id: string, span?: Span, parent?: SpanThread, spawn?: Span): SpanThread => {
		const thread = threads.get(id) ?? { id, span, parent, spawn, requests: [], calls: [] };
		threads.set(id, thread);
		return thread;
	};
	const repeats = new Set<Span | undefined>();
	const places = (byParent.get(undefined) ?? []).map(
		(span): Place => ({ span, thread: undefined, call: undefined, sums: undefined }),
	);
	for (let { span, thread, call, sums } of places) {
		if (isAgent(span)) [thread, call] = [open(span.id, span, thread, call), undefined];
		if (isToolCall(span)) {
			thread ??= open("main");
			thread.calls.push(span);
			[call, sums] = [span, undefined];
		} else if (isModelCall(span)) {
			[thread, call] = [call ? open(call.id, undefined, thread, call) : (thread ?? open("main")), undefined];
			if (hasUsage(span)) repeats.add(sums);
			if (hasUsage(span) || !sums) thread.requests.push(span);
			if (hasUsage(span) || !sums) sums = span;
		}
		for (const child of byParent.get(span.id) ?? []) places.push({ span: child, thread, call, sums });
	}
	const byStart = (a: Span, b: Span): number => (a.start ?? 0) - (b.start ?? 0);
	for (const thread of threads.values()) {
		thread.requests = thread.requests.filter((span) => !repeats.has(span)).sort(byStart);
		thread.calls.sort(byStart);
	}
	return [...threads.values()];
}
