import { expect, test } from "vitest";
import { pairedRatio } from "../src/paired-ratio.js";
import { noiseOf, shareOf, times } from "./reference.js";

const pairsOf = (ratios) => ratios.map((ratio, round) => ({ treatment: ratio * 2 ** round, baseline: 2 ** round }));

test.each([
	{ rule: "six rounds above 1 are higher", ratios: [2, 3, 4, 5, 6, 7], want: { ratio: 4.5, verdict: "higher" } },
	{ rule: "six rounds below 1 are lower", ratios: times(6, () => 0.5), want: { verdict: "lower" } },
	{ rule: "a tie leaves six rounds undecided", ratios: [1, 3, 4, 5, 6, 7], want: { low: 1, verdict: "undecided" } },
	{ rule: "five rounds give no verdict", ratios: [2, 3, 4, 5, 6], want: { low: null, verdict: "undecided" } },
])("$rule", ({ ratios, want }) => {
	expect(pairedRatio(pairsOf(ratios))).toMatchObject(want);
});

test.each([6, 9, 20])("at %i rounds the interval covers the true ratio as often as it claims", (rounds) => {
	const [noise, load] = [noiseOf(0.15), noiseOf(1, 2)];
	const round = () => {
		const shared = load();
		return { treatment: 1.7 * shared * noise(), baseline: shared * noise() };
	};
	const results = times(10_000, () => pairedRatio(times(rounds, round)));
	const coverage = shareOf(results, ({ low, high }) => low <= 1.7 && 1.7 <= high);
	expect(coverage).toBeGreaterThan(0.95);
	expect(Math.abs(coverage - results[0].level)).toBeLessThan(0.006);
});

test("a baseline of zero is refused", () => {
	expect(() => pairedRatio([{ treatment: 1, baseline: 0 }])).toThrow("pairs[0] is Infinity");
});
