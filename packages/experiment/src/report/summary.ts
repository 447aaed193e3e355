import { formatCost, formatSeconds, formatUsd, plural, warnOfEstimate } from "@fanmeter/metering/figures";
import { type CrossoverResult, SIZE_UNITS } from "../compare/crossover.js";
import type { RatioComparison } from "../compare/ratios.js";
import type { ArmSummary, ScoreComparison } from "../compare/scores.js";
import type { Run } from "../corpus/schema.js";
import { COST_CLASS_KEYS, COST_CLASSES, type CostMechanism } from "./cost-mechanism.js";
import {
	armName,
	capitalise,
	formatDifference,
	formatInterval,
	formatRatio,
	formatScore,
	workName,
} from "./wording.js";

/** Plain sentences for each arm and width: on its score and what a success cost, and then on time, tokens and dollars. */
export function summarise(
	comparisons: (RatioComparison | ScoreComparison)[],
	arms: Record<string, ArmSummary>,
): string[] {
	const sentences = [
		...comparisons.flatMap((one) =>
			one.metric === "score" ? [scoreSentence(one), ...winsSentence(one), successSentence(one, arms)].join(" ") : [],
		),
		...ratioSentences(comparisons.filter((one) => one.metric !== "score")),
	];
	return sentences.length > 0 ? sentences : ["No round has two finished arms, so there is nothing to compare."];
}

function scoreSentence(one: ScoreComparison): string {
	const standing = { higher: "better than", lower: "worse than", undecided: "" }[one.verdict];
	const [treatment, baseline] = [armName(one.treatment), armName(one.baseline)];
	const [ours, theirs] = [formatScore(one.treatment_mean), formatScore(one.baseline_mean)];
	const opening = standing
		? `${capitalise(treatment)} scored ${standing} ${baseline} ${workName(one)}: ${ours} against ${theirs}`
		: `${capitalise(treatment)} scored ${ours} and ${baseline} ${theirs} ${workName(one)}`;
	return `${opening}, a difference of ${formatDifference(one.difference)} (${certainty(one)}).`;
}

/** Said only where it adds to the verdict on the mean, which needs more tasks when the differences are small. */
function winsSentence({ wins, verdict, won, lost, tasks }: ScoreComparison): string[] {
	if (wins.verdict === "undecided" || wins.verdict === verdict) return [];
	const unit = tasks ? "task" : "round";
	const [claim, risk] =
		wins.verdict === "higher"
			? [`wins more ${unit}s than it loses (${won} to ${lost})`, "losses"]
			: [`loses more ${unit}s than it wins (${lost} to ${won})`, "gains"];
	return [`It ${claim}, but a few large ${risk} could outweigh them.`];
}

function successSentence({ treatment, baseline }: ScoreComparison, arms: Record<string, ArmSummary>): string {
	const spent = [treatment, baseline].flatMap((name) => {
		const arm = arms[name] as ArmSummary;
		const { cost_per_success_usd: usd, minutes_per_success: minutes } = arm;
		const price = usd === null ? "an unknown cost" : formatArmUsd(usd, arm);
		return minutes === null ? [] : `${armName(name)} spent ${price} and ${formatSeconds(minutes * 60)}`;
	});
	if (spent.length > 0) return `For each success, ${spent.join(", and ")}.`;
	const someScored = Object.values(arms).some(({ successes }) => successes);
	return someScored ? "Neither had a success." : "No run scored, so the scorer may be at fault.";
}

function ratioSentences(comparisons: RatioComparison[]): string[] {
	const walls = comparisons.filter(({ metric }) => metric === "wall");
	return walls.map((wall) => {
		const [tokens, cost] = ["tokens", "cost"].map((metric) =>
			comparisons.find((one) => one.metric === metric && one.n === wall.n && one.treatment === wall.treatment),
		);
		const spent = [
			tokens && `used ${formatRatio(tokens.ratio)} times the tokens`,
			cost && `cost ${formatRatio(cost.ratio)} times as much${wall.low === null ? "" : ` (${certainty(cost)})`}`,
		].filter(Boolean);
		return [timeSentence(wall), ...(spent.length > 0 ? [`It ${spent.join(" and ")}.`] : [])].join(" ");
	});
}

