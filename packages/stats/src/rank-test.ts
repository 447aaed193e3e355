import { checkFinite } from "./check.js";

const MAX_STRATUM_SIZE = 100;

export interface Stratum {
	a: readonly number[];
	b: readonly number[];
}

export interface RankTest {
	/** How many pairs within a stratum have `a` above `b`, with a tie as a half. */
	u: number;
	/** Twice the smaller tail, and at most 1. */
	p: number;
}

/** The Wilcoxon rank-sum test, exact even with ties. Values are ranked only against their own stratum. */
export function rankTest(strata: readonly Stratum[]): RankTest {
	// Scores are doubled, so that the half of a tie is a whole index.
	let doubledU = 0;
	let chances: Float64Array = Float64Array.of(1);
	for (const { a, b } of strata) {
		const pooled = [...a, ...b];
		checkFinite(pooled, "A stratum's values");
		if (pooled.length > MAX_STRATUM_SIZE)
			throw new RangeError(
				`A stratum has ${pooled.length} values. Split it into strata of ${MAX_STRATUM_SIZE} or fewer.`,
			);
		const scores = pooled.map((value) => total(pooled.map((other) => Math.sign(value - other) + 1)) - 1);
		const withinA = a.length * (a.length - 1);
		doubledU += total(scores.slice(0, a.length)) - withinA;
		const sums = subsetSumChances(scores, a.length);
		chances = convolve(chances, sums.subarray(withinA, withinA + 2 * a.length * b.length + 1));
	}
	const tail = Math.min(total(chances.subarray(0, doubledU + 1)), total(chances.subarray(doubledU)));
	return { u: doubledU / 2, p: Math.min(1, 2 * tail) };
}

/** For each sum, the chance that `size` scores drawn at random add up to it. */
function subsetSumChances(scores: number[], size: number): Float64Array {
	const width = total(scores) + 1;
	const ways = new Float64Array((size + 1) * width);
	ways[0] = 1;
	for (const score of scores) {
		// One more score moves a subset a row down and `score` to the right. Backwards, so that none is drawn twice.
		for (let from = size * width - 1; from >= 0; from--) {
			const count = ways[from];
			if (count) (ways[from + width + score] as number) += count;
		}
	}
	const full = ways.subarray(size * width);
	const subsets = total(full);
	return full.map((count) => count / subsets);
}

function convolve(first: Float64Array, second: Float64Array): Float64Array {
	const joint = new Float64Array(first.length + second.length - 1);
	first.forEach((chance, i) => {
		if (chance > 0) for (let j = 0; j < second.length; j++) (joint[i + j] as number) += chance * (second[j] as number);
	});
	return joint;
}

function total(values: Iterable<number>): number {
	let sum = 0;
	for (const value of values) sum += value;
	return sum;
}
