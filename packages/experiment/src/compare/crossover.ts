import { type CrossoverSample, crossoverCurve, searchCrossover, type Verdict } from "@fanmeter/stats";
import { listContests } from "../corpus/pairs.js";
import type { Corpus } from "../corpus/schema.js";

export const SIZE_UNITS = { unit_seconds: "s", unit_kb: "KB" } as const;

export interface CrossoverResult {
	variable: keyof typeof SIZE_UNITS;
	range: [number, number];
	n: number;
	treatment: string;
	baseline: string;
	found: boolean;
	/** The one that `variable` names is present. It and the interval are null unless found. */
	unit_seconds?: number | null;
	unit_kb?: number | null;
	low: number | null;
	high: number | null;
	at_low: Verdict;
	at_high: Verdict;
	runs: number;
	samples: CrossoverSample[];
	curve: { size: number; ratio: number; low: number; high: number }[];
}

/** A search's answer, from its stored rounds. Undefined for a corpus that is no search. */
export function findCrossover(corpus: Corpus): CrossoverResult | undefined {
	const { crossover, arms = [], units: [n = 0] = [] } = corpus.design ?? {};
	if (!crossover) return undefined;
	const { variable, range } = crossover;
	const [treatment = "", baseline = ""] = [arms[0]?.name, arms.at(-1)?.name];
	const samples = listContests(corpus)
		.filter((contest) => contest.n === n && contest.treatment === treatment)
		.flatMap(({ rounds }) => rounds)
		.sort((a, b) => a.round - b.round)
		.map((round) => ({
			size: round.treatment.unit_size as number,
			ratio: (round.treatment.wall as number) / (round.baseline.wall as number),
		}));
	const { found, size, low, high, atLow, atHigh } = searchCrossover(samples, { range });
	return {
		...{ variable, range, n, treatment, baseline, found },
		...{ [variable]: shortened(size), low: shortened(low), high: shortened(high), at_low: atLow, at_high: atHigh },
		runs: samples.length * 2,
		samples,
		curve: crossoverCurve(samples, { range }),
	};
}

const shortened = (size: number | null): number | null => (size === null ? null : Number(size.toPrecision(3)));
