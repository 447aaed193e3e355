import { expect, test } from "vitest";
import { clopperPearson, clopperPearsonUpper } from "../src/clopper-pearson.js";
import { reference } from "./reference.js";

test.each(reference.clopper_pearson)("matches SciPy at $k of $n", ({ k, n, low, high, one_sided_high }) => {
	expect(clopperPearson(k, n)).toEqual({ low: expect.closeTo(low, 10), high: expect.closeTo(high, 10) });
	expect(clopperPearsonUpper(k, n)).toBeCloseTo(one_sided_high, 10);
});

test("no trials rule nothing out, and a million without a hit follow the closed form", () => {
	expect(clopperPearson(0, 0)).toEqual({ low: 0, high: 1 });
	expect(clopperPearsonUpper(0, 1e6)).toBeCloseTo(1 - 0.05 ** 1e-6, 10);
});

test("more hits than trials are refused", () => {
	expect(() => clopperPearson(3, 2)).toThrow("3 hits in 2 trials");
});