function timeSentence(wall: RatioComparison): string {
	const { treatment, baseline, ratio } = wall;
	return `${capitalise(armName(treatment))} took ${formatRatio(ratio)} times as long as ${armName(baseline)} ${workName(wall)} (${certainty(wall)}).`;
}

function certainty(comparison: RatioComparison | ScoreComparison): string {
	if (comparison.low === null)
		return comparison.tasks
			? "too few tasks for a verdict"
			: `${plural(comparison.rounds, "round")}, too few for a verdict`;
	return `${formatInterval(comparison)}${comparison.verdict === "undecided" ? ", undecided" : ""}`;
}

/** It stands with the verdict, since a ratio of costs is only as good as its prices. */
export function describeEstimates(runs: Run[]): string[] {
	return [...new Set(runs.flatMap(({ price_estimates = [] }) => price_estimates))].map(
		(one) => `Note that ${warnOfEstimate(one).message}`,
	);
}

/** An arm's dollars, marked where they are an estimate or a lower bound. */
export function formatArmUsd(usd: number, { cost_exact, cost_estimated }: ArmSummary): string {
	return formatCost(usd, !cost_exact, cost_estimated);
}

export function describeCrossover(result: CrossoverResult): string {
	const { variable, range, at_low, at_high, low, high, runs } = result;
	const unit = SIZE_UNITS[variable];
	const [treatment, baseline] = [armName(result.treatment), armName(result.baseline)];
	const width = `at ${plural(result.n, "unit")}`;
	if (result.found) {
		const side = at_high === "lower" ? "above" : "below";
		return `${capitalise(treatment)} is faster than ${baseline} ${side} ${result[variable]} ${unit} a unit ${width} (${low} to ${high} ${unit}, from ${runs} runs).`;
	}
	const span = `between ${range[0]} and ${range[1]} ${unit} a unit, ${width}`;
	const standing = { higher: "slower", lower: "faster", undecided: "too close to call" };
	if (at_low === at_high && at_low !== "undecided")
		return `There is no crossover ${span}: ${treatment} is ${standing[at_low]} than ${baseline} throughout (${runs} runs). Try another --range.`;
	if (result.curve.length === 0) return `${plural(runs, "run")} are too few to look for a crossover ${span}.`;
	return `No crossover was shown ${span}: against ${baseline}, ${treatment} is ${standing[at_low]} at the low end and ${standing[at_high]} at the high end (${runs} runs). Try a wider --range.`;
}

export function describeCost({ treatment, gap_usd: gap, repriced }: CostMechanism): string {
	const largest = COST_CLASS_KEYS.reduce((a, b) => (Math.abs(gap[b]) > Math.abs(gap[a]) ? b : a));
	const difference = (usd: number): string => `${formatUsd(Math.abs(usd))} ${usd < 0 ? "less" : "more"}`;
	const [billed, oneLifetime, uncached] = ["as_billed", "all_5m", "no_cache"].map((wanted) =>
		formatRatio(repriced.find(({ pricing }) => pricing === wanted)?.ratio ?? Number.NaN),
	);
	return [
		`On average a run of ${armName(treatment)} cost ${difference(gap.total)}. The class that differs most is ${COST_CLASSES[largest].toLowerCase()}, at ${difference(gap[largest])}.`,
		`The median ratio is ${billed} as billed, ${oneLifetime} with every cache write at the 5-minute price, and ${uncached} with no cache.`,
		...(gap.total * (Number(billed) - 1) < 0
			? ["A few unusual runs, such as a first with a cold cache, move the mean but not the median."]
			: []),
	].join(" ");
}
