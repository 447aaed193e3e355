import type { CSSProperties, ReactNode } from "react";
import { type Axis, AxisLabels } from "./axis.js";
import { percent } from "./chart.js";

const SIDE = 1000;

/** A place in a plot. Each runs from 0 to 1, as an axis gives it. */
export interface Point {
	x: number;
	y: number;
}

interface PlotProps {
	/** What it shows, for a reader who cannot see it. */
	label: string;
	x: Pick<Axis, "ticks" | "title">;
	y: Pick<Axis, "ticks">;
	children: ReactNode;
}

/** Marks are placed in percent and labels are plain text, so one drawing fits any width with no script to measure it. */
export function Plot({ label, x, y, children }: PlotProps): ReactNode {
	return (
		<>
			{/* biome-ignore lint/a11y/useSemanticElements: it is no form, and an image could not hold links */}
			<div className="plot" role="group" aria-label={label}>
				{y.ticks.map(({ at, text }) => (
					<div key={at} className="grid-line" style={{ bottom: percent(at) }}>
						<span>{text}</span>
					</div>
				))}
				{children}
				<AxisLabels ticks={x.ticks} />
			</div>
			{x.title && <p className="axis-title">{x.title}</p>}
		</>
	);
}

interface ShapeProps {
	/** Its corners or, for a line, the points that it joins. */
	points: Point[];
	kind: "area" | "band" | "line" | "rule" | "dashed";
	colour: string;
}

export function Shape({ points, kind, colour }: ShapeProps): ReactNode {
	const round = (share: number): number => Math.round(share * SIDE * 10) / 10;
	const path = points.map(({ x, y }) => `${round(x)} ${round(1 - y)}`).join("L");
	return (
		<svg className="shape" viewBox={`0 0 ${SIDE} ${SIDE}`} preserveAspectRatio="none" aria-hidden>
			<path data-kind={kind} d={`M${path}`} style={{ color: colour }} />
		</svg>
	);
}

interface DotProps extends Point {
	colour: string;
	kind?: "ringed" | "hollow" | "cross";
	/** Shown on hover. */
	title: string;
}

export function Dot({ x, y, colour, kind, title }: DotProps): ReactNode {
	return <i className="dot" data-kind={kind} title={title} style={{ ...place({ x, y }), color: colour }} />;
}

/** Words in the plot, above their point or below it. */
export function Note({ below, children, ...point }: Point & { below?: boolean; children: string }): ReactNode {
	// Its anchor slides along with its place, so that it stays inside at either edge.
	const translate = `${percent(-point.x)} ${below ? "150%" : "-50%"}`;
	return (
		<span className="plot-note" style={{ ...place(point), translate }}>
			{children}
		</span>
	);
}

function place({ x, y }: Point): CSSProperties {
	return { left: percent(x), bottom: percent(y) };
}
