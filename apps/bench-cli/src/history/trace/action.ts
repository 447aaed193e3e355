import { joinTraces, traceRun } from "@fanmeter/analysis";
import { foldEvents } from "@fanmeter/events";
import { meter, priceRun, settle, subtotalOf } from "@fanmeter/metering";
import { readRuns } from "@fanmeter/stream-parser/node";
import { UsageError } from "../../cli/failure.js";
import { printJson } from "../../output/text.js";
import type { TraceFlags } from "../commands.js";
import { inputsOf, loadPricer, printWarnings } from "../inputs.js";

export async function runTrace(paths: string[], { format, touching, prices, detail }: TraceFlags): Promise<void> {
	if (touching === "") throw new UsageError("--touching is empty. Give a glob, such as 'src/**'.");
	const pricer = await loadPricer(prices);
	const live = paths.includes("-") ? await import("./live.js") : null;
	const { runs, ledger, warnings } = await readRuns(
		inputsOf(paths, (chunks) => live?.followLive(chunks, pricer) ?? chunks),
	);
	if (runs.length === 0) {
		const cause = warnings[0]?.message ?? "A cost log holds totals alone.";
		throw new UsageError(
			`${paths.join(", ")} holds no run to trace. ${cause} Give a stream, a transcript or an event file.`,
		);
	}
	const bill = settle(ledger, pricer);
	const trace = joinTraces(
		runs.map(({ events }) => foldEvents(events)).map((tree) => traceRun(tree, priceRun(tree, pricer))),
	);
	trace.warnings = [...meter([subtotalOf(bill)]).warnings, ...warnings];
	if (touching !== undefined) trace.touching = (await import("./touching.js")).touchingOf(trace, touching);

	if (format === "json") printJson(trace);
	else if (format === "csv") (await import("./csv.js")).printTraceCsv(trace);
	else if (format === "html")
		process.stdout.write((await import("@fanmeter/viewer/pages")).renderTracePage(trace, { detail }));
	else if (format === "perfetto")
		printJson((await import("../../html/trace/perfetto.js")).perfettoOf(trace, { detail }));
	else (await import("./view.js")).printTrace(trace, format);
	printWarnings(trace.warnings);
}
