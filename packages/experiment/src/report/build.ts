import { listArms, listContests, listDue } from "../corpus/pairs.js";
import { computeResults } from "../corpus/results.js";
import { type Corpus, FORMAT_VERSION } from "../corpus/schema.js";
import { auditControls, type ControlResult } from "./audit.js";
import { type Comparison, compare, toThreeDecimals } from "./comparisons.js";
import { type CostMechanism, explainCost } from "./cost-mechanism.js";
import { type CrossoverResult, describeCrossover, findCrossover } from "./crossover.js";
import { failedControls, failedGates, mismatchedResults } from "./findings/failures.js";
import type { Finding } from "./findings/finding.js";
import { missingCacheSplit, tooFewRounds, unpairedRounds } from "./findings/gaps.js";
import { orderEffect } from "./findings/order-effect.js";
import { toolMix } from "./findings/tool-mix.js";
import { type Gate, type GateResult, judgeGate } from "./gates.js";
import { notesOn } from "./notes.js";
import { summarise } from "./summary.js";

export interface Report {
	format_version: number;
	simulated: boolean;
	summary: string[];
	notes: string[];
	results: Record<string, unknown>;
	comparisons: Comparison[];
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
	const comparisons = contests.flatMap((contest) => compare(contest, corpus.design));
	const crossover = findCrossover(corpus);
	const controls = auditControls(corpus);
	const judgedGates = gates.map((gate) => judgeGate(gate, comparisons, treatments, listDue(corpus)));
	return {
		format_version: FORMAT_VERSION,
		simulated: corpus.simulated,
		summary: crossover ? [describeCrossover(crossover)] : summarise(comparisons),
		notes: notesOn(corpus),
		results,
		comparisons,
		...(crossover && { crossover }),
		// A search has a round or two at each of many sizes: its fitted curve is the answer, not each size's figures.
		cost_mechanism: crossover ? [] : contests.flatMap(explainCost),
		controls,
		gates: judgedGates,
		findings: [
			...failedControls(controls),
			...mismatchedResults(corpus.results, results),
			...failedGates(judgedGates),
			...(crossover ? [] : tooFewRounds(corpus, contests)),
			...unpairedRounds(corpus, arms),
			...treatments.flatMap((arm) => toolMix(contests.filter(({ treatment }) => treatment === arm))),
			...arms.flatMap((arm) => orderEffect(corpus.runs, arm)),
			...missingCacheSplit(corpus),
		],
	};
}

/** The report as `fanmeter report --json` prints it. */
export function roundReport(report: Report): Report {
	return {
		...report,
		comparisons: report.comparisons.map(toThreeDecimals),
		cost_mechanism: report.cost_mechanism.map((one) => ({ ...one, repriced: one.repriced.map(toThreeDecimals) })),
	};
}
