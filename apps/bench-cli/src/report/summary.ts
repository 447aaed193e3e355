import type { Comparison } from "./comparisons.js";
import { armName, capitalise, counted, formatInterval, formatRatio } from "./wording.js";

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
	return `${capitalise(armName(treatment))} took ${formatRatio(ratio)} times as long as ${armName(baseline)} at ${counted(n, "unit")} (${certainty(wall)}).`;
}

function certainty(comparison: Comparison): string {
	if (comparison.low === null) return `${counted(comparison.rounds, "round")}, too few for a verdict`;
	return `${formatInterval(comparison)}${comparison.verdict === "undecided" ? ", undecided" : ""}`;
}
