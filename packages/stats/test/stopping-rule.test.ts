import { expect, test } from "vitest";
import { MAX_AUTO_ROUNDS, stoppingRule } from "../src/stopping-rule.js";
import { noiseOf, shareOf, times } from "./reference.js";

const ratiosOf = (signs) => [...signs].map((sign) => ({ "+": 2, "-": 0.5, "=": 1 })[sign]);

test.each([
	{ signs: "+++++", want: { stop: false, verdict: "undecided", rounds: 6 } },
	{ signs: "++++++", want: { stop: true, verdict: "higher", rounds: 6 } },
	{ signs: "------++++++", want: { stop: true, verdict: "lower", rounds: 6 } },
	{ signs: "=+++++", want: { stop: false, verdict: "undecided", rounds: 12 } },
	{ signs: "-+++++++++++", want: { stop: true, verdict: "higher", rounds: 12 } },
	{ signs: "--++++++++++", want: { stop: false, verdict: "undecided", rounds: 20 } },
	{ signs: "----++++++++++++++++", want: { stop: true, verdict: "higher", rounds: 20 } },
	{ signs: "-----+++++++++++++++", want: { stop: true, verdict: "undecided", rounds: 20 } },
])("$signs gives $want.verdict at $want.rounds", ({ signs, want }) => {
	expect(stoppingRule(ratiosOf(signs))).toEqual(want);
});

test("with no true difference it gives a verdict about 4.2% of the time", () => {
	const noise = noiseOf(0.15);
	const decisions = times(40_000, () => stoppingRule(times(MAX_AUTO_ROUNDS, noise)));
	expect(Math.abs(shareOf(decisions, ({ verdict }) => verdict !== "undecided") - 0.042)).toBeLessThan(0.003);
});
