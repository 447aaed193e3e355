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
	const { ReportWriter } = await import("../advice/report/report.js");
	const writer = new ReportWriter({ ...options, pricer: createPricer(options) });
	const { logRows, warnings } = await summariseFiles(inputs, options, "advice", (own, { starts }) =>
		writer.add(own, starts),
	);
	const report = writer.finish();
	return { ...report, warnings: [...report.warnings, ...(logRows.length > 0 ? [COST_LOG] : []), ...warnings] };
}
