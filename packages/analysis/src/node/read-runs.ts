import { foldEvents, type RunEvent, type RunTree } from "@fanmeter/events";
import { createPricer, meter, type PricedTree, priceLedger, type Subtotal, subtotalOf } from "@fanmeter/metering";
import { type Input, openRuns } from "@fanmeter/stream-parser/node";
import type { Warning } from "../trace/types.js";
import { type LoggedCosts, readLoggedCosts } from "./logged-costs.js";
import type { HistoryOptions } from "./options.js";

export interface PricedRun {
	events: RunEvent[];
	tree: RunTree;
	priced: PricedTree;
}

export interface RunsRead extends LoggedCosts {
	runs: number;
	/** Why the bill of these runs is not exact, as `meter` words it. */
	billWarnings: Warning[];
}

/** Hands over each session or engine run in turn, so that only one's text is in memory. */
export async function forEachRun(
	inputs: Input[],
	{ prices, cache, sources, sessions, found, workerUrl }: HistoryOptions,
	visit: (run: PricedRun) => void | Promise<void>,
): Promise<RunsRead> {
	const pricer = createPricer({ prices });
	const history = await openRuns(inputs, {
		sources,
		sessions,
		found,
		workerUrl,
		index: cache && { folder: cache.folder },
	});
	const subtotals: Subtotal[] = [];
	for await (const group of history.groups) {
		const bills = new Map(priceLedger(group.ledger, pricer).map((priced) => [priced.session, priced]));
		for await (const { events, session } of group.runs) {
			const tree = foldEvents(events);
			const priced = bills.get(session) as PricedTree;
			subtotals.push(subtotalOf(priced));
			await visit({ events, tree, priced });
		}
	}
	return {
		runs: subtotals.length,
		billWarnings: meter(subtotals).warnings,
		...(await readLoggedCosts(history, { sources, prices })),
	};
}
