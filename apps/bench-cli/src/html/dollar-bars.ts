import { formatUsd, shorten } from "@fanmeter/metering/figures";
import * as Plot from "@observablehq/plot";
import { type Chart, INK, usdTick } from "./chart.js";

export interface Bar {
	label: string;
	/** The figure at the bar's end. */
	total: string;
	parts: { name: string; colour: string; usd: number }[];
}

/** One stacked bar for each item. On a phone a label stands above its bar, since there is no room beside it. */
export function dollarBars(bars: Bar[]): Pick<Chart, "draw" | "legend"> {
	const parts = bars.flatMap((bar, row) => bar.parts.map((part) => ({ ...part, row, label: bar.label })));
	const shown = parts.filter(({ usd }) => usd !== 0);
	const end = (bar: Bar): number => bar.parts.reduce((sum, { usd }) => sum + Math.max(0, usd), 0);
	const row = (_: unknown, index: number): number => index;
	const longest = Math.min(34, Math.max(...bars.map(({ label }) => label.length)));
	return {
		legend: [
			...new Map(
				parts.filter((part) => shown.some(({ name }) => name === part.name)).map((part) => [part.name, part.colour]),
			),
		],
		draw: ({ narrow }) => ({
			height: 44 + bars.length * (narrow ? 40 : 28),
			marginLeft: narrow ? 8 : 20 + longest * 6.9,
			marginRight: 72,
			marginTop: 18,
			marginBottom: 26,
			x: {
				label: null,
				grid: true,
				ticks: narrow ? 3 : 8,
				tickFormat: usdTick,
				tickSize: 0,
				...(shown.length === 0 && { domain: [0, 1] }),
			},
			y: { type: "band", domain: bars.map(row), axis: null, padding: 0 },
			marks: [
				Plot.barX(shown, {
					y: "row",
					x: "usd",
					fill: "colour",
					insetTop: narrow ? 20 : 5,
					insetBottom: narrow ? 4 : 5,
					title: ({ label, name, usd }) => `${label}\n${name}: ${formatUsd(usd)}`,
				}),
				Plot.text(bars, { y: row, x: end, text: "total", textAnchor: "start", dx: 6, dy: narrow ? 8 : 0, fill: INK }),
				Plot.text(bars, {
					y: row,
					text: ({ label }) => shorten(label, narrow ? 44 : 34),
					frameAnchor: "left",
					...(narrow ? { dy: -9 } : { textAnchor: "end", dx: -10 }),
				}),
			],
		}),
	};
}
