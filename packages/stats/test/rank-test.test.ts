import { expect, test } from "vitest";
import { rankTest } from "../src/rank-test.js";
import { reference, times } from "./reference.js";

test.each(reference.rank_sum_exact)("matches SciPy where U is $u", ({ a, b, u, p_two_sided }) => {
	expect(rankTest([{ a, b }])).toEqual({ u, p: expect.closeTo(p_two_sided, 12) });
	expect(rankTest([{ a: b, b: a }]).p).toBeCloseTo(p_two_sided, 12);
});

test("strata are ranked apart: 3 of the 400 orders are as extreme, on each side", () => {
	const strata = [
		{ a: [15.45, 11.66, 12.87], b: [10.88, 11.18, 11.67] },
		{ a: [16.82, 21.48, 19.93], b: [16.7, 15.32, 15.75] },
	];
	expect(rankTest(strata)).toEqual({ u: 17, p: expect.closeTo(6 / 400, 12) });
});

test.each([
	{ rule: "no strata", strata: [] },
	{ rule: "an empty side", strata: [{ a: [], b: [1, 2] }] },
	{ rule: "nothing but ties", strata: [{ a: [1, 1], b: [1, 1] }] },
])("$rule show nothing", ({ strata }) => {
	expect(rankTest(strata).p).toBe(1);
});

test("a stratum past the limit is refused", () => {
	expect(() => rankTest([{ a: times(101, Number), b: [] }])).toThrow("Split it");
});
