import { emptySpend, type Spend } from "@fanmeter/events";
import {
	addBucket,
	addCharge,
	type Bucket,
	bucketOf,
	type CostByClass,
	costByClass,
	emptyBucket,
	type PricedTree,
} from "@fanmeter/metering";
import type { SessionThreads } from "./replay/spawns.js";
import { rebuildUsd, rebuiltTokens, type Step } from "./replay/steps.js";
import { emptyObservations, type Observations, observeSpawn, observeStep } from "./report/backtest.js";
import { addTo } from "./sums.js";
import { type AdviceReport, REBUILD_CAUSES } from "./types.js";

/** One session's bill on one day, and how its cache did. */
export interface DayBill<Totals = Bucket> {
	day: string;
	totals: Totals;
	unpriced_models: string[];
	/** How the models or tiers that have no listed price were priced. */
	estimates: string[];
	by_class: CostByClass;
	rebuilds: Partial<AdviceReport["rebuilds"]>;
	/** When it began. */
	time: number | null;
	observed: Observations;
}

export function billDays(
	tree: PricedTree,
	{ threads, spawns }: SessionThreads,
	nameDay: (time: number | null) => string,
): DayBill[] {
	const days = new Map<string, DayBill<Spend>>();
	const billFor = (time: number | null): DayBill<Spend> => {
		const day = nameDay(time);
		if (!days.has(day)) days.set(day, emptyDay(day, emptySpend(), time));
		return days.get(day) as DayBill<Spend>;
	};
	for (const charge of tree.charges) {
		const { totals, unpriced_models: models, estimates } = billFor(charge.time);
		addCharge(totals, charge, "total");
		if (charge.estimate && !estimates.includes(charge.estimate)) estimates.push(charge.estimate);
		if (charge.cost_usd === null && !models.includes(charge.model)) models.push(charge.model);
	}
	for (const thread of threads) {
		for (const step of thread.steps) {
			const bill = billFor(step.record.time);
			addStep(bill, step);
			observeStep(bill.observed, step, thread);
		}
	}
	for (const spawn of spawns) if (spawn.readTokens > 0) observeSpawn(billFor(spawn.time).observed, spawn);
	return Array.from(days.values(), (bill) => ({ ...bill, totals: bucketOf(bill.totals) }));
}

function emptyDay<Totals>(day: string, totals: Totals, time: number | null = null): DayBill<Totals> {
	return {
		day,
		totals,
		unpriced_models: [],
		estimates: [],
		by_class: { input: 0, cache_write_5m: 0, cache_write_1h: 0, cache_read: 0, output: 0 },
		rebuilds: {},
		time,
		observed: emptyObservations(),
	};
}

function addStep({ by_class, rebuilds }: DayBill<Spend>, step: Step): void {
	const { rates, cause, record } = step;
	if (rates) addTo(by_class, costByClass(record.usage, rates));
	if (cause) {
		const sum = rebuilds[cause] ?? { count: 0, tokens: 0, cost_usd: 0 };
		rebuilds[cause] = sum;
		addTo(sum, { count: 1, tokens: rebuiltTokens(step), cost_usd: rebuildUsd(step) ?? 0 });
	}
}

/** The days' bills as one. It has no day, and no observations. */
export function joinDays(days: DayBill[]): DayBill {
	const sum = emptyDay("", emptyBucket());
	for (const day of days) {
		addBucket(sum.totals, day.totals);
		addTo(sum.by_class, day.by_class);
	}
	for (const cause of REBUILD_CAUSES) {
		const rebuilds = { count: 0, tokens: 0, cost_usd: 0 };
		for (const day of days) addTo(rebuilds, day.rebuilds[cause] ?? {});
		sum.rebuilds[cause] = rebuilds;
	}
	sum.unpriced_models = [...new Set(days.flatMap(({ unpriced_models }) => unpriced_models))].sort();
	sum.estimates = [...new Set(days.flatMap(({ estimates }) => estimates))].sort();
	return sum;
}
