import { readFileSync } from "node:fs";
import { randomLcg } from "d3-random";
import { expect, test } from "vitest";
import { detectableDifference, pairedDifference } from "../../src/index.js";
import { shareOf, times } from "../reference.js";

const scipy = JSON.parse(readFileSync(new URL("../data/difference-reference.json", import.meta.url), "utf8"));

const compare = (differences, options) =>
	pairedDifference(
		differences.map((one) => ({ treatment: Math.max(0, one), baseline: Math.max(0, -one) })),
		options,
	);

test.each(scipy.cases)(
	"the test and the bounds are SciPy's for $differences",
	({ differences, p, low, high, wins }) => {
		expect(compare(differences)).toMatchObject({
			p: expect.closeTo(p, 9),
			low: expect.closeTo(low, 7),
			high: expect.closeTo(high, 7),
			wins: { p: expect.closeTo(wins.p, 9), low: expect.closeTo(wins.low, 6), high: expect.closeTo(wins.high, 6) },
		});
	},
);

test.each([
	{ rule: "nine won and three tied", differences: [...times(9, () => 1), 0, 0, 0], want: "higher" },
	{ rule: "nine won narrowly", differences: [1, ...times(8, () => 0.01), 0, 0, 0], want: "undecided" },
	{ rule: "six lost", differences: times(6, () => -1), want: "lower" },
	{ rule: "five won and seven tied", differences: times(12, (at) => Number(at < 5)), want: "undecided" },
	{ rule: "five tasks", differences: times(5, () => 1), want: "undecided" },
	{ rule: "all tied", differences: times(200, () => 0), want: "undecided" },
])("$rule is $want", ({ differences, want }) => {
	expect(compare(differences).verdict).toBe(want);
});

test.each([
	{ size: 0.05, want: "higher" },
	{ size: -0.05, want: "lower" },
	{ size: 0, want: "undecided" },
])("twelve differences of $size are $want in tasks won, and undecided in the mean", ({ size, want }) => {
	expect(compare(times(12, () => size))).toMatchObject({ verdict: "undecided", wins: { verdict: want } });
});

test("ties alone do not read as certainty, and float error is a tie", () => {
	const { low, high, tied } = pairedDifference(times(12, () => ({ treatment: 0.1 + 0.2, baseline: 0.3 })));
	expect({ low, high, tied }).toEqual({ low: expect.closeTo(-0.2646, 4), high: expect.closeTo(0.2646, 4), tied: 12 });
});

const random = randomLcg(1);
const passes = (chance, rounds = 1) => shareOf(times(rounds, random), (draw) => draw < chance);

test.each([
	{ scores: "pass or fail, alike", truth: 0, draw: () => passes(0.5) - passes(0.5) },
	{ scores: "pass or fail", truth: 0.3, draw: () => passes(0.8) - passes(0.5) },
	{ scores: "rare wins", truth: 0.1, draw: () => passes(0.1) },
	{ scores: "means of three rounds", truth: 0.3, draw: () => passes(0.8, 3) - passes(0.5, 3) },
	{ scores: "tenths", truth: 0.1, draw: () => passes(0.6, 10) - passes(0.5, 10) },
	{ scores: "small gains and rare outright losses", truth: -0.055, draw: () => (random() < 0.9 ? 0.05 : -1) },
	{ scores: "small losses and rare outright gains", truth: 0.16, draw: () => (random() < 0.8 ? -0.05 : 1) },
])("the interval holds the truth 95% of the time for $scores", ({ truth, draw }) => {
	for (const tasks of [6, 12]) {
		const results = times(500, () => compare(times(tasks, draw)));
		expect(shareOf(results, ({ low, high }) => low <= truth && truth <= high)).toBeGreaterThanOrEqual(0.95);
	}
});

test("the detectable difference is SciPy's, and gives a verdict four times in five", () => {
	for (const { tasks, difference } of scipy.detectable)
		expect(detectableDifference(tasks)).toEqual({ wins: 6, difference: expect.closeTo(difference, 6) });
	expect(detectableDifference(5)).toBeNull();
	const { difference } = detectableDifference(12);
	const results = times(500, () => compare(times(12, () => passes(difference))));
	expect(shareOf(results, ({ verdict }) => verdict === "higher")).toBeCloseTo(0.8, 1);
});

test("no pairs, and a score outside 0 to 1, are refused", () => {
	expect(() => pairedDifference([])).toThrow(RangeError);
	expect(() => pairedDifference([{ treatment: 2, baseline: 0 }])).toThrow(/pairs\[0\].*from 0 to 1/);
});
