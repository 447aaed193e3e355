import type { Ledger } from "@fanmeter/events";
import {
	type Bill,
	billLedger,
	createPricer,
	growTree,
	type PricedTree,
	type PriceList,
	type Pricer,
	subtotalOf,
} from "@fanmeter/metering";

/**
 * What the commands keep of a priced session, which must be small plain data. Worker threads and the index know each by
 * its name, and each loads only its own code.
 */
const SUMMARISERS = {
	meter: async () => subtotalOf,
	causes: async () => ofTree((await import("../causes/subtotal.js")).subtotalWithCauses),
	advice: async () => ofTree((await import("../advice/summary.js")).summariseSession),
	subagents: async () => ofTree((await import("../subagents/summary.js")).summariseSubagents),
	state: async () => ofTree((await import("../live/session-state.js")).describeSession),
} satisfies Record<string, () => Promise<(bill: Bill, pricer: Pricer) => unknown>>;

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
		billLedger(ledger, pricer).map((bill) => ({
			id: bill.session.id,
			summary: summarise(bill, pricer) as SummaryOf<Name>,
		}));
}

function ofTree<Summary>(
	summarise: (tree: PricedTree, pricer: Pricer) => Summary,
): (bill: Bill, pricer: Pricer) => Summary {
	return (bill, pricer) => summarise(growTree(bill), pricer);
}
