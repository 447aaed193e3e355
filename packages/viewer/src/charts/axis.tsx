import { max, min, nice, pairs, ticks } from "d3-array";
import type { ReactNode } from "react";
import { percent } from "./chart.js";

/** The least width of each range of widths for which the style sheet thins out labels, in pixels. */
const WIDTHS = [120, 220, 400, 700];
const CHARACTER_WIDTH = 6.6;
const GAP = 12;

export interface Tick {
	at: number;
	text: string;
}

export interface Axis {
	/** A value's place, from 0 to 1. */
	at(value: number): number;
	ticks: Tick[];
	title?: string;
}

type Format = (value: number) => string;

export function createAxis(at: Axis["at"], values: number[], format: Format): Axis {
	return { at, ticks: values.map((value) => ({ at: at(value), text: format(value) })) };
}

/** From zero to a round figure that is at least `most`. */
export function linearAxis(most: number, format: Format): Axis {
	const [, top] = nice(0, most || 1, 4);
	return createAxis((value) => value / top, ticks(0, top, 4), format);
}

export function logAxis([low, high]: [number, number], values: number[], format: Format): Axis {
	const inRange = values.filter((value) => low <= value && value <= high);
	return createAxis((value) => Math.log(value / low) / Math.log(high / low), inRange, format);
}

/** Labels along the bottom. At each width, only as many are shown as cannot touch, the one at `keep` among them. */
export function AxisLabels({ ticks, keep }: { ticks: Tick[]; keep?: number }): ReactNode {
	const needed = (max(ticks, ({ text }) => text.length) ?? 0) * CHARACTER_WIDTH + GAP;
	const closest = min(pairs(ticks, (a, b) => b.at - a.at)) ?? 1;
	const kept = Math.max(
		0,
		ticks.findIndex(({ at }) => at === keep),
	);
	return (
		<div className="axis">
			{ticks.map(({ at, text }, index) => {
				const crowded = WIDTHS.filter((width) => (index - kept) % Math.ceil(needed / (closest * width)) !== 0);
				return (
					<span key={at} style={{ left: percent(at) }} data-crowded-at={crowded.join(" ") || undefined}>
						{text}
					</span>
				);
			})}
		</div>
	);
}
