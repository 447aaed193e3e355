import { MAX_AUTO_ROUNDS, searchCrossover, stoppingRule } from "@fanmeter/stats";
import { pairedRounds, readMetric } from "../corpus/pairs.js";
import type { Corpus, Design, Run } from "../corpus/schema.js";
import { findCrossover } from "../report/crossover.js";
import type { RoundPlan } from "../setup/experiment.js";

/** The rounds still to run, the next one first. It follows from the runs on record alone, which is how a resume works. */
export function roundsLeft(design: Design, runs: Run[]): RoundPlan[] {
	if (design.crossover) return searchRoundsLeft(design, runs);
	return design.units.flatMap((n) => {
		const ofWidth = runs.filter((run) => run.n === n);
		const done = countRounds(ofWidth);
		const due = design.rounds === "auto" ? roundsToNextLook(design, ofWidth, done) : design.rounds;
		return Array.from({ length: Math.max(0, due - done) }, (_, index) => ({ n, round: done + index }));
	});
}

export function isUnfinished({ design, runs }: Corpus): boolean {
	return design !== undefined && roundsLeft(design, runs).length > 0;
}

/** The most rounds that the whole design can take. */
export function mostRounds({ rounds, units }: Design): number {
	return units.length * (rounds === "auto" ? MAX_AUTO_ROUNDS : rounds);
}

/** Only the next round's size is known. The rest may never run, and stand at the middle of the range for estimates. */
function searchRoundsLeft(design: Design, runs: Run[]): RoundPlan[] {
	const search = findCrossover({ simulated: false, design, runs });
	if (!search) return [];
	const { n, range, samples } = search;
	const maxRounds = mostRounds(design);
	const { next } = searchCrossover(samples, { range, maxRounds });
	const done = countRounds(runs);
	return Array.from({ length: next === null ? 0 : maxRounds - done }, (_, index) => ({
		n,
		round: done + index,
		size: index === 0 ? (next as number) : Math.sqrt(range[0] * range[1]),
	}));
}

function countRounds(runs: Run[]): number {
	return new Set(runs.filter(({ orphaned }) => !orphaned).map(({ round }) => round)).size;
}

function roundsToNextLook({ arms, primary_metric: metric = "wall" }: Design, runs: Run[], done: number): number {
	const baseline = arms.at(-1)?.name ?? "";
	const missing = arms.slice(0, -1).map(({ name }) => {
		const ratios = pairedRounds(runs, name, baseline)
			.map((pair) => (readMetric(pair.treatment, metric) ?? 0) / (readMetric(pair.baseline, metric) ?? 0))
			.filter((ratio) => ratio > 0 && Number.isFinite(ratio));
		const { stop, rounds } = stoppingRule(ratios);
		return stop ? 0 : rounds - ratios.length;
	});
	// A round with a failed run gives no ratio, and must not keep the experiment going for ever.
	return Math.min(done + Math.max(...missing), MAX_AUTO_ROUNDS);
}
