import { type ArmSummary, armName, formatScore, type Report } from "@fanmeter/experiment/report";
import { formatSeconds, formatTick, formatUsd } from "@fanmeter/metering/figures";
import { Section } from "@fanmeter/viewer/pages";
import * as Plot from "@observablehq/plot";
import type { ReactNode } from "react";
import { armTable, differenceTable, scoreComparisons, scoreMethod, taskTable } from "../../report/score-tables.js";
import { CARD, INK, type PlotChart, PlotFigure } from "./plot.js";
import { ReportTable } from "./table.js";

const TONES = { higher: "good", lower: "bad", undecided: undefined };

export function scoreSection(report: Report): ReactNode {
	const comparisons = scoreComparisons(report);
	const differences = differenceTable(comparisons);
	const verdictTone = (row: number, column: number): string | undefined =>
		column === differences.columns.length - 1 ? TONES[comparisons[row]?.verdict ?? "undecided"] : undefined;
	return (
		<Section title="Scores">
			<ReportTable of={armTable(report)} />
			{comparisons.length > 0 && (
				<>
					<ReportTable of={differences} tone={verdictTone} />
					<p className="note">{scoreMethod(comparisons)}</p>
				</>
			)}
		</Section>
	);
}

export function taskSection(report: Report): ReactNode {
	if (report.tasks.length === 0) return null;
	const tone = (row: number, column: number): string | undefined => {
		const scores = Object.values(report.tasks[row]?.arms ?? {}).map(({ score }) => score);
		const [score, baseline] = [scores[column - 1], scores.at(-1)];
		if (score == null || baseline == null || score === baseline) return undefined;
		return score > baseline ? "good" : "bad";
	};
	return (
		<Section title="By task" note="Each arm's mean score and cost. A score in colour differs from the baseline's.">
			<ReportTable of={taskTable(report, report.tasks)} tone={tone} />
		</Section>
	);
}

/** Against time, where an arm's dollars are unknown. */
export function tradeOffSection(report: Report, armColour: (arm: string) => string): ReactNode {
	const scored = Object.entries(report.arms).filter(([, { score }]) => score !== null);
	if (scored.length === 0) return null;
	const priced = scored.every(([, arm]) => arm.cost_per_run_usd !== null);
	const spent = (arm: ArmSummary): number => (priced ? arm.cost_per_run_usd : arm.seconds_per_run) ?? 0;
	const points = scored.map(([name, arm]) => ({ name, score: arm.score ?? 0, spent: spent(arm) }));
	const [what, format] = priced ? ["cost", formatUsd] : ["time", formatSeconds];
	const label = {
		x: "spent",
		y: "score",
		fill: INK,
		stroke: CARD,
		strokeWidth: 4,
		text: ({ name }: { name: string }) => armName(name),
	};
	// Arms often lie close together, so their names take turns above and below.
	const ranked = points.toSorted((a, b) => b.score - a.score);
	const chart: PlotChart = {
		label: `Each arm's score against the mean ${what} of a run`,
		legend: points.map(({ name }) => ({ name: armName(name), colour: armColour(name) })),
		simulated: report.simulated,
		table: armTable(report),
		draw: ({ narrow }) => ({
			height: narrow ? 260 : 300,
			marginLeft: 44,
			marginBottom: 42,
			x: {
				domain: [0, Math.max(...points.map((point) => point.spent)) * 1.25 || 1],
				label: `Mean ${what} of a run`,
				labelArrow: false,
				labelAnchor: "center",
				ticks: narrow ? 3 : 6,
				tickFormat: priced ? formatTick : (seconds) => `${seconds} s`,
				tickSize: 0,
			},
			y: { domain: [0, 1], inset: 24, grid: true, ticks: 5, label: null, tickSize: 0 },
			marks: [
				Plot.dot(points, {
					x: "spent",
					y: "score",
					r: 7,
					fill: ({ name }) => armColour(name),
					stroke: CARD,
					title: (point) => `${armName(point.name)}: ${formatScore(point.score)} for ${format(point.spent)}`,
				}),
				...[0, 1].map((side) =>
					Plot.text(
						ranked.filter((_, at) => at % 2 === side),
						{ ...label, dy: side ? 17 : -16 },
					),
				),
			],
		}),
	};
	return (
		<Section
			title={`Score against ${what}`}
			note={`Each dot is an arm. Higher is better, and further left is ${priced ? "cheaper" : "faster"}.`}
		>
			<PlotFigure chart={chart} />
		</Section>
	);
}
