import type { Ledger } from "@fanmeter/events";
import {
	createPricer,
	type PricedTree,
	type PriceList,
	type Pricer,
	priceLedger,
	subtotalOf,
} from "@fanmeter/metering";

/**
 * What the commands keep of a priced session, which must be small plain data. Worker threads and the index know each by
 * its name, and each loads only its own code.
 */
const SUMMARISERS = {
	meter: async () => subtotalOf,
	causes: async () => (await import("../causes/subtotal.js")).subtotalWithCauses,
	advice: async () => (await import("../advice/summary.js")).summariseSession,
	subagents: async () => (await import("../subagents/summary.js")).summariseSubagents,
	state: async () => (await import("../live/session-state.js")).describeSession,
} satisfies Record<string, () => Promise<(tree: PricedTree, pricer: Pricer) => unknown>>;

export type SummaryName = keyof typeof SUMMARISERS;
export type SummaryOf<Name extends SummaryName> = ReturnType<Awaited<ReturnType<(typeof SUMMARISERS)[Name]>>>;

export interface Recipe<Name extends SummaryName = SummaryName> {
	name: Name;
	prices: PriceList;
}

export type Summarise<Name extends SummaryName> = (ledger: Ledger) => { id: string; summary: SummaryOf<Name> }[];

export async function prepareSummaries<Name extends SummaryName>({
	name,
	prices,
}: Recipe<Name>): Promise<Summarise<Name>> {
	const [summarise, pricer] = [await SUMMARISERS[name](), createPricer({ prices })];
	return (ledger) =>
		priceLedger(ledger, pricer).map((tree) => ({
			id: tree.session.id,
			summary: summarise(tree, pricer) as SummaryOf<Name>,
		}));
}
