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
	/** The largest difference against the verdict that the interval allows for in an unseen task. At 1 it assumes nothing. */
	allowance: number;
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
	const undecided = { ...summary, allowance: 1, verdict: "undecided" } as const;
	if (pairs.length < LEAST_PAIRS) return { ...undecided, low: null, high: null, level: null };

	const tail = (1 - level) / 2;
	const mirrored = differences.map((one) => -one);
	// Each bound allows for one unseen task that goes against it outright.
	const low = Math.min(0, lowerMeanBound(differences, -1, tail));
	const high = Math.max(0, -lowerMeanBound(mirrored, -1, tail));
	const wide = { ...undecided, low, high, level };
	if (summary.p > 1 - level) return wide;

	// Held to that, no number of steady small gains in a usual suite would give a verdict. So once the test has shown a
	// difference, the unseen task is of the median size.
	const allowance = median(differences.filter(Boolean).map(Math.abs));
	const isGain = summary.difference > 0;
	const near = lowerMeanBound(isGain ? differences : mirrored, -allowance, tail);
	if (near <= 0) return wide;
	return isGain
		? { ...wide, low: near, allowance, verdict: "higher" }
		: { ...wide, high: -near, allowance, verdict: "lower" };
}

function checkScores(pairs: readonly Pair[]): void {
	if (pairs.length === 0) throw new RangeError("An empty list has no difference. Give at least one pair.");
	const isScore = (score: number): boolean => score >= 0 && score <= 1;
	const at = pairs.findIndex(({ treatment, baseline }) => !isScore(treatment) || !isScore(baseline));
	if (at >= 0) throw new RangeError(`pairs[${at}] is ${JSON.stringify(pairs[at])}. Give scores from 0 to 1.`);
}

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;
