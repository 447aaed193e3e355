import type { Corpus, Gate } from "@fanmeter/experiment/report";
import { buildReport, isFailure, roundReport } from "@fanmeter/experiment/report";
import { printDocument } from "../output/document.js";
import { printJson, printNotice, printText } from "../output/text.js";
import { printComparisonsCsv, printRunsCsv } from "./csv.js";
import { reportDocument } from "./document.js";
import { summaryDocument } from "./summary.js";

export type ReportFormat = "table" | "json" | "markdown" | "summary" | "csv" | "html";

export interface PrintOptions {
	gates?: Gate[];
	/** CSV gets a row for each run, in place of one for each comparison. */
	runs?: boolean;
	detail?: boolean;
}

/** Sets exit code 1 when a control or a gate failed, or the stated results are wrong. */
export async function printReport(corpus: Corpus, format: ReportFormat, options: PrintOptions = {}): Promise<void> {
	const report = buildReport(corpus, options.gates);
	const failures = report.findings.filter(isFailure);
	if (failures.length > 0) process.exitCode = 1;
	if (format === "table" || format === "markdown") return printDocument(reportDocument(report, corpus), format);
	// The other formats usually go to a file or a program, where nobody would see why the command failed.
	for (const { code, message } of failures) printNotice(`${code}: ${message}`);
	if (format === "summary") printDocument(summaryDocument(report), "markdown");
	else if (format === "json") printJson(roundReport(report));
	else if (format === "html") printText((await import("../html/report/page.js")).renderReportPage(corpus, options));
	else if (options.runs) printRunsCsv(corpus);
	else printComparisonsCsv(roundReport(report));
}
