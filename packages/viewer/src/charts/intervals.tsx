import { Fragment, type ReactNode } from "react";
import { type Axis, AxisLabels } from "./axis.js";
import { percent } from "./chart.js";
import { Dot } from "./plot.js";

export interface Interval {
	/** Rows with one heading stand together under it. */
	heading: string;
	label: string;
	value: number;
	low: number;
	high: number;
	reading: string;
	colour: string;
	hollow: boolean;
}

/** Estimates and their intervals, a row each, against a line at `reference`. */
export function Intervals({ rows, axis, reference }: { rows: Interval[]; axis: Axis; reference: number }): ReactNode {
	return (
		<div className="intervals">
			{rows.map(({ heading, label, value, low, high, reading, colour, hollow }, index) => (
				<Fragment key={heading + label}>
					{heading !== rows[index - 1]?.heading && <strong>{heading}</strong>}
					<span className="muted">{label}</span>
					<span className="interval" aria-hidden>
						<hr style={{ left: percent(axis.at(reference)) }} />
						<i style={{ left: percent(axis.at(low)), right: percent(1 - axis.at(high)), background: colour }} />
						<Dot x={axis.at(value)} y={0.5} colour={colour} kind={hollow ? "hollow" : undefined} title={reading} />
					</span>
					<span className="right">{reading}</span>
				</Fragment>
			))}
			<AxisLabels ticks={axis.ticks} keep={axis.at(reference)} />
		</div>
	);
}
