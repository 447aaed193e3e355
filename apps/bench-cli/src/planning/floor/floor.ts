import { type FloorReport, type LoggedSpend, measureFloor, summariseCostLog } from "@fanmeter/planner";
import { loadPricer } from "../../history/inputs.js";
import { loadRuns } from "../../history/load-runs.js";
import { type PrintFlags, printResult } from "../print.js";
import { viewFloor } from "./view.js";

export interface FloorResult extends FloorReport {
	from_cost_log: Record<string, LoggedSpend>;
}

export async function floor(paths: string[], flags: PrintFlags & { prices?: string }): Promise<void> {
	const { trees, costLogRows, warnings } = await loadRuns(paths, { prices: flags.prices });
	const report = measureFloor(trees, { pricer: await loadPricer(flags.prices) });
	const result: FloorResult = {
		...report,
		simulated: report.simulated || costLogRows.some((row) => row.simulated),
		from_cost_log: summariseCostLog(costLogRows),
		// A cost log alone holds no runs, which is not the same as runs without subagents.
		warnings: [...warnings, ...(trees.length > 0 ? report.warnings : [])],
	};
	printResult(result, viewFloor, flags);
}
