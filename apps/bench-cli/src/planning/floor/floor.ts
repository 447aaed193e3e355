import { forEachRun } from "@fanmeter/analysis/node";
import { createPricer } from "@fanmeter/metering";
import { FloorMeter, summariseCostLog } from "@fanmeter/planner";
import type { HistoryFlags } from "../../history/flags.js";
import { openHistory } from "../../history/inputs.js";
import { type PrintFlags, printResult } from "../print.js";
import { type FloorResult, viewFloor } from "./view.js";

export async function floor(paths: string[], flags: PrintFlags & HistoryFlags): Promise<void> {
	const { inputs, options } = await openHistory(paths, flags);
	const floors = new FloorMeter({ pricer: createPricer(options) });
	const { runs, logRows, warnings } = await forEachRun(inputs, options, ({ tree }) => floors.add(tree));
	const report = floors.report();
	const result: FloorResult = {
		...report,
		simulated: report.simulated || logRows.some((row) => row.simulated),
		from_cost_log: summariseCostLog(logRows),
		// A cost log alone holds no runs, which is not the same as runs without subagents.
		warnings: [...warnings, ...(runs > 0 ? report.warnings : [])],
	};
	printResult(result, viewFloor, flags);
}
