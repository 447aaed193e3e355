import * as Plot from "@observablehq/plot";
import { type Child, h } from "hastscript";
import { parseHTML } from "linkedom/worker";
import type { Table } from "../output/document.js";
import { folded, table } from "./parts.js";

const WIDTHS = { wide: 860, narrow: 330 };
const SERIES = 8;
const { document } = parseHTML("<html></html>");

export const INK = "var(--ink)";
export const MUTED = "var(--muted)";
export const CARD = "var(--card)";
export const REST = "var(--rest)";
export const seriesColour = (index: number): string => `var(--series-${index % SERIES})`;

interface Frame {
	width: number;
	narrow: boolean;
}

export interface Chart {
	/** What the chart shows, for a reader who cannot see it. */
	label: string;
	legend?: [name: string, colour: string][];
	simulated: boolean;
	draw(frame: Frame): Plot.PlotOptions;
	table: Table;
}

/** Drawn at two widths, of which the page shows one: a wide chart shrunk onto a phone has text too small to read. */
export function figure(chart: Chart): Child {
	const keys = chart.legend?.map(([name, colour]) => h("span", h("i", { style: `background:${colour}` }), name));
	const drawings = Object.entries(WIDTHS).map(([name, width]) =>
		h(`div.${name}`, [{ type: "raw", value: svgOf(chart, { width, narrow: name === "narrow" }) } as never]),
	);
	return h("figure", keys ? h("div.legend", keys) : null, drawings, folded("Show as a table", table(chart.table)));
}

function svgOf({ draw, label, simulated }: Chart, frame: Frame): string {
	const options = { document, className: "chart", ariaLabel: label, width: frame.width, marginTop: 26, ...draw(frame) };
	const svg = Plot.plot(options);
	svg.setAttribute("role", "img");
	if (simulated) svg.append(stamp(frame.width));
	// A hundredth of a pixel is enough, and full precision doubles the file.
	return svg.outerHTML.replace(/<[^>]*>/g, (tag: string) => tag.replace(/(\.\d\d)\d{6,}(?!\d|e)/g, "$1"));
}

/** Inside the drawing, so that a cropped or copied chart still carries it. */
function stamp(width: number): unknown {
	const text = document.createElementNS("http://www.w3.org/2000/svg", "text");
	const attributes = {
		x: width,
		y: 11,
		"text-anchor": "end",
		"font-size": 11,
		"font-weight": 650,
		fill: "var(--caution)",
	};
	for (const [name, value] of Object.entries(attributes)) text.setAttribute(name, String(value));
	text.textContent = "SIMULATED";
	return text;
}

/** Dollars for an axis, with no more digits than the tick has. */
export const usdTick = (usd: number): string =>
	`${usd < 0 ? "-" : ""}$${
		Number.isInteger(usd)
			? Math.abs(usd)
			: Math.abs(usd)
					.toFixed(6)
					.replace(/0{1,4}$/, "")
	}`;
