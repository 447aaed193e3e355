import { compareMedians, type MedianComparison } from "@fanmeter/stats";
import { countTouched, isParents } from "./calls.js";
import { arrivalFaults } from "./controls.js";
import { groupIntoCells, isCompared, listArms, readArmMetric } from "./pairs.js";
import { type Corpus, METRICS, type Metric, type Run } from "./schema.js";

type Figures = Record<string, unknown>;

export const roundTo = (value: number, decimals: number): number => Number(value.toFixed(decimals));

/** The block that the published corpus states: fan-out against inline, or else the first arm against the last. */
export function computeResults(corpus: Corpus): Figures {
	const names = listArms(corpus).map(({ name }) => name);
	const published = names.includes("fanout") && names.includes("inline");
	const [treatment = "", baseline = ""] = published ? ["fanout", "inline"] : [names[0], names.at(-1)];
	const runs = corpus.runs.filter(isCompared);
	// A crossover search mixes unit sizes at one width, so a width has no one figure.
	const widths = groupIntoCells(runs).filter(({ unitSize }) => unitSize === undefined && treatment !== baseline);
	return {
		...Object.fromEntries(widths.map(({ n, runs }) => [`n${n}`, widthFigures(runs, treatment, baseline)])),
		runs: runs.length,
		...markerFigures(runs),
		...touchFigures(runs, "fanout", "0"),
		...touchFigures(runs, "inline", "N"),
	};
}

function widthFigures(runs: Run[], treatment: string, baseline: string): Figures {
	const figures: Figures = {
		runs_per_arm: Math.min(...[treatment, baseline].map((arm) => readArmMetric(runs, arm, "wall").length)),
	};
	const medians: Partial<Record<Metric, MedianComparison>> = {};
	for (const metric of METRICS) {
		const treated = readArmMetric(runs, treatment, metric);
		const base = readArmMetric(runs, baseline, metric);
		if (treated.length === 0 || base.length === 0) continue;
		const compared = compareMedians(treated, base);
		const shown = (value: number): number => (metric === "cost" ? roundTo(value, 4) : value);
		medians[metric] = compared;
		figures[`${metric}_${treatment}`] = shown(compared.treatment);
		figures[`${metric}_${baseline}`] = shown(compared.baseline);
		figures[`${metric}_ratio`] = compared.ratio === null ? null : roundTo(compared.ratio, 3);
		if (metric === "wall") figures.wall_margin_seconds = roundTo(compared.margin, 2);
		figures[`${metric}_overlap`] = compared.overlap;
	}
	const { cost, tokens } = medians;
	if (cost && tokens?.treatment && tokens.baseline) {
		figures[`dollars_per_million_context_${treatment}`] = roundTo((cost.treatment / tokens.treatment) * 1e6, 2);
		figures[`dollars_per_million_context_${baseline}`] = roundTo((cost.baseline / tokens.baseline) * 1e6, 2);
	}
	return figures;
}

function markerFigures(runs: Run[]): Figures {
	const marked = runs.filter(({ markers_expected }) => markers_expected);
	const arrived = marked.filter((run) => arrivalFaults(run)?.length === 0);
	return marked.length === 0 ? {} : { markers: `${arrived.length} of ${marked.length} runs found every marker` };
}

function touchFigures(runs: Run[], arm: string, due: "0" | "N"): Figures {
	const own = runs.filter((run) => run.arm === arm);
	if (own.length === 0) return {};
	const met = own.filter(({ n, tool_calls, parent_fixture_touches }) => {
		const touched = tool_calls ? countTouched(tool_calls.filter(isParents), n) : parent_fixture_touches;
		return touched === (due === "0" ? 0 : n);
	});
	return {
		[`parent_touches_${arm}`]: `${due} in ${met.length === own.length ? "all" : `${met.length} of`} ${own.length}`,
	};
}
