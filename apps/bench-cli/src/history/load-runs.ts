import { foldEvents, type RunTree } from "@fanmeter/events";
import { type CostLogRow, settle } from "@fanmeter/metering";
import { readRuns, type Warning } from "@fanmeter/stream-parser/node";
import { inputsOf, loadPricer, logRowsOf } from "./inputs.js";

export interface LoadedRuns {
	/** One for each session or engine run, with each request priced as `meter` prices it. */
	trees: RunTree[];
	costLogRows: CostLogRow[];
	warnings: Warning[];
}

export async function loadRuns(paths: string[], { prices }: { prices?: string } = {}): Promise<LoadedRuns> {
	const pricer = await loadPricer(prices);
	const history = await readRuns(inputsOf(paths));
	const costs = new Map(settle(history.ledger, pricer).charges.map(({ record, cost_usd }) => [record, cost_usd]));
	const trees = history.runs.map(({ events, ledger: { agents } }) => {
		const byId = new Map(
			agents.flatMap(({ records }) => records).map((record) => [record.request_id, costs.get(record)]),
		);
		return foldEvents(events, { costOf: ({ request_id }) => byId.get(request_id) ?? null });
	});
	const log = await logRowsOf(history);
	return { trees, costLogRows: log.rows, warnings: [...history.warnings, ...log.warnings] };
}
