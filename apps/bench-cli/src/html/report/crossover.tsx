import type { Report } from "@fanmeter/experiment/report";
import { armName, type CrossoverResult, formatRatio, SIZE_UNITS } from "@fanmeter/experiment/report";
import { Section, seriesColour } from "@fanmeter/viewer/pages";
import * as Plot from "@observablehq/plot";
import type { ReactNode } from "react";
import { ratioComparisons, sizeTable } from "../../report/tables.js";
import { CARD, INK, type PlotChart, PlotFigure } from "./plot.js";
import { ratioScale } from "./ratios.js";

export function crossoverSection(crossover: CrossoverResult, report: Report): ReactNode {
	const { variable, samples, curve, range, found } = crossover;
	const unit = SIZE_UNITS[variable];
	const colour = seriesColour(0);
	const crossing = found ? [{ ...crossover, size: crossover[variable] }] : [];
	const [treatment, baseline] = [armName(crossover.treatment), armName(crossover.baseline)];
	const chart: PlotChart = {
		label: "The wall-clock ratio against unit size, with the fitted curve and its band",
		simulated: report.simulated,
		table: sizeTable(ratioComparisons(report), crossover),
		draw: ({ narrow }) => ({
			height: narrow ? 280 : 340,
			marginLeft: 44,
			marginRight: 12,
			marginBottom: 42,
			x: {
				type: "log",
				domain: range,
				inset: 8,
				label: `Unit size (${unit})`,
				labelArrow: false,
				ticks: roundSizes(range),
				tickFormat: String,
			},
			y: { ...ratioScale([...samples, ...curve].map(({ ratio }) => ratio)), label: null },
			marks: [
				Plot.rectX(crossing, { x1: "low", x2: "high", fill: INK, fillOpacity: 0.08 }),
				Plot.areaY(curve, { x: "size", y1: "low", y2: "high", fill: colour, fillOpacity: 0.2, clip: true }),
				Plot.ruleY([1], { stroke: INK }),
				Plot.ruleX(crossing, { x: "size", stroke: INK, strokeDasharray: "3 3" }),
				Plot.line(curve, { x: "size", y: "ratio", stroke: colour, strokeWidth: 2 }),
				Plot.dot(samples, {
					x: "size",
					y: "ratio",
					r: 4.5,
					fill: colour,
					stroke: CARD,
					strokeWidth: 1,
					title: ({ size, ratio }) => `${size} ${unit}: ${formatRatio(ratio)}×`,
				}),
				Plot.text(crossing, {
					x: "size",
					text: ({ size }) => `${size} ${unit}`,
					frameAnchor: "top",
					dy: -16,
					fontWeight: 620,
					fill: INK,
					stroke: CARD,
					strokeWidth: 6,
				}),
			],
		}),
	};
	return (
		<Section
			title="The crossover"
			note={`Each dot is one round's wall clock, ${treatment} over ${baseline}, so ${treatment} is faster below the line at 1. The curve is the fit, with its 95% band.`}
		>
			<PlotFigure chart={chart} />
		</Section>
	);
}

/** 1, 2 and 5 times each power of ten, or the range's own ends where it is too narrow or too wide for those. */
function roundSizes([low, high]: [number, number]): number[] {
	const sizes = [-3, -2, -1, 0, 1, 2, 3, 4]
		.flatMap((power) => (high / low > 1000 ? [1] : [1, 2, 5]).map((digit) => Number(`${digit}e${power}`)))
		.filter((size) => low <= size && size <= high);
	return sizes.length > 1 ? sizes : [low, high];
}
