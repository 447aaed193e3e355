import type { Report } from "@fanmeter/experiment/report";
import { capitalise, formatInterval, formatRatio } from "@fanmeter/experiment/report";
import { type Axis, Chart, Intervals, logAxis, Section } from "@fanmeter/viewer/pages";
import type { ReactNode } from "react";
import { comparisonTable, METRIC_NAMES, ratioComparisons, ratioMethod, subjectName } from "../../report/tables.js";
import { ReportTable } from "./table.js";

const TICK_SETS = [
	[0.8, 0.9, 1, 1.1, 1.25],
	[0.5, 0.6, 0.8, 1, 1.25, 1.5, 2, 2.5],
	[0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 3, 5],
	[0.1, 0.25, 0.5, 1, 2, 4, 10],
];

/** A log scale, on which twice and half lie equally far from 1. */
export function ratioAxis(ratios: number[]): Axis {
	const [low, high] = [Math.min(0.9, ...ratios) / 1.06, Math.max(1.1, ...ratios) * 1.06];
	const fitting = TICK_SETS.find((ticks) => Math.min(...ticks) / 1.3 < low && high < Math.max(...ticks) * 1.2);
	return logAxis([low, high], fitting ?? [0.001, 0.01, 0.1, 1, 10, 100, 1000], (tick) => `${tick}×`);
}

export function ratioSection(report: Report, armColour: (arm: string) => string): ReactNode {
	const comparisons = ratioComparisons(report);
	const rows = comparisons.map((one) => ({
		heading: capitalise(subjectName(one)),
		label: METRIC_NAMES[one.metric],
		value: one.ratio,
		low: one.low ?? one.ratio,
		high: one.high ?? one.ratio,
		reading: `${formatRatio(one.ratio)}× (${formatInterval(one)})`,
		colour: armColour(one.treatment),
		hollow: one.verdict === "undecided",
	}));
	return (
		<Section
			title="Ratios"
			note={`Left of the line is less than the baseline, and a hollow dot is undecided. ${ratioMethod(comparisons)}`}
		>
			<Chart simulated={report.simulated} table={() => <ReportTable of={comparisonTable(comparisons)} />}>
				<Intervals rows={rows} axis={ratioAxis(rows.flatMap(({ low, high }) => [low, high]))} reference={1} />
			</Chart>
		</Section>
	);
}
