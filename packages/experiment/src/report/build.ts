import { type CrossoverResult, findCrossover } from "../compare/crossover.js";
import { compareRatio, type RatioComparison, toThreeDecimals } from "../compare/ratios.js";
import { isUnfinished } from "../compare/schedule.js";
import {
	type ArmSummary,
	compareScores,
	type ScoreComparison,
	summariseArms,
	summariseTasks,
	type TaskSummary,
} from "../compare/scores.js";
import { listArms, listContests, listDue, sum } from "../corpus/pairs.js";
import { computeResults } from "../corpus/results.js";
import { type Corpus, FORMAT_VERSION, METRICS } from "../corpus/schema.js";
import { auditControls, type ControlResult } from "./audit.js";
import { type CostMechanism, explainCost } from "./cost-mechanism.js";
import { failedControls, failedGates, mismatchedResults } from "./findings/failures.js";
import type { Finding } from "./findings/finding.js";
import { missingCacheSplit, tooFewRounds, tooFewTasks, unpairedRounds } from "./findings/gaps.js";
import { orderEffect } from "./findings/order-effect.js";
import { uniformScores } from "./findings/scoring.js";
import { toolMix } from "./findings/tool-mix.js";
import { type Gate, type GateResult, judgeGate } from "./gates.js";
import { listNotes } from "./notes.js";
import { describeCrossover, describeEstimates, summarise } from "./summary.js";

export type Comparison = ScoreComparison | RatioComparison;

export interface Report {
	format_version: number;
	simulated: boolean;
	/** False while rounds of its design are still to run. */
	finished: boolean;
	summary: string[];
	notes: string[];
	results: Record<string, unknown>;
	arms: Record<string, ArmSummary>;
	/** Empty unless the experiment is a suite. */
	tasks: TaskSummary[];
	/** Scores first. */
	comparisons: Comparison[];
	/** What was spent to fill the caches. It is in no other figure. */
	warmups: { runs: number; cost_usd: number | null };
	crossover?: CrossoverResult;
	cost_mechanism: CostMechanism[];
	controls: ControlResult[];
	gates: GateResult[];
	findings: Finding[];
}

/** Works everything out again from the runs. What the corpus states about them is only checked. */
export function buildReport(corpus: Corpus, gates: Gate[] = []): Report {
	const arms = listArms(corpus).map(({ name }) => name);
	const treatments = arms.slice(0, -1);
	const contests = listContests(corpus);
	const results = computeResults(corpus);
	const { design, runs, warmups = [] } = corpus;
	const baseline = arms.at(-1) ?? "";
	const scores = listDue(corpus).flatMap(
		({ n, treatment }) => compareScores({ n, treatment, baseline }, runs, design) ?? [],
	);
	const comparisons: Comparison[] = [
		...scores,
		...contests.flatMap((contest) => METRICS.flatMap((metric) => compareRatio(contest, metric, design) ?? [])),
	];
	const byArm = summariseArms(corpus);
	const isSuite = runs.some(({ task }) => task !== undefined);
	const crossover = findCrossover(corpus);
	const controls = auditControls(corpus);
	const judgedGates = gates.map((gate) => judgeGate(gate, comparisons, treatments, listDue(corpus)));
	return {
		format_version: FORMAT_VERSION,
		simulated: corpus.simulated,
		finished: !isUnfinished(corpus),
		summary: [
			...(crossover ? [describeCrossover(crossover)] : summarise(comparisons, byArm)),
			...describeEstimates(runs),
		],
		notes: listNotes(corpus),
		results,
		arms: byArm,
		tasks: summariseTasks(corpus),
		comparisons,
		warmups: {
			runs: warmups.length,
			cost_usd: warmups.some(({ cost }) => cost === null) ? null : sum(warmups.map(({ cost }) => cost ?? 0)),
		},
		...(crossover && { crossover }),
		// A search has a round or two at each of many sizes: its fitted curve is the answer, not each size's figures.
		cost_mechanism: crossover ? [] : contests.flatMap((contest) => explainCost(contest, design)),
		controls,
		gates: judgedGates,
		findings: [
			...failedControls(controls),
			...mismatchedResults(corpus.results, results),
			...failedGates(judgedGates),
			...(crossover ? [] : isSuite ? tooFewTasks(corpus, comparisons) : tooFewRounds(corpus, contests)),
			...uniformScores(corpus),
			...unpairedRounds(corpus, arms),
			// Configurations that are compared on their scores are free to work differently.
			...(isSuite ? [] : treatments).flatMap((arm) => toolMix(contests.filter(({ treatment }) => treatment === arm))),
			...arms.flatMap((arm) => orderEffect(corpus.runs, arm)),
			...missingCacheSplit(corpus),
		],
	};
}

/** The report as `fanmeter report --json` prints it. */
export function roundReport(report: Report): Report {
	return {
		...report,
		comparisons: report.comparisons.map((one) => (one.metric === "score" ? one : toThreeDecimals(one))),
		cost_mechanism: report.cost_mechanism.map((one) => ({ ...one, repriced: one.repriced.map(toThreeDecimals) })),
	};
}
