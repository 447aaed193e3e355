import { foldEvents, type RunEvent } from "@fanmeter/events";
import { createPricer, type PriceList } from "@fanmeter/metering";
import { listSpans } from "@fanmeter/metering/spans";
import { type Context, context, diag, SpanKind, SpanStatusCode, type Tracer, trace } from "@opentelemetry/api";
import { Reader } from "./run/reader.js";
import type { Run } from "./setup/result.js";

export interface SpanOptions {
	/** The default is that of the global provider. */
	tracer?: Tracer;
	/** What the root's span goes under. The default is the active context. */
	parent?: Context;
	/** Adds goals, answers, error messages, and tools' arguments and results. Without it, spans hold no such text. */
	content?: boolean;
	/** The run's own `prices`. */
	prices?: PriceList;
}

/** Records a run's events as spans by the GenAI conventions, with the times that the events carry. */
export function recordSpans(events: Iterable<RunEvent>, options: SpanOptions = {}): void {
	const { tracer = trace.getTracer("@fanmeter/delegation"), parent = context.active(), content, prices } = options;
	const contexts = new Map<string | null, Context>();
	for (const described of listSpans(foldEvents(events), createPricer({ prices }), { content })) {
		const { id, parentId, name, kind, startMs, endMs, attributes, error } = described;
		const above = contexts.get(parentId) ?? parent;
		const spanKind = kind === "client" ? SpanKind.CLIENT : SpanKind.INTERNAL;
		const span = tracer.startSpan(name, { kind: spanKind, startTime: new Date(startMs), attributes }, above);
		if (error) span.setStatus({ code: SpanStatusCode.ERROR, message: error.message });
		span.end(new Date(endMs));
		contexts.set(id, trace.setSpan(above, span));
	}
}

/**
 * The same run, whose spans are recorded when it finishes and before its result resolves. One that is suspended is
 * recorded by the process that finishes it, which gives the earlier events as `resumeFrom`.
 */
export function withSpans<Result>(
	run: Run<Result>,
	options: SpanOptions & { resumeFrom?: readonly RunEvent[] } = {},
): Run<Result> {
	const { parent = context.active(), resumeFrom = [] } = options;
	const source = run[Symbol.asyncIterator]();
	const reader = new Reader();
	const relay = async (): Promise<void> => {
		const events = [...resumeFrom];
		for await (const event of { [Symbol.asyncIterator]: () => source }) {
			reader.push(event);
			if (!event.type.endsWith(".delta")) events.push(event);
			if (event.type === "run.finished") recordSpans(events, { ...options, parent });
		}
	};
	// A tracer that throws must not cost the caller a result that was paid for.
	const relayed = relay()
		.catch((error: unknown) => diag.error("Cannot record a run's spans.", error))
		.finally(() => reader.end());
	return { ...run, result: relayed.then(() => run.result), [Symbol.asyncIterator]: () => reader };
}
