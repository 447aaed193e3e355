import { Chart, Drawing } from "@fanmeter/viewer/pages";
import * as Plot from "@observablehq/plot";
import { parseHTML } from "linkedom/worker";
import type { ReactNode } from "react";
import type { Table } from "../../output/document.js";
import { ReportTable } from "./table.js";

const { document } = parseHTML("<html></html>");

export const INK = "var(--text)";
export const MUTED = "var(--muted)";
export const CARD = "var(--page)";

/** The CLI is compiled without the browser's types. */
interface Svg {
	outerHTML: string;
	setAttribute(name: string, value: string): void;
}

interface Frame {
	width: number;
	narrow: boolean;
}

export interface PlotChart {
	/** What the chart shows, for a reader who cannot see it. */
	label: string;
	legend?: { name: string; colour: string }[];
	simulated: boolean;
	draw(frame: Frame): Plot.PlotOptions;
	table: Table;
}

export function PlotFigure({ chart: { label, legend = [], simulated, draw, table } }: { chart: PlotChart }): ReactNode {
	const toSvg = (frame: Frame): string => {
		const svg = Plot.plot({
			document,
			className: "chart",
			ariaLabel: label,
			width: frame.width,
			marginTop: 26,
			...draw(frame),
		}) as unknown as Svg;
		svg.setAttribute("role", "img");
		// A hundredth of a pixel is enough, and full precision doubles the file.
		return svg.outerHTML.replace(/<[^>]*>/g, (tag: string) => tag.replace(/(\.\d\d)\d{6,}(?!\d|e)/g, "$1"));
	};
	return (
		<Chart legend={legend} simulated={simulated} table={() => <ReportTable of={table} />}>
			<Drawing draw={toSvg} />
		</Chart>
	);
}
