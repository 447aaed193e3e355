import { parseGate, readCorpus } from "@fanmeter/experiment/report";
import { UsageError } from "../cli/failure.js";
import { printReport, type ReportFormat } from "./print.js";

interface ReportFlags {
	format: ReportFormat;
	failIf?: string[];
	runs?: boolean;
	detail?: boolean;
}

export async function report(path: string, { format, failIf = [], runs, detail }: ReportFlags): Promise<void> {
	if (runs && format !== "csv") throw new UsageError("--runs chooses the rows of a CSV file. Add --format csv.");
	const gates = failIf.map(parseGate);
	const corpus = await readCorpus(path);
	if (corpus.runs.length === 0)
		throw new UsageError(`${path}: runs is empty, so there is nothing to report. Give a corpus that holds runs.`);
	await printReport(corpus, format, { gates, runs, detail });
}
