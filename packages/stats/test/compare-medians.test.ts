import { expect, test } from "vitest";
import { compareMedians } from "../src/compare-medians.js";

test.each([
	{ rule: "a slower treatment", treatment: [5, 6, 9], want: { ratio: 2, margin: 1, overlap: false } },
	{ rule: "a faster treatment", treatment: [0.5, 1.5, 1.75], want: { ratio: 0.5, margin: -3.5, overlap: false } },
	{ rule: "ranges that touch", treatment: [4, 6, 9], want: { margin: 0, overlap: true } },
])("$rule", ({ treatment, want }) => {
	expect(compareMedians(treatment, [2, 3, 4])).toMatchObject(want);
});

test("a baseline of zero gives no ratio", () => {
	expect(compareMedians([1], [0]).ratio).toBeNull();
});
