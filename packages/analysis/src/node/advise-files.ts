import { createPricer } from "@fanmeter/metering";
import type { Input } from "@fanmeter/stream-parser/node";
import type { AdviseOptions } from "../advice/report/report.js";
import type { AdviceReport } from "../advice/types.js";
import type { HistoryOptions } from "./options.js";
import { summariseFiles } from "./summarise.js";

export interface AdviseFilesOptions extends HistoryOptions, Omit<AdviseOptions, "pricer"> {}

const COST_LOG = {
	code: "cost-log",
	message: "A cost log holds totals, and no requests to replay, so its sessions are left out. Give their transcripts.",
};

/** What `fanmeter advise --json` prints for these files and folders. */
export async function adviseFiles(inputs: Input[], options: AdviseFilesOptions = {}): Promise<AdviceReport> {
	// Whoever imports this entry point to meter or to trace would otherwise load the advice and its statistics too.
	const { mergeSummaries } = await import("../advice/report/report.js");
	const { summaries, logRows, warnings } = await summariseFiles(inputs, options, "advice");
	const report = mergeSummaries(summaries, { ...options, pricer: createPricer(options) });
	return { ...report, warnings: [...report.warnings, ...(logRows.length > 0 ? [COST_LOG] : []), ...warnings] };
}
