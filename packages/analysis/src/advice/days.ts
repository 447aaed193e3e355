import {
	addCharge,
	type Bucket,
	type CostByClass,
	costByClass,
	emptyBucket,
	type PricedTree,
} from "@fanmeter/metering";
import { isPair, rebuildUsd, rebuiltTokens, type Step } from "./replay/steps.js";
import type { Session } from "./replay/threads.js";
import { addTo } from "./sums.js";
import type { AdviceReport } from "./types.js";

/** One session's bill on one day, and how its cache did. */
export interface DayBill {
	day: string;
	totals: Bucket;
	unpriced_models: string[];
	by_class: CostByClass;
	rebuilds: Partial<AdviceReport["rebuilds"]>;
	backtest: { pairs: number; misses: number; right: number; misses_predicted: number };
}

export function billDays(tree: PricedTree, { threads }: Session, nameDay: (time: number | null) => string): DayBill[] {
	const days = new Map<string, DayBill>();
	const billFor = (time: number | null): DayBill => {
		const day = nameDay(time);
		const bill = days.get(day) ?? emptyDay(day);
		days.set(day, bill);
		return bill;
	};
	for (const charge of tree.charges) {
		const { totals, unpriced_models: models } = billFor(charge.time);
		addCharge(totals, charge);
		if (charge.cost_usd === null && !models.includes(charge.model)) models.push(charge.model);
	}
	for (const { steps } of threads) for (const step of steps) addStep(billFor(step.record.time), step);
	return [...days.values()];
}

export function emptyDay(day: string): DayBill {
	return {
		day,
		totals: emptyBucket(),
		unpriced_models: [],
		by_class: { input: 0, cache_write_5m: 0, cache_write_1h: 0, cache_read: 0, output: 0 },
		rebuilds: {},
		backtest: { pairs: 0, misses: 0, right: 0, misses_predicted: 0 },
	};
}

function addStep({ by_class, rebuilds, backtest }: DayBill, step: Step): void {
	const { rates, cause, expected, record } = step;
	if (rates) addTo(by_class, costByClass(record.usage, rates));
	if (cause) {
		const sum = rebuilds[cause] ?? { count: 0, tokens: 0, cost_usd: 0 };
		rebuilds[cause] = sum;
		addTo(sum, { count: 1, tokens: rebuiltTokens(step), cost_usd: rebuildUsd(step) ?? 0 });
	}
	if (!isPair(step)) return;
	backtest.pairs++;
	if (cause) backtest.misses++;
	if (cause && expected) backtest.misses_predicted++;
	if ((cause === null) === (expected === null)) backtest.right++;
}
