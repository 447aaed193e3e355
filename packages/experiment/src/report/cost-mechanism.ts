import { costByClass, costOfUsage, type Rates } from "@fanmeter/metering";
import { median, type PairedRatio } from "@fanmeter/stats";
import { describeSubject, type Subject, summariseRatio, withRatio } from "../compare/ratios.js";
import { type Contest, countRounds, mean, observe, sum } from "../corpus/pairs.js";
import type { Design, Run } from "../corpus/schema.js";

export const COST_CLASSES = {
	input: "Fresh input",
	cache_write_5m: "5-minute writes",
	cache_write_1h: "1-hour writes",
	cache_read: "Cache reads",
	output: "Output",
	other: "Other",
} as const;

export const REPRICINGS = {
	as_billed: { name: "As billed", change: () => ({}) },
	all_5m: { name: "Every write at 5 minutes", change: (rates) => ({ cache_write_1h: rates.cache_write_5m }) },
	all_1h: { name: "Every write at 1 hour", change: (rates) => ({ cache_write_5m: rates.cache_write_1h }) },
	no_cache: {
		name: "No cache",
		change: ({ input }) => ({ cache_write_5m: input, cache_write_1h: input, cache_read: input }),
	},
} satisfies Record<string, { name: string; change: (rates: Rates) => Partial<Rates> }>;

export type CostClass = keyof typeof COST_CLASSES;
export type Dollars = Record<CostClass | "total", number>;
export const COST_CLASS_KEYS = Object.keys(COST_CLASSES) as CostClass[];

export interface CostMechanism extends Subject {
	rounds: number;
	/** Means per run, because the medians of parts do not add up to the median of the whole. */
	treatment_usd: Dollars;
	baseline_usd: Dollars;
	gap_usd: Dollars;
	/** Medians per run, like the ratio beside them. */
	repriced: ({ pricing: keyof typeof REPRICINGS; treatment_usd: number; baseline_usd: number } & PairedRatio)[];
}

export function hasCacheSplit(run: Run): boolean {
	return Boolean(run.cost) && Object.values(run.usage_by_model ?? {}).some(({ rates }) => rates !== null);
}

export function explainCost(contest: Contest, design: Design | undefined): CostMechanism[] {
	const rounds = contest.rounds.filter(
		({ treatment, baseline }) => hasCacheSplit(treatment) && hasCacheSplit(baseline),
	);
	if (rounds.length === 0) return [];
	const treatment = meanDollars(rounds.map((round) => round.treatment));
	const baseline = meanDollars(rounds.map((round) => round.baseline));
	const repriced = (Object.keys(REPRICINGS) as (keyof typeof REPRICINGS)[]).flatMap((pricing) => {
		const read = (run: Run): number => reprice(run, pricing);
		const pairs = observe(withRatio(rounds, read), read);
		if (pairs.length === 0) return [];
		return {
			pricing,
			treatment_usd: median(pairs.map((pair) => pair.treatment)),
			baseline_usd: median(pairs.map((pair) => pair.baseline)),
			...summariseRatio(pairs, design),
			rounds: countRounds(withRatio(rounds, read)),
		};
	});
	return [
		{
			...describeSubject(contest),
			rounds: countRounds(rounds),
			treatment_usd: treatment,
			baseline_usd: baseline,
			gap_usd: dollarsBy((part) => treatment[part] - baseline[part]),
			repriced,
		},
	];
}

export function meanDollars(runs: Run[]): Dollars {
	const splits = runs.map(splitCost);
	return dollarsBy((part) => mean(splits.map((split) => split[part])));
}

/** `other` is whatever the bill holds beyond tokens at the recorded rates, so the parts always add up to it. */
function splitCost(run: Run): Record<CostClass, number> {
	const split = { input: 0, cache_write_5m: 0, cache_write_1h: 0, cache_read: 0, output: 0, other: run.cost ?? 0 };
	for (const { usage, rates } of Object.values(run.usage_by_model ?? {})) {
		if (rates === null) continue;
		for (const [part, usd] of Object.entries(costByClass(usage, rates))) {
			split[part as CostClass] += usd;
			split.other -= usd;
		}
	}
	return split;
}

function reprice(run: Run, pricing: keyof typeof REPRICINGS): number {
	const changes = Object.values(run.usage_by_model ?? {}).map(({ usage, rates }) =>
		rates ? costOfUsage(usage, { ...rates, ...REPRICINGS[pricing].change(rates) }) - costOfUsage(usage, rates) : 0,
	);
	return (run.cost ?? 0) + sum(changes);
}

function dollarsBy(partUsd: (part: CostClass) => number): Dollars {
	// Rounded far below any price, so that a part which is zero but for float error reads as zero.
	const parts = COST_CLASS_KEYS.map((part) => [part, Math.round(partUsd(part) * 1e12) / 1e12 + 0] as const);
	return { ...Object.fromEntries(parts), total: sum(parts.map(([, usd]) => usd)) } as Dollars;
}
