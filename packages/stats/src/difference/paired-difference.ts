import { checkLevel, DEFAULT_LEVEL, type LevelOptions } from "../check.js";
import { clopperPearson } from "../clopper-pearson.js";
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
	/** On the mean. */
	verdict: Verdict;
	wins: Wins;
}

/** Whether the treatment wins more tasks than it loses. That says nothing of the mean, as one loss can outweigh many wins. */
interface Wins {
	/** The tasks won, as a share of those that are not tied. It is a half if all are tied. */
	share: number;
	/** Null under six pairs. */
	low: number | null;
	high: number | null;
	/** Of the exact sign test. */
	p: number;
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
		wins: compareWins(differences, level),
	};
	if (pairs.length < LEAST_PAIRS) return { ...summary, low: null, high: null, level: null, verdict: "undecided" };

	const tail = (1 - level) / 2;
	const mirrored = differences.map((one) => -one);
	// Each bound allows for one unseen task that goes against it outright.
	const [low, high] = [lowerMeanBound(differences, -1, tail), -lowerMeanBound(mirrored, -1, tail)];
	const verdict = summary.p > 1 - level ? "undecided" : judge(low, high, 0);
	// Widened, so that a gate on a bound and the verdict never disagree.
	if (verdict === "undecided") return { ...summary, low: Math.min(0, low), high: Math.max(0, high), level, verdict };
	return { ...summary, low, high, level, verdict };
}

function compareWins(differences: number[], level: number): Wins {
	const signs = differences.map(Math.sign).filter(Boolean);
	const won = signs.filter((sign) => sign > 0).length;
	const summary = { share: signs.length > 0 ? won / signs.length : 0.5, p: signFlipTest(signs).p };
	if (differences.length < LEAST_PAIRS) return { ...summary, low: null, high: null, verdict: "undecided" };
	const { low, high } = clopperPearson(won, signs.length, { level });
	return { ...summary, low, high, verdict: judge(low, high, 0.5) };
}

function judge(low: number, high: number, even: number): Verdict {
	if (low > even) return "higher";
	return high < even ? "lower" : "undecided";
}

function checkScores(pairs: readonly Pair[]): void {
	if (pairs.length === 0) throw new RangeError("An empty list has no difference. Give at least one pair.");
	const isScore = (score: number): boolean => score >= 0 && score <= 1;
	const at = pairs.findIndex(({ treatment, baseline }) => !isScore(treatment) || !isScore(baseline));
	if (at >= 0) throw new RangeError(`pairs[${at}] is ${JSON.stringify(pairs[at])}. Give scores from 0 to 1.`);
}

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;
