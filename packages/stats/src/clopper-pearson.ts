import jStat from "jstat";
import { checkLevel, DEFAULT_LEVEL, type LevelOptions } from "./check.js";

/** The exact two-sided interval for a rate, from `hits` in `trials`. */
export function clopperPearson(
	hits: number,
	trials: number,
	{ level = DEFAULT_LEVEL }: LevelOptions = {},
): { low: number; high: number } {
	checkLevel(level);
	const tail = (1 - level) / 2;
	const high = upperBound(hits, trials, 1 - tail);
	return { low: hits === 0 ? 0 : jStat.beta.inv(tail, hits, trials - hits + 1), high };
}

/** The exact one-sided 95% upper bound on a rate. */
export function clopperPearsonUpper(hits: number, trials: number): number {
	return upperBound(hits, trials, 0.95);
}

function upperBound(hits: number, trials: number, quantile: number): number {
	if (!Number.isInteger(hits) || !Number.isInteger(trials) || hits < 0 || hits > trials)
		throw new RangeError(
			`${hits} hits in ${trials} trials is no count. Give whole numbers, with hits from 0 to trials.`,
		);
	return hits === trials ? 1 : jStat.beta.inv(quantile, hits + 1, trials - hits);
}
