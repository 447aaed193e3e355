import type { Corpus } from "../corpus/schema.js";
import { printDocument } from "../output/document.js";
import { printJson, printNotice } from "../output/text.js";
import { buildReport, type Report } from "./build.js";
import { toThreeDecimals } from "./comparisons.js";
import { printComparisonsCsv, printRunsCsv } from "./csv.js";
import { reportDocument } from "./document.js";
import { isFailure } from "./findings/finding.js";
import type { Gate } from "./gates.js";

export type ReportFormat = "table" | "json" | "markdown" | "csv" | "html";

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
	if (format === "json") printJson(rounded(report));
	else if (format === "html")
		process.stdout.write((await import("../html/report/page.js")).renderReportPage(corpus, options));
	else if (options.runs) printRunsCsv(corpus);
	else printComparisonsCsv(rounded(report));
}

function rounded(report: Report): Report {
	return {
		...report,
		comparisons: report.comparisons.map(toThreeDecimals),
		cost_mechanism: report.cost_mechanism.map((one) => ({ ...one, repriced: one.repriced.map(toThreeDecimals) })),
	};
}
