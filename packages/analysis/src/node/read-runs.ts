import { foldEvents, type RunEvent, type RunTree } from "@fanmeter/events";
import { createPricer, meter, type PricedTree, priceLedger, type Subtotal, subtotalOf } from "@fanmeter/metering";
import { type History, type Input, openRuns, type RunOptions } from "@fanmeter/stream-parser/node";
import type { Warning } from "../trace/types.js";
import { type LoggedCosts, readLoggedCosts } from "./logged-costs.js";
import type { HistoryOptions } from "./options.js";

export interface PricedRun {
	events: RunEvent[];
	tree: RunTree;
	priced: PricedTree;
	/** The tree with at least this agent's text. Null where no file holds any, as for a session in an export. */
	readAgent(agentId: string): Promise<RunTree | null>;
}

export interface RunsRead extends LoggedCosts, Pick<History, "files"> {
	runs: number;
	/** Why the bill of these runs is not exact, as `meter` words it. */
	billWarnings: Warning[];
}

/** Hands over each session or engine run in turn, so that only one's text is in memory. */
export async function forEachRun(
	inputs: Input[],
	{ prices, cache, ...options }: HistoryOptions & Pick<RunOptions, "text">,
	visit: (run: PricedRun) => void | Promise<void>,
): Promise<RunsRead> {
	const pricer = createPricer({ prices });
	const history = await openRuns(inputs, { ...options, index: cache && { folder: cache.folder } });
	const subtotals: Subtotal[] = [];
	for await (const group of history.groups) {
		const bills = new Map(priceLedger(group.ledger, pricer).map((priced) => [priced.session, priced]));
		for await (const { events, session, readAgent } of group.runs) {
			const tree = foldEvents(events);
			const priced = bills.get(session) as PricedTree;
			subtotals.push(subtotalOf(priced));
			const fold = (own: RunEvent[] | null): RunTree | null => own && foldEvents(own);
			await visit({ events, tree, priced, readAgent: async (id) => (readAgent ? fold(await readAgent(id)) : tree) });
		}
	}
	return {
		runs: subtotals.length,
		files: history.files,
		billWarnings: meter(subtotals).warnings,
		...(await readLoggedCosts(history, { ...options, prices })),
	};
}
