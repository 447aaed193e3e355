import { checkFinite } from "../check.js";

// Divisible by 1 to 10, so that a mean of up to ten passes and fails lies on the grid.
const GRID = 2520;

/**
 * The exact two-sided paired permutation test of a mean difference. If the arms are alike, each difference was as likely
 * to have had the other sign, so this counts the ways to sign them that give a sum at least as far from zero.
 * Differences are taken to 1/2520 of the largest, which treats both signs alike and so keeps the test exact.
 */
export function signFlipTest(differences: readonly number[]): { p: number } {
	checkFinite(differences, "differences");
	const sizes = toWholeSizes(differences);
	const sumWhere = (sign: number): number =>
		sizes.reduce((sum, size, at) => (Math.sign(differences[at] as number) === sign ? sum + size : sum), 0);
	const lesser = Math.min(sumWhere(1), sumWhere(-1));

	// chances[total] is the chance that the sizes given one sign add up to `total`.
	const chances = new Float64Array(lesser + 1);
	chances[0] = 1;
	for (const size of sizes.filter(Boolean))
		for (let total = lesser; total >= 0; total--)
			chances[total] = ((chances[total] as number) + (total < size ? 0 : (chances[total - size] as number))) / 2;
	return { p: Math.min(1, 2 * chances.reduce((sum, chance) => sum + chance)) };
}

function toWholeSizes(differences: readonly number[]): number[] {
	const largest = differences.reduce((most, difference) => Math.max(most, Math.abs(difference)), 0) || 1;
	const sizes = differences.map((difference) => Math.round((Math.abs(difference) / largest) * GRID));
	const step = sizes.reduce(commonDivisor, 0) || 1;
	return sizes.map((size) => size / step);
}

const commonDivisor = (a: number, b: number): number => (b === 0 ? a : commonDivisor(b, a % b));
