import { createPricer, priceLedger } from "@fanmeter/metering";
import type { Input } from "@fanmeter/stream-parser/node";
import type { AdviseOptions } from "../advice/report/report.js";
import type { SessionSummary } from "../advice/summary.js";
import type { AdviceReport } from "../advice/types.js";
import type { HistoryOptions } from "./options.js";
import { type Summariser, summariseFiles } from "./summarise.js";

export interface AdviseFilesOptions extends HistoryOptions, Omit<AdviseOptions, "pricer"> {}

const COST_LOG = {
	code: "cost-log",
	message: "A cost log holds totals, and no requests to replay, so its sessions are left out. Give their transcripts.",
};

/** What `fanmeter advise --json` prints for these files and folders. */
export async function adviseFiles(inputs: Input[], options: AdviseFilesOptions = {}): Promise<AdviceReport> {
	// Whoever imports this entry point to meter or to trace would otherwise load the advice and its statistics too.
	const [{ summariseSession }, { mergeSummaries }] = await Promise.all([
		import("../advice/summary.js"),
		import("../advice/report/report.js"),
	]);
	const replays: Summariser<SessionSummary[]> = {
		name: "advice",
		summarise: (ledger, pricer) => priceLedger(ledger, pricer).map((tree) => summariseSession(tree, pricer)),
	};
	const { summaries, sessions, logRows, warnings } = await summariseFiles(inputs, options, replays);
	const chosen = summaries.flat().filter(({ id }) => !options.sessions || sessions.includes(id));
	const report = mergeSummaries(chosen, { ...options, pricer: createPricer(options) });
	return { ...report, warnings: [...report.warnings, ...(logRows.length > 0 ? [COST_LOG] : []), ...warnings] };
}
