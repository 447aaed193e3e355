import { summariseFiles } from "@fanmeter/analysis/node";
import { FloorMeter, summariseCostLog } from "@fanmeter/planner";
import type { HistoryFlags } from "../../history/flags.js";
import { openHistory } from "../../history/inputs.js";
import { type PrintFlags, printResult } from "../print.js";
import { type FloorResult, viewFloor } from "./view.js";

export async function floor(paths: string[], flags: PrintFlags & HistoryFlags): Promise<void> {
	const { inputs, options } = await openHistory(paths, flags);
	const floors = new FloorMeter();
	const { summaries, logRows, warnings } = await summariseFiles(inputs, options, "subagents");
	for (const summary of summaries) floors.addSummary(summary);
	const report = floors.report();
	const result: FloorResult = {
		...report,
		simulated: report.simulated || logRows.some((row) => row.simulated),
		from_cost_log: summariseCostLog(logRows),
		// A cost log alone holds no runs, which is not the same as runs without subagents.
		warnings: [...warnings, ...(summaries.length > 0 ? report.warnings : [])],
	};
	printResult(result, viewFloor, flags);
}
