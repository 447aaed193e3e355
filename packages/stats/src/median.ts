import { checkFinite, checkLevel, DEFAULT_LEVEL, type LevelOptions } from "./check.js";

export interface Interval {
	low: number;
	high: number;
	/** The chance that an interval made this way holds the true median. */
	level: number;
}

export function median(values: readonly number[]): number {
	if (values.length === 0) throw new RangeError("An empty list has no median. Give at least one value.");
	const sorted = ascending(values);
	const middle = (sorted.length - 1) / 2;
	return ((sorted[Math.floor(middle)] as number) + (sorted[Math.ceil(middle)] as number)) / 2;
}

/**
 * The narrowest pair of order statistics, equally far from both ends, that holds the median at least 95% of the time,
 * whatever the distribution. Five values or fewer have none.
 */
export function medianInterval(values: readonly number[], options: LevelOptions = {}): Interval | null {
	const { level: wanted = DEFAULT_LEVEL } = options;
	checkLevel(wanted);
	const missesPerBillion = BigInt(Math.round((1 - wanted) * 1e9));
	const sorted = ascending(values);
	const count = sorted.length;
	// Each value falls below the median like a fair coin. Whole numbers keep the level exact, and 2^count from overflowing.
	const outcomes = 1n << BigInt(count);
	let ways = 1n;
	let misses = 0n;
	let rank = 0;
	while ((misses + 2n * ways) * 1_000_000_000n <= outcomes * missesPerBillion) {
		misses += 2n * ways;
		ways = (ways * BigInt(count - rank)) / BigInt(rank + 1);
		rank++;
	}
	if (rank === 0) return null;
	const level = 1 - Number((misses << 53n) / outcomes) / 2 ** 53;
	return { low: sorted[rank - 1] as number, high: sorted[count - rank] as number, level };
}

function ascending(values: readonly number[]): Float64Array {
	checkFinite(values, "values");
	return Float64Array.from(values).sort();
}
