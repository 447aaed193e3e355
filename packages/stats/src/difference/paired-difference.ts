import { checkLevel, DEFAULT_LEVEL, type LevelOptions } from "../check.js";
import { median } from "../median.js";
import type { Pair, Verdict } from "../paired-ratio.js";
import { lowerMeanBound } from "./mean-bound.js";
import { signFlipTest } from "./sign-flip.js";

/** With fewer, not even a win on every task is beyond chance. */
const LEAST_PAIRS = 6;

export interface PairedDifference {
	/** The mean of treatment minus baseline. */
	difference: number;
	/** These three are null under six pairs. */
	low: number | null;
	high: number | null;
	level: number | null;
	/** Of the exact sign-flip test. */
	p: number;
	won: number;
	tied: number;
	lost: number;
	verdict: Verdict;
}

/** Compares scores from 0 to 1. Give one pair a task: repeats of a task are averaged first, and are no further pairs. */
export function pairedDifference(
	pairs: readonly Pair[],
	{ level = DEFAULT_LEVEL }: LevelOptions = {},
): PairedDifference {
	checkLevel(level);
	checkScores(pairs);
	// Rounded, so that float error does not turn a tie into a win.
	const differences = pairs.map(({ treatment, baseline }) => Math.round((treatment - baseline) * 1e12) / 1e12 + 0);
	const count = (sign: number): number => differences.filter((one) => Math.sign(one) === sign).length;
	const summary = {
		difference: mean(differences),
		p: signFlipTest(differences).p,
		won: count(1),
		tied: count(0),
		lost: count(-1),
	};
	if (pairs.length < LEAST_PAIRS) return { ...summary, low: null, high: null, level: null, verdict: "undecided" };

	const shown = summary.p <= 1 - level ? Math.sign(summary.difference) : 0;
	const mirrored = differences.map((one) => -one);
	const low = lowerBound(differences, shown > 0, level);
	const high = 0 - lowerBound(mirrored, shown < 0, level);
	return { ...summary, low, high, level, verdict: low > 0 ? "higher" : high < 0 ? "lower" : "undecided" };
}

/**
 * The bound allows for one unseen task that is lost outright. Once the test has shown a gain, that task is lost by the
 * median size of the differences instead, or no number of steady small gains in a usual suite would give a verdict.
 */
function lowerBound(differences: number[], gainShown: boolean, level: number): number {
	const tail = (1 - level) / 2;
	if (!gainShown) return Math.min(0, lowerMeanBound(differences, -1, tail));
	return lowerMeanBound(differences, -median(differences.filter(Boolean).map(Math.abs)), tail);
}

function checkScores(pairs: readonly Pair[]): void {
	if (pairs.length === 0) throw new RangeError("An empty list has no difference. Give at least one pair.");
	const isScore = (score: number): boolean => score >= 0 && score <= 1;
	const at = pairs.findIndex(({ treatment, baseline }) => !isScore(treatment) || !isScore(baseline));
	if (at >= 0) throw new RangeError(`pairs[${at}] is ${JSON.stringify(pairs[at])}. Give scores from 0 to 1.`);
}

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;
