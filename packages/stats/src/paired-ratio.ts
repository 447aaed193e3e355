import { checkPositive, type LevelOptions } from "./check.js";
import { median, medianInterval } from "./median.js";

/** Where the treatment stands against the baseline. */
export type Verdict = "higher" | "lower" | "undecided";

export interface Pair {
	treatment: number;
	baseline: number;
}

export interface PairedRatio {
	rounds: number;
	ratio: number;
	/** These three are null under six rounds. */
	low: number | null;
	high: number | null;
	level: number | null;
	verdict: Verdict;
}

/** The median of each round's own ratio, so that whatever slows both arms of a round cancels. */
export function pairedRatio(pairs: readonly Pair[], options: LevelOptions = {}): PairedRatio {
	const ratios = pairs.map(({ treatment, baseline }) => treatment / baseline);
	checkPositive(ratios, "The ratio of pairs");
	const summary = { rounds: ratios.length, ratio: median(ratios) };
	const interval = medianInterval(ratios, options);
	if (interval === null) return { ...summary, low: null, high: null, level: null, verdict: "undecided" };
	if (interval.low > 1) return { ...summary, ...interval, verdict: "higher" };
	return { ...summary, ...interval, verdict: interval.high < 1 ? "lower" : "undecided" };
}
