import { expect, test } from "vitest";
import { median, medianInterval } from "../src/median.js";
import { reference, times } from "./reference.js";

test.each(reference.median_interval)("the median and its interval match SciPy on $x.length values", (want) => {
	expect(median(want.x)).toBe(want.median);
	expect(medianInterval(want.x)).toEqual(
		want.interval && { ...want.interval, level: expect.closeTo(want.interval.level, 14) },
	);
});

test("values are sorted as numbers, and the input is left alone", () => {
	const values = [100, 9, 20];
	expect(median(values)).toBe(20);
	expect(values).toEqual([100, 9, 20]);
});

test("a sample too large for floating-point binomials still has an interval", () => {
	expect(medianInterval(times(2000, (index) => index + 1))).toEqual({
		low: 956,
		high: 1045,
		level: expect.closeTo(0.9534, 3),
	});
});

test("nothing, or a value that is no number, is refused", () => {
	expect(() => median([])).toThrow("no median");
	expect(() => medianInterval([1, Number.NaN])).toThrow("values[1] is NaN");
});
