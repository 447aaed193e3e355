import type { RatioComparison, Report } from "@fanmeter/experiment/report";
import { capitalise, formatInterval, formatRatio } from "@fanmeter/experiment/report";
import { Section } from "@fanmeter/viewer/pages";
import * as Plot from "@observablehq/plot";
import type { ReactNode } from "react";
import { comparisonTable, METRIC_NAMES, ratioComparisons, ratioMethod, subjectName } from "../../report/tables.js";
import { CARD, INK, MUTED, type PlotChart, PlotFigure } from "./plot.js";

const TICK_SETS = [
	[0.8, 0.9, 1, 1.1, 1.25],
	[0.5, 0.6, 0.8, 1, 1.25, 1.5, 2, 2.5],
	[0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 3, 5],
	[0.1, 0.25, 0.5, 1, 2, 4, 10],
];

/** A log scale, on which twice and half lie equally far from 1. */
export function ratioScale(ratios: number[]): Plot.ScaleOptions {
	const [low, high] = [Math.min(0.9, ...ratios) / 1.06, Math.max(1.1, ...ratios) * 1.06];
	const fitting = TICK_SETS.find((ticks) => Math.min(...ticks) / 1.3 < low && high < Math.max(...ticks) * 1.2);
	const ticks = (fitting ?? [0.001, 0.01, 0.1, 1, 10, 100, 1000]).filter((tick) => low <= tick && tick <= high);
	return {
		type: "log",
		domain: [low, high],
		ticks,
		tickFormat: (tick) => `${tick}×`,
		tickSize: 0,
		grid: true,
		labelArrow: false,
	};
}

export function ratioSection(report: Report, armColour: (arm: string) => string): ReactNode {
	const { simulated } = report;
	const comparisons = ratioComparisons(report);
	const subjects = [...new Set(comparisons.map(subjectName))];
	// Each subject's heading takes a row of its own, above its metrics.
	const headings = subjects.map((subject, index) => ({
		text: capitalise(subject),
		row: comparisons.findIndex((one) => subjectName(one) === subject) + index * 1.3,
	}));
	const rows = comparisons.map((one, index) => ({ ...one, row: index + 1 + subjects.indexOf(subjectName(one)) * 1.3 }));
	const lastRow = rows.at(-1)?.row ?? 0;
	const colour = ({ treatment }: RatioComparison): string => armColour(treatment);
	const reading = (one: RatioComparison): string => `${formatRatio(one.ratio)}×  (${formatInterval(one)})`;
	const chart: PlotChart = {
		label: "Each ratio and its interval, against a line at 1",
		simulated,
		table: comparisonTable(comparisons),
		draw: ({ narrow }) => ({
			height: 64 + lastRow * 26,
			marginLeft: narrow ? 74 : 100,
			marginRight: narrow ? 46 : 160,
			marginTop: simulated ? 16 : 4,
			x: { ...ratioScale(rows.flatMap(({ ratio, low, high }) => [low ?? ratio, high ?? ratio])), label: null },
			y: { domain: [lastRow + 0.6, -0.5], axis: null },
			marks: [
				Plot.ruleX([1], { stroke: INK }),
				Plot.ruleY(rows, { y: "row", x1: "low", x2: "high", stroke: colour, strokeWidth: 3, strokeLinecap: "round" }),
				Plot.dot(rows, {
					x: "ratio",
					y: "row",
					r: 5,
					stroke: colour,
					strokeWidth: 2,
					fill: (one) => (one.verdict === "undecided" ? CARD : colour(one)),
					title: reading,
				}),
				Plot.text(headings, {
					y: "row",
					text: "text",
					frameAnchor: "left",
					dx: narrow ? -74 : -100,
					fontWeight: 620,
					fill: INK,
					stroke: CARD,
					strokeWidth: 12,
				}),
				Plot.text(rows, {
					y: "row",
					text: (one: RatioComparison) => METRIC_NAMES[one.metric],
					frameAnchor: "left",
					dx: narrow ? -74 : -100,
					fill: MUTED,
				}),
				Plot.text(rows, {
					y: "row",
					text: (one) => (narrow ? `${formatRatio(one.ratio)}×` : reading(one)),
					frameAnchor: "right",
					textAnchor: "start",
					dx: narrow ? 8 : 18,
				}),
			],
		}),
	};
	return (
		<Section
			title="Ratios"
			note={`Left of the line is less than the baseline, and a hollow dot is undecided. ${ratioMethod(comparisons)}`}
		>
			<PlotFigure chart={chart} />
		</Section>
	);
}
