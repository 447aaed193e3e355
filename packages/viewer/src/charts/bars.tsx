import { formatUsd } from "@fanmeter/metering/figures";
import { max, sum } from "d3-array";
import type { ReactNode } from "react";
import { Chart, percent, type Series } from "./chart.js";

export interface Bar {
	key: string;
	label: ReactNode;
	/** The figure at the bar's end. */
	total: string;
	parts: (Series & { usd: number })[];
}

interface Props {
	bars: Bar[];
	simulated: boolean;
	table?(): ReactNode;
}

/** One stacked bar of dollars for each item. */
export function Bars({ bars, simulated, table }: Props): ReactNode {
	const longest = max(bars, ({ parts }) => sum(parts, ({ usd }) => Math.max(0, usd))) || 1;
	const legend = [
		...new Map(bars.flatMap(({ parts }) => parts.filter(isDrawn)).map((part) => [part.name, part])).values(),
	];
	return (
		<Chart legend={legend.length > 1 ? legend : []} simulated={simulated} table={table}>
			<ol className="bars">
				{bars.map((bar) => (
					<li key={bar.key}>
						<span className="bar-label">{bar.label}</span>
						<BarTrack parts={bar.parts} longest={longest} />
						<span className="right">{bar.total}</span>
					</li>
				))}
			</ol>
		</Chart>
	);
}

const isDrawn = ({ usd }: { usd: number }): boolean => usd > 0;

export function BarTrack({ parts, longest }: { parts: Bar["parts"]; longest: number }): ReactNode {
	return (
		<span className="bar-track" aria-hidden>
			{parts.filter(isDrawn).map(({ name, colour, usd }) => (
				<i
					key={name}
					title={`${name}: ${formatUsd(usd)}`}
					style={{ width: percent(usd / longest), background: colour }}
				/>
			))}
		</span>
	);
}
