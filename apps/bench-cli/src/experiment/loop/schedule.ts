import { MAX_AUTO_ROUNDS, stoppingRule } from "@fanmeter/stats";
import { measurementOf, pairedRounds } from "../../corpus/pairs.js";
import type { Design, Run } from "../../corpus/schema.js";
import type { RoundPlan } from "../setup/experiment.js";

/** The rounds still to run, the next one first. It follows from the runs on record alone, which is how a resume works. */
export function roundsLeft(design: Design, runs: Run[]): RoundPlan[] {
	return design.units.flatMap((n) => {
		const whole = runs.filter((run) => run.n === n && !run.orphaned);
		const done = new Set(whole.map(({ round }) => round)).size;
		const due = design.rounds === "auto" ? roundsToNextLook(design, whole, done) : design.rounds;
		return Array.from({ length: Math.max(0, due - done) }, (_, index) => ({ n, round: done + index }));
	});
}

/** The most rounds that the whole design can take. */
export function mostRounds({ rounds, units }: Design): number {
	return units.length * (rounds === "auto" ? MAX_AUTO_ROUNDS : rounds);
}

function roundsToNextLook({ arms, primary_metric: metric = "wall" }: Design, runs: Run[], done: number): number {
	const baseline = arms.at(-1)?.name ?? "";
	const missing = arms.slice(0, -1).map(({ name }) => {
		const ratios = pairedRounds(runs, name, baseline)
			.map((pair) => (measurementOf(pair.treatment, metric) ?? 0) / (measurementOf(pair.baseline, metric) ?? 0))
			.filter((ratio) => ratio > 0 && Number.isFinite(ratio));
		const { stop, rounds } = stoppingRule(ratios);
		return stop ? 0 : rounds - ratios.length;
	});
	// A round with a failed run gives no ratio, and must not keep the experiment going for ever.
	return Math.min(done + Math.max(...missing), MAX_AUTO_ROUNDS);
}
