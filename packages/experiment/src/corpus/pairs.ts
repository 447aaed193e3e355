import { groupBy } from "@fanmeter/events";
import type { Pair } from "@fanmeter/stats";
import { type Arm, BEHAVIOURS, type Corpus, type Metric, type Run } from "./schema.js";

export interface PairedRound {
	round: number;
	treatment: Run;
	baseline: Run;
}

export interface Cell {
	n: number;
	unitSize: number | undefined;
	runs: Run[];
}

export interface Contest extends Omit<Cell, "runs"> {
	treatment: string;
	baseline: string;
	rounds: PairedRound[];
}

export interface Due extends Pick<Contest, "treatment" | "n"> {
	tasks: number | undefined;
}

/** The arms, with the baseline last. A corpus with no design has only its runs' names to go by. */
export function listArms({ design, runs }: Corpus): Arm[] {
	if (design) return design.arms;
	const rank = (name: string): number => ["serial", "inline"].indexOf(name);
	return [...new Set(runs.map(({ arm }) => arm))]
		.sort((a, b) => rank(a) - rank(b))
		.map((name) => ({ name, behaviour: BEHAVIOURS.find((known) => known === name) ?? null }));
}

export function groupRuns(runs: Run[], toKey: (run: Run) => string | number): Run[][] {
	return [...groupBy(runs, toKey).values()];
}

/** The runs that did the same work, so that their figures can be compared, from the least work to the most. */
export function groupIntoCells(runs: Run[]): Cell[] {
	return groupRuns(runs.filter(isCompared), ({ n, unit_size }) => `${n} ${unit_size}`)
		.map((group) => ({ n: (group[0] as Run).n, unitSize: group[0]?.unit_size, runs: group }))
		.sort((a, b) => a.n - b.n || (a.unitSize ?? 0) - (b.unitSize ?? 0));
}

/** Every other arm against the baseline, in each cell where the two share a round. */
export function listContests(corpus: Corpus): Contest[] {
	const treatments = listArms(corpus).map(({ name }) => name);
	const baseline = treatments.pop() ?? "";
	return groupIntoCells(corpus.runs)
		.flatMap(({ runs, ...cell }) =>
			treatments.map((treatment) => ({
				...cell,
				treatment,
				baseline,
				rounds: pairedRounds(runs, treatment, baseline),
			})),
		)
		.filter(({ rounds }) => rounds.length > 0);
}

/** Each arm and width that was meant to meet the baseline, whether or not it came to. */
export function listDue(corpus: Corpus): Due[] {
	const treatments = listArms(corpus)
		.slice(0, -1)
		.map(({ name }) => name);
	const planned = corpus.design?.units.flatMap((n) => treatments.map((arm) => ({ arm, n }))) ?? [];
	const begun = corpus.runs.filter(({ arm }) => treatments.includes(arm));
	return [
		...new Map(
			[...planned, ...begun].map(({ arm, n }) => [
				`${n} ${arm}`,
				{ treatment: arm, n, tasks: corpus.design?.tasks?.length },
			]),
		).values(),
	];
}

export const isSame = (a: Omit<Due, "tasks">, b: Omit<Due, "tasks">): boolean =>
	a.treatment === b.treatment && a.n === b.n;

/** Whether a run's figures count. A broken control does not take a run out: the report leads with it instead. */
export const isCompared = (run: Run): boolean => run.status === "ok" && !run.orphaned;

export const hasScore = (run: Run): boolean => typeof run.score === "number" && !run.orphaned;

export function readMetric(run: Run, metric: Metric): number | null {
	return metric === "tokens" ? run.context : run[metric];
}

export function readArmMetric(runs: Run[], arm: string, metric: Metric): number[] {
	return runs.flatMap((run) => (run.arm === arm ? (readMetric(run, metric) ?? []) : []));
}

/** The rounds in which both arms finished, in order. `runs` are those of one width. */
export function pairedRounds(runs: Run[], treatment: string, baseline: string): PairedRound[] {
	return pairRuns(runs.filter(isCompared), treatment, baseline);
}

export function pairRuns(runs: Run[], treatment: string, baseline: string): PairedRound[] {
	const place = ({ round, task }: Run): string => `${round} ${task}`;
	const baselines = new Map(runs.filter(({ arm }) => arm === baseline).map((run) => [place(run), run]));
	return runs
		.filter(({ arm }) => arm === treatment)
		.flatMap((run) => {
			const partner = baselines.get(place(run));
			return partner ? [{ round: run.round, treatment: run, baseline: partner }] : [];
		})
		.sort((a, b) => a.round - b.round);
}

/** The independent observations: one a round, or in a suite one a task, since repeats of a task say nothing about other tasks. */
export function observe(rounds: PairedRound[], read: (run: Run) => number): Pair[] {
	return [...groupBy(rounds, ({ round, treatment }) => treatment.task ?? round).values()].map((repeats) => ({
		treatment: mean(repeats.map(({ treatment }) => read(treatment))),
		baseline: mean(repeats.map(({ baseline }) => read(baseline))),
	}));
}

export const countRounds = (rounds: { round: number }[]): number => new Set(rounds.map(({ round }) => round)).size;
export const sum = (values: number[]): number => values.reduce((a, b) => a + b, 0);
export const mean = (values: number[]): number => sum(values) / values.length;
