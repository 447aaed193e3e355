import { groupBy } from "@fanmeter/events";
import { type PairedDifference, pairedDifference } from "@fanmeter/stats";
import { intervalLevel } from "../corpus/looks.js";
import { countRounds, hasScore, listArms, mean, observe, pairRuns, sum } from "../corpus/pairs.js";
import type { Corpus, Design, Run } from "../corpus/schema.js";
import { describeSubject, type Subject } from "./ratios.js";

export interface ScoreComparison extends Subject, PairedDifference {
	metric: "score";
	rounds: number;
	treatment_mean: number;
	baseline_mean: number;
	decided_by: "interval";
}

export interface ArmSummary {
	/** Without orphans and warm-ups. */
	runs: number;
	/** Those that hung, crashed or gave up. They score 0. */
	failed_runs: number;
	/** Those whose scorer gave no answer. They are left out of the figures below. */
	score_errors: number;
	/** The mean over tasks of each task's mean. */
	score: number | null;
	/** The sum of the runs' scores. */
	successes: number | null;
	/** The mean of a run. Null where a finished run's is unknown. */
	cost_per_run_usd: number | null;
	/** Null with no success, too. */
	cost_per_success_usd: number | null;
	/** False when a run was cut short or gave no final count, so that the dollars are a lower bound. */
	cost_exact: boolean;
	/** True when a model was priced as its nearest relative. */
	cost_estimated: boolean;
	seconds_per_run: number | null;
	minutes_per_success: number | null;
}

export interface TaskSummary {
	task: string;
	arms: Record<string, ArmSummary>;
}

export function compareScores(
	subject: Pick<Subject, "n" | "treatment" | "baseline">,
	runs: Run[],
	design: Design | undefined,
): ScoreComparison | undefined {
	const rounds = pairRuns(
		runs.filter((run) => run.n === subject.n && hasScore(run)),
		subject.treatment,
		subject.baseline,
	);
	const pairs = observe(rounds, ({ score }) => score ?? 0);
	if (pairs.length === 0) return undefined;
	return {
		...describeSubject({ ...subject, unitSize: undefined, rounds }),
		metric: "score",
		rounds: countRounds(rounds),
		...pairedDifference(pairs, intervalLevel(design)),
		decided_by: "interval",
		treatment_mean: mean(pairs.map(({ treatment }) => treatment)),
		baseline_mean: mean(pairs.map(({ baseline }) => baseline)),
	};
}

export function summariseArms(corpus: Corpus, runs = corpus.runs): Record<string, ArmSummary> {
	const byArm = groupBy(
		runs.filter(({ orphaned }) => !orphaned),
		({ arm }) => arm,
	);
	return Object.fromEntries(listArms(corpus).map(({ name }) => [name, summariseRuns(byArm.get(name) ?? [])]));
}

export function summariseTasks(corpus: Corpus): TaskSummary[] {
	const byTask = groupBy(corpus.runs, ({ task }) => task);
	return [...byTask].flatMap(([task, runs]) => (task === undefined ? [] : { task, arms: summariseArms(corpus, runs) }));
}

function summariseRuns(runs: Run[]): ArmSummary {
	const scored = runs.filter(hasScore);
	const counted = scored.length > 0 ? scored : runs;
	const scores = (some: Run[]): number[] => some.map(({ score }) => score ?? 0);
	const successes = scored.length > 0 ? sum(scores(scored)) : null;
	const unknown =
		counted.every(({ cost }) => cost === null) || counted.some(({ cost, status }) => cost === null && status === "ok");
	const usd = unknown ? null : sum(counted.map(({ cost }) => cost ?? 0));
	const seconds = sum(counted.map(({ wall }) => wall ?? 0));
	const byTask = [...groupBy(scored, ({ task }) => task).values()];
	return {
		runs: runs.length,
		failed_runs: runs.filter(({ status }) => status !== "ok" && status !== "interrupted").length,
		score_errors: runs.filter(({ score_error }) => score_error !== undefined).length,
		score: byTask.length > 0 ? mean(byTask.map((own) => mean(scores(own)))) : null,
		successes,
		cost_per_run_usd: usd === null ? null : usd / counted.length,
		cost_per_success_usd: usd !== null && successes ? usd / successes : null,
		cost_exact: counted.every(({ status, usage_exact }) => status === "ok" && usage_exact !== false),
		cost_estimated: counted.some(({ price_estimates }) => price_estimates),
		seconds_per_run: counted.length > 0 ? seconds / counted.length : null,
		minutes_per_success: successes ? seconds / 60 / successes : null,
	};
}
