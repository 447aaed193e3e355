import { type Trace, toPerfetto, type Warning } from "@fanmeter/analysis";
import { forEachRun, spoolTrace, type TraceOptions, traceFiles } from "@fanmeter/analysis/node";
import { createPricer } from "@fanmeter/metering";
import type { Input } from "@fanmeter/stream-parser/node";
import { UsageError } from "../../cli/failure.js";
import { printJson, printParts, printText, renderJson } from "../../output/text.js";
import { loadPricer, openHistory, printWarnings } from "../inputs.js";
import { explainMissing, sortNames } from "../names.js";
import type { TraceFlags } from "./flags.js";
import { renderTraceJson } from "./json.js";

interface Outcome {
	runs: number;
	warnings: Warning[];
}

export async function runTrace(names: string[], flags: TraceFlags): Promise<void> {
	const { format, touching } = flags;
	if (touching === "") throw new UsageError("--touching is empty. Give a glob, such as 'src/**'.");
	const { paths, sessions } = sortNames(names);
	const live = paths.includes("-") ? (await import("./live.js")).followLive(await loadPricer(flags.prices)) : undefined;
	const history = await openHistory(paths, flags, { follow: live });
	const options = { ...history.options, touching, sessions: sessions.length > 0 ? sessions : undefined };

	const print = format === "json" ? printAsJson : format === "events" || format === "otlp" ? printEachRun : printWhole;
	const { runs, warnings } = await print(history.inputs, options, flags).catch(explainMissing);
	if (runs > 0) return printWarnings(warnings);
	const cause = warnings[0]?.message ?? "A cost log holds totals alone.";
	throw new UsageError(
		`${names.join(", ")} holds no run to trace. ${cause} Give a stream, a transcript or an event file.`,
	);
}

async function printAsJson(inputs: Input[], options: TraceOptions): Promise<Outcome> {
	return spoolTrace(inputs, options, async (trace) => {
		if (trace.runs > 0) await printParts(renderTraceJson(trace));
		return { runs: trace.runs, warnings: trace.rest.warnings };
	});
}

async function printEachRun(inputs: Input[], options: TraceOptions, { format, detail }: TraceFlags): Promise<Outcome> {
	const otlp = format === "otlp" && (await import("./otlp.js")).describeForOtlp(createPricer(options), detail);
	const { runs, billWarnings, warnings } = await forEachRun(inputs, options, (run) =>
		printParts((otlp ? [otlp(run)] : run.events).map((line) => `${renderJson(line)}\n`)),
	);
	return { runs, warnings: [...billWarnings, ...warnings] };
}

async function printWhole(inputs: Input[], options: TraceOptions, { format, detail }: TraceFlags): Promise<Outcome> {
	const drawn = format === "html" || format === "perfetto";
	const trace = await traceFiles(inputs, {
		...options,
		explain: format === "html",
		keep: drawn ? undefined : keepAgents,
	});
	if (trace.runs.length === 0) return { runs: 0, warnings: trace.warnings };
	if (format === "csv") (await import("./csv.js")).printTraceCsv(trace);
	else if (format === "html") printText((await import("@fanmeter/viewer/pages")).renderTracePage(trace, { detail }));
	else if (format === "perfetto")
		printJson(toPerfetto(detail ? trace : (await import("@fanmeter/viewer/share")).shareableTrace(trace), { detail }));
	else (await import("./view.js")).printTrace(trace, format === "markdown" ? format : "table");
	return { runs: trace.runs.length, warnings: trace.warnings };
}

/** A table has a row for each agent, and needs none of their calls. */
function keepAgents(trace: Trace): Trace {
	const agents = trace.agents.map((agent) => ({ ...agent, context: null, summary: null, text: "" }));
	return { ...trace, agents, tool_calls: [], requests: [] };
}
