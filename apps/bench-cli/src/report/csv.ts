import { NO_USAGE } from "@fanmeter/events";
import type { Arm, Corpus, Report } from "@fanmeter/experiment/report";
import { listArms, runFailures } from "@fanmeter/experiment/report";
import { printCsv } from "../output/csv.js";

export function printComparisonsCsv({ comparisons, simulated, controls }: Report): void {
	const subject = ["n", "unit_size", "treatment", "baseline", "metric"];
	const figures = ["rounds", "ratio", "low", "high", "level", "verdict", "treatment_median", "baseline_median"];
	const scores = comparisons.some(({ metric, tasks }) => metric === "score" || tasks)
		? ["tasks", "difference", "treatment_mean", "baseline_mean", "won", "tied", "lost", "wins"]
		: [];
	const controls_ok = controls.every(({ status }) => status !== "failed");
	printCsv(
		[...subject, ...figures, "controls_ok", "simulated", ...scores],
		comparisons.map((comparison) => ({
			...comparison,
			wins: comparison.metric === "score" ? comparison.wins.verdict : null,
			controls_ok,
			simulated,
		})),
	);
}

export function printRunsCsv(corpus: Corpus): void {
	const arms = new Map(listArms(corpus).map((arm) => [arm.name, arm]));
	const scores = corpus.runs.some(({ task, score }) => (task ?? score) !== undefined) ? ["task", "score"] : [];
	const subject = ["n", "unit_size", "round", "order_in_round", "arm", "status", "orphaned"];
	printCsv(
		[...subject, "wall", "context", "cost", ...Object.keys(NO_USAGE), "controls_ok", "simulated", ...scores],
		corpus.runs.map((run) => {
			const { n, unit_size = null, round, order_in_round, arm, status, orphaned = false, wall, context, cost } = run;
			const controls_ok = runFailures(run, arms.get(arm) as Arm).length === 0;
			const figures = { wall, context, cost, ...run.usage, controls_ok, simulated: corpus.simulated };
			return {
				n,
				unit_size,
				round,
				order_in_round,
				arm,
				status,
				orphaned,
				...figures,
				task: run.task ?? null,
				score: run.score ?? null,
			};
		}),
	);
}
