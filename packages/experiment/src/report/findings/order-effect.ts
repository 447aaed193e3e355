import { median, rankTest, type Stratum } from "@fanmeter/stats";
import { groupIntoCells, groupRuns } from "../../corpus/pairs.js";
import type { Run } from "../../corpus/schema.js";
import { armName } from "../wording.js";
import type { Finding } from "./finding.js";

const LEAST_EFFECT = 0.1;
const SIGNIFICANCE = 0.05;
// The exact test's work grows fast, so a long experiment is ranked in blocks of neighbouring rounds.
const RUNS_PER_STRATUM = 40;
const MOST_RUNS = 1000;

export function orderEffect(runs: Run[], arm: string): Finding[] {
	const strata = groupIntoCells(runs.filter((run) => run.arm === arm).slice(0, MOST_RUNS))
		.flatMap((cell) => groupRuns(cell.runs, ({ task = "" }) => task))
		.flatMap((alike) => inBlocks(alike.toSorted((a, b) => a.round - b.round)))
		.map((block) => ({ a: wallTimes(block, true), b: wallTimes(block, false) }))
		.filter(({ a, b }) => a.length > 0 && b.length > 0);
	if (strata.length === 0) return [];
	const change = typicalRatio(strata) - 1;
	if (Math.abs(change) < LEAST_EFFECT) return [];
	const { p } = rankTest(strata);
	if (p >= SIGNIFICANCE) return [];
	const size = `${Math.round(Math.abs(change) * 100)}% ${change > 0 ? "longer" : "less time"}`;
	const message = `The ${armName(arm)} arm took ${size} when it ran first in its round (exact rank test, p ${p < 0.001 ? "< 0.001" : `= ${p.toFixed(3)}`}). Rotating the order spreads this over the rounds, and widens the interval.`;
	return [{ code: "order-effect", message }];
}

function inBlocks(runs: Run[]): Run[][] {
	return Array.from({ length: Math.ceil(runs.length / RUNS_PER_STRATUM) }, (_, index) =>
		runs.slice(index * RUNS_PER_STRATUM, (index + 1) * RUNS_PER_STRATUM),
	);
}

function wallTimes(runs: Run[], ranFirst: boolean): number[] {
	return runs.filter((run) => (run.order_in_round === 0) === ranFirst).map((run) => run.wall as number);
}

function typicalRatio(strata: Stratum[]): number {
	return Math.exp(strata.reduce((sum, { a, b }) => sum + Math.log(median(a) / median(b)), 0) / strata.length);
}
