import { createPricer, type Pricer } from "@fanmeter/metering";
import type { Input } from "@fanmeter/stream-parser/node";
import { joinTraces } from "../trace/join.js";
import { findOpenAgents, markRunning } from "../trace/running.js";
import { traceRun } from "../trace/trace.js";
import type { Trace, Warning } from "../trace/types.js";
import type { HistoryOptions } from "./options.js";
import { forEachRun, type PricedRun } from "./read-runs.js";

export interface TraceOptions extends HistoryOptions {
	/** A glob. The trace then lists the calls that touched matching files. */
	touching?: string;
	/** Adds what each dollar bought, the rebuilds, and the verdict on each delegation. */
	explain?: boolean;
	/** What to keep of each run's trace, where a whole history's text would not fit in memory. */
	keep?: (trace: Trace) => Trace;
}

/** What `fanmeter trace --json` prints for these files and folders. It has no runs if they hold none. */
export async function traceFiles(inputs: Input[], options: TraceOptions = {}): Promise<Trace> {
	const traces: Trace[] = [];
	const warnings = await forEachTrace(inputs, options, (trace) => traces.push(trace));
	return { ...joinTraces(traces), warnings };
}

export async function forEachTrace(
	inputs: Input[],
	options: TraceOptions,
	visit: (trace: Trace) => void,
): Promise<Warning[]> {
	const { keep = (trace) => trace } = options;
	const pricer = createPricer(options);
	const { billWarnings, warnings } = await forEachRun(inputs, options, async (run) =>
		visit(keep(await tracePriced(run, pricer, options))),
	);
	return [...billWarnings, ...warnings];
}

/** One run's trace, as it stands now. */
export async function tracePriced(
	{ tree, priced }: PricedRun,
	pricer: Pricer,
	{ touching, explain }: Pick<TraceOptions, "touching" | "explain">,
): Promise<Trace> {
	const whole = traceRun(tree, priced);
	const trace = markRunning(whole, findOpenAgents(whole, priced.session), Date.now());
	if (touching !== undefined) trace.touching = (await import("./touching.js")).findTouching(tree, touching);
	return explain ? (await import("../trace/explain.js")).explainTrace(trace, priced, pricer) : trace;
}
