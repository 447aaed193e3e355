import { expect, test } from "vitest";
import { crossoverCurve, searchCrossover } from "../../src/crossover/search.js";
import { noiseOf, shareOf, times } from "../reference.js";

const range = [0.25, 32];
// Level with the baseline at a size of 3.
const falling = (size) => (1.75 + size / 12) / (1 + size / 3);

function search(truth, options = {}, samples = []) {
	const state = searchCrossover(samples, { range, ...options });
	if (state.next === null) return { ...state, samples };
	return search(truth, options, [...samples, { size: state.next, ratio: truth(state.next) }]);
}

test("without noise it finds the crossover closely, and early", () => {
	const { samples, ...result } = search(falling);
	expect(result).toMatchObject({ found: true, size: expect.closeTo(3, 1), atLow: "higher", atHigh: "lower" });
	expect([result.low < 3, result.high > 3, result.high / result.low < 1.1]).toEqual([true, true, true]);
	expect(samples).toHaveLength(12);
});

test("it scouts the whole range, then samples on both sides of its estimate", () => {
	const sizes = search(falling).samples.map(({ size }) => size);
	expect(sizes.slice(0, 6).sort((a, b) => a - b)).toEqual([0.25, 0.66, 1.74, 4.59, 12.1, 32]);
	expect(sizes.slice(6, 10).map((size) => (size / 3).toFixed(1))).toEqual(["1.4", "0.7", "0.7", "1.4"]);
});

test("a rising ratio is found too", () => {
	expect(search((size) => 1 / falling(size))).toMatchObject({ size: expect.closeTo(3, 1), atHigh: "higher" });
});

test.each([
	{ truth: () => 1.7, side: "higher" },
	{ truth: (size) => falling(size) / 2, side: "lower" },
	{ truth: () => 1, side: "undecided" },
])("a ratio that is $side throughout has no crossover", ({ truth, side }) => {
	const { samples, ...result } = search(truth);
	expect(result).toMatchObject({ found: false, size: null, low: null, atLow: side, atHigh: side });
	expect(samples.every(({ size }) => size >= range[0] && size <= range[1])).toBe(true);
});

test("stored rounds resume the same search, and maxRounds ends it", () => {
	const whole = search(falling);
	const cut = search(falling, { maxRounds: 4 });
	expect(cut).toMatchObject({ found: false, samples: { length: 4 } });
	expect(search(falling, {}, JSON.parse(JSON.stringify(cut.samples)))).toEqual(whole);
});

test("under noise the interval covers the truth", () => {
	const noise = noiseOf(0.15);
	const results = times(100, () => search((size) => falling(size) * noise()));
	expect(shareOf(results, ({ found, low, high }) => found && low <= 3 && 3 <= high)).toBeGreaterThan(0.88);
}, 60_000);

test("the curve's band holds the true ratio, and is empty before the scouts are in", () => {
	const { samples } = search(falling);
	const curve = crossoverCurve(samples, { range });
	expect(shareOf(curve, ({ size, low, high }) => low < falling(size) && falling(size) < high)).toBe(1);
	expect(crossoverCurve(samples.slice(0, 5), { range })).toEqual([]);
});

test("a bad range or sample is refused", () => {
	expect(() => searchCrossover([], { range: [2, 1] })).toThrow("low end first");
	expect(() => searchCrossover([], { range: [0, 1] })).toThrow("range[0] is 0");
	expect(() => searchCrossover([{ size: 1, ratio: 0 }], { range })).toThrow("samples[0]");
});
