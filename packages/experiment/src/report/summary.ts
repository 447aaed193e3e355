import { formatUsd, plural } from "@fanmeter/metering/figures";
import type { Comparison } from "./comparisons.js";
import { COST_CLASS_KEYS, COST_CLASSES, type CostMechanism } from "./cost-mechanism.js";
import { armName, capitalise, formatInterval, formatRatio } from "./wording.js";

/** One plain sentence on time, and one on tokens and dollars, for each arm and width. */
export function summarise(comparisons: Comparison[]): string[] {
	const walls = comparisons.filter(({ metric }) => metric === "wall");
	if (walls.length === 0) return ["No round has two finished arms, so there is nothing to compare."];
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

function timeSentence(wall: Comparison): string {
	const { treatment, baseline, ratio, n } = wall;
	return `${capitalise(armName(treatment))} took ${formatRatio(ratio)} times as long as ${armName(baseline)} at ${plural(n, "unit")} (${certainty(wall)}).`;
}

function certainty(comparison: Comparison): string {
	if (comparison.low === null) return `${plural(comparison.rounds, "round")}, too few for a verdict`;
	return `${formatInterval(comparison)}${comparison.verdict === "undecided" ? ", undecided" : ""}`;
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
