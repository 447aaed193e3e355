import { joinTraces, type Trace, type Warning } from "@fanmeter/analysis";
import { convertRuns } from "@fanmeter/analysis/node";
import { UsageError } from "../../cli/failure.js";
import { printBytes, printText } from "../../output/text.js";
import { loadPricer, openHistory, printWarnings } from "../inputs.js";
import { explainMissing, sortNames } from "../names.js";
import { countTextRuns, prepareConversion } from "./convert.js";
import type { TraceFlags } from "./flags.js";
import { JsonTrace } from "./json.js";
import type { RunOutput } from "./run-output.js";

/** Takes the runs one by one, and prints what it has not yet once there was at least one. */
interface Printer {
	add(output: RunOutput): void | Promise<void>;
	print(warnings: Warning[]): void | Promise<void>;
}

export async function runTrace(names: string[], flags: TraceFlags): Promise<void> {
	const { format, detail, touching } = flags;
	if (touching === "") throw new UsageError("--touching is empty. Give a glob, such as 'src/**'.");
	const { paths, sessions } = sortNames(names);
	const live = paths.includes("-") ? (await import("./live.js")).followLive(await loadPricer(flags.prices)) : undefined;
	const history = await openHistory(paths, flags, { follow: live });
	const recipe = { format, detail, touching };
	const options = { ...history.options, sessions: sessions.length > 0 ? sessions : undefined };
	const workerUrl = new URL("./trace-worker.js", import.meta.url);
	const conversion = { recipe, prepare: prepareConversion, workerUrl, textRuns: countTextRuns(recipe) };

	const printer = choosePrinter(flags);
	const read = await convertRuns(history.inputs, options, conversion, (output) => printer.add(output)).catch(
		explainMissing,
	);
	const warnings = [...read.billWarnings, ...read.warnings];
	if (read.runs === 0) {
		const cause = warnings[0]?.message ?? "A cost log holds totals alone.";
		throw new UsageError(
			`${names.join(", ")} holds no run to trace. ${cause} Give a stream, a transcript or an event file.`,
		);
	}
	await printer.print(warnings);
	printWarnings(warnings);
}

function choosePrinter({ format, detail }: TraceFlags): Printer {
	if (format === "json") return new JsonTrace();
	if (format === "perfetto") return printPerfetto();
	if (format === "events" || format === "otlp")
		return { add: ({ parts: [lines] }) => lines && printBytes(lines), print: () => {} };
	const traces: Trace[] = [];
	return {
		add: ({ trace }) => void (trace && traces.push(trace)),
		print: async (warnings) => {
			const trace = { ...joinTraces(traces), warnings };
			if (format === "csv") (await import("./csv.js")).printTraceCsv(trace);
			else if (format === "html")
				printText((await import("@fanmeter/viewer/pages")).renderTracePage(trace, { detail }));
			else (await import("./view.js")).printTrace(trace, format === "markdown" ? format : "table");
		},
	};
}

function printPerfetto(): Printer {
	let [runs, simulated] = [0, false];
	return {
		add: async ({ trace, parts: [events] }) => {
			simulated ||= trace?.simulated === true;
			if (events) await printBytes(events, runs++ > 0 ? ",\n" : '{"displayTimeUnit":"ms","traceEvents":[\n');
		},
		print: () => printText(`\n],"otherData":{"simulated":${simulated}}}\n`),
	};
}
