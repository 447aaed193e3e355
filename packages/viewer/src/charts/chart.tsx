import { nice, ticks } from "d3-array";
import type { ReactNode } from "react";
import { Fold } from "../parts/fold.js";
import { inertLine } from "../parts/text.js";

const SERIES = 8;

export const REST = "var(--rest)";
export const seriesColour = (index: number): string => `var(--series-${index % SERIES})`;
export const percent = (share: number): string => `${Math.round(share * 10_000) / 100}%`;

export const THREAD_SERIES = {
	main: { name: "Main thread", colour: seriesColour(0) },
	subagent: { name: "Subagents", colour: seriesColour(1) },
	upkeep: { name: "The client's upkeep", colour: seriesColour(2) },
};

export interface Series {
	name: string;
	colour: string;
}

interface Props {
	legend: Series[];
	simulated: boolean;
	/** The same figures, for a reader who wants them exact or cannot see the chart. */
	table?(): ReactNode;
	children: ReactNode;
}

/** Marks are placed in percent and labels are plain text, so one drawing fits any width with no script to measure it. */
export function Chart({ legend, simulated, table, children }: Props): ReactNode {
	return (
		<figure className="chart-frame">
			<figcaption className="legend">
				<Swatches series={legend} />
				<Stamp simulated={simulated} />
			</figcaption>
			{children}
			{table && <Fold summary="Show as a table">{table}</Fold>}
		</figure>
	);
}

export function Swatches({ series }: { series: Series[] }): ReactNode {
	return series.map(({ name, colour }) => (
		<span key={name + colour}>
			<i style={{ background: colour }} />
			{inertLine(name)}
		</span>
	));
}

/** On the chart itself, so that a cropped picture still carries it. */
export function Stamp({ simulated }: { simulated: boolean }): ReactNode {
	return simulated && <strong className="stamp">SIMULATED</strong>;
}

export const axisTop = (most: number): number => nice(0, most || 1, 4)[1];

interface PlotProps {
	label: string;
	top: number;
	format(value: number): string;
	/** Labels along the bottom, each at its share of the width. A narrow chart keeps every third. */
	labels: { at: number; text: string }[];
	children: ReactNode;
}

export function Plot({ label, top, format, labels, children }: PlotProps): ReactNode {
	return (
		// biome-ignore lint/a11y/useSemanticElements: it is no form, and an image could not hold links
		<div className="plot" role="group" aria-label={label}>
			{ticks(0, top, 4).map((value) => (
				<div key={value} className="grid-line" style={{ bottom: percent(value / top) }}>
					<span>{format(value)}</span>
				</div>
			))}
			{children}
			<div className="plot-labels" data-many={labels.length > 3}>
				{labels.map(({ at, text }) => (
					<span key={at} style={{ left: percent(at) }}>
						{text}
					</span>
				))}
			</div>
		</div>
	);
}
