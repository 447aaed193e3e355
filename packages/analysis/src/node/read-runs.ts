import { foldEvents, type RunEvent, type RunTree } from "@fanmeter/events";
import {
	createPricer,
	meter,
	type PricedTree,
	type Pricer,
	priceLedger,
	type Subtotal,
	subtotalOf,
} from "@fanmeter/metering";
import {
	type GroupJob,
	type History,
	type Input,
	openRuns,
	type RunGroup,
	type RunOptions,
	readGroup,
} from "@fanmeter/stream-parser/node";
import type { Warning } from "../trace/types.js";
import { type LoggedCosts, readLoggedCosts } from "./logged-costs.js";
import type { HistoryOptions } from "./options.js";

export type RunsOptions = HistoryOptions & Pick<RunOptions, "text">;

export interface PricedRun {
	events: RunEvent[];
	tree: RunTree;
	priced: PricedTree;
	/** Without `text`, only a run from a file of events has. */
	hasText: boolean;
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
	options: RunsOptions,
	visit: (run: PricedRun) => void | Promise<void>,
): Promise<RunsRead> {
	const [{ jobs, finish }, pricer] = [await openPricedRuns(inputs, options), createPricer(options)];
	const [subtotals, warnings]: [Subtotal[], Warning[]] = [[], []];
	for (const job of jobs)
		for await (const run of priceGroup(await readGroup(job, warnings), pricer, subtotals)) await visit(run);
	return finish(subtotals, warnings);
}

export async function openPricedRuns(
	inputs: Input[],
	{ prices, cache, ...options }: RunsOptions,
): Promise<{ jobs: GroupJob[]; finish(subtotals: Subtotal[], warnings: Warning[]): Promise<RunsRead> }> {
	const history = await openRuns(inputs, { ...options, index: cache && { folder: cache.folder } });
	return {
		jobs: history.jobs,
		finish: async (subtotals, warnings) => ({
			runs: subtotals.length,
			files: history.files,
			billWarnings: meter(subtotals).warnings,
			...(await readLoggedCosts({ ...history, warnings: [...history.warnings, ...warnings] }, { ...options, prices })),
		}),
	};
}

/** Adds each run's subtotal to `subtotals` as it goes. */
export async function* priceGroup(
	{ ledger, runs }: RunGroup,
	pricer: Pricer,
	subtotals: Subtotal[],
): AsyncIterable<PricedRun> {
	const bills = new Map(priceLedger(ledger, pricer).map((priced) => [priced.session, priced]));
	for await (const run of runs) {
		const { session, readAgent } = run;
		const priced = bills.get(session) as PricedTree;
		const fold = (events: RunEvent[] | null): RunTree | null => events && foldEvents(events);
		let tree: RunTree | undefined;
		subtotals.push(subtotalOf(priced));
		yield {
			priced,
			hasText: !readAgent,
			get events() {
				return run.events;
			},
			get tree() {
				tree ??= foldEvents(run.events);
				return tree;
			},
			async readAgent(id) {
				return readAgent ? fold(await readAgent(id)) : this.tree;
			},
		};
	}
}
