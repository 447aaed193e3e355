import type { ReactNode } from "react";
import { Fold } from "../parts/fold.js";
import { inertLine } from "../parts/text.js";

const SERIES = 8;

export const INK = "var(--text)";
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
	legend?: Series[];
	simulated: boolean;
	/** The same figures, for a reader who wants them exact or cannot see the chart. */
	table?(): ReactNode;
	children: ReactNode;
}

/** What stands round a drawing: its legend above, and its table below. */
export function Chart({ legend = [], simulated, table, children }: Props): ReactNode {
	return (
		<figure className="chart-frame">
			<div className="unbroken">
				<div className="legend">
					<Swatches series={legend} />
					<Stamp simulated={simulated} />
				</div>
				{children}
			</div>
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
