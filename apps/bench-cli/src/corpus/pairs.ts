import { type Arm, BEHAVIOURS, type Corpus, type Metric, type Run } from "./schema.js";

export interface PairedRound {
	round: number;
	treatment: Run;
	baseline: Run;
}

/** The arms, with the baseline last. A corpus with no design has only its runs' names to go by. */
export function armsOf({ design, runs }: Corpus): Arm[] {
	if (design) return design.arms;
	const rank = (name: string): number => ["serial", "inline"].indexOf(name);
	return [...new Set(runs.map(({ arm }) => arm))]
		.sort((a, b) => rank(a) - rank(b))
		.map((name) => ({ name, behaviour: BEHAVIOURS.find((known) => known === name) ?? null }));
}

export function widthsOf(runs: Run[]): number[] {
	return [...new Set(runs.map(({ n }) => n))].sort((a, b) => a - b);
}

/** Whether a run's figures count. A broken control does not take a run out: the report leads with it instead. */
export const isScored = (run: Run): boolean => run.status === "ok" && !run.orphaned;

export function measurementOf(run: Run, metric: Metric): number | null {
	return metric === "tokens" ? run.context : run[metric];
}

/** The rounds in which both arms finished, in order. `runs` are those of one width. */
export function pairedRounds(runs: Run[], treatment: string, baseline: string): PairedRound[] {
	const scored = runs.filter(isScored);
	const baselines = new Map(scored.filter(({ arm }) => arm === baseline).map((run) => [run.round, run]));
	return scored
		.filter(({ arm }) => arm === treatment)
		.flatMap((run) => {
			const partner = baselines.get(run.round);
			return partner ? [{ round: run.round, treatment: run, baseline: partner }] : [];
		})
		.sort((a, b) => a.round - b.round);
}
