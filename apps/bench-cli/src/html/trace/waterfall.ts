import { isTimed, joined } from "@fanmeter/analysis";
import { formatSeconds, formatSpend, shorten } from "@fanmeter/metering/figures";
import * as Plot from "@observablehq/plot";
import { type Chart, INK, MUTED, REST, seriesColour } from "../chart.js";
import { type Clock, type Lane, type Span, secondsIn } from "./timeline.js";

const COLOURS = { model: seriesColour(0), tool: seriesColour(1), critical: INK };
const MOST_STEPS_A_LANE = 150;
export const LANES_A_CHART = 50;
const OVERVIEW_HEIGHT = 420;
const UNDERLINE = 0.83;

interface Bar {
	row: number;
	from: number;
	to: number;
	title?: string;
}

export function laneCost({ agent: { own } }: Lane): string {
	return formatSpend(own);
}

/** A row for each agent. Past what can be labelled, it becomes an overview of thin lines. */
export function waterfall(lanes: Lane[], clock: Clock): Pick<Chart, "draw" | "legend"> {
	const labelled = lanes.length <= LANES_A_CHART;
	const bar = (row: number, span: Span, title?: string): Bar => ({
		row,
		from: clock.secondsAt(span.started_at),
		to: clock.secondsAt(span.ended_at),
		title: labelled ? title : undefined,
	});
	const lives = lanes.flatMap(({ agent, label }, row) =>
		isTimed(agent) ? bar(row, agent, `${label}: ${agent.status}, ${formatSeconds(secondsIn([agent]))}`) : [],
	);
	const extent = [...lives, ...lanes.flatMap(({ work }, row) => work.map((step) => bar(row, step)))];
	const start = extent.reduce((least, { from }) => Math.min(least, from), extent[0]?.from ?? 0);
	const end = extent.reduce((most, { to }) => Math.max(most, to), start + 0.001);
	// Steps closer than a pixel cannot be told apart, so a crowded lane draws them as one.
	const pixelMs = ((end - start) * 1000) / 700;
	const steps = (kind: "model" | "tool"): Bar[] =>
		lanes.flatMap(({ work, label }, row) => {
			const own = work.filter((step) => step.kind === kind);
			if (!labelled || work.length > MOST_STEPS_A_LANE)
				return joined(own, pixelMs).map((span) => bar(row, span, label));
			return own.map((step) => bar(row, step, `${step.name}: ${formatSeconds(secondsIn([step]))}`));
		});
	const [requests, calls] = [steps("model"), steps("tool")];
	const path = lanes
		.flatMap(({ critical }, row) => joined(critical, 0).map((span) => bar(row, span)))
		.sort((a, b) => a.from - b.from);
	const handOvers = path.slice(1).flatMap(({ from, row }, index) => {
		const before = path[index] as Bar;
		return before.to === from ? { x: from, y1: before.row + UNDERLINE, y2: row + UNDERLINE } : [];
	});
	const cuts = clock.idle.map(({ started_at }) => clock.secondsAt(started_at)).filter((at) => start < at && at < end);
	const [unit, perUnit] = end > 600 ? ["min", 60] : ["s", 1];
	const row = (_: unknown, index: number): number => index + 0.45;
	const band = (bars: Bar[], top: number, bottom: number, fill: string): Plot.Markish =>
		Plot.rect(bars, {
			x1: "from",
			x2: "to",
			y1: (one: Bar) => one.row + top,
			y2: (one: Bar) => one.row + bottom,
			fill,
			// The outline keeps a step of a few milliseconds visible.
			stroke: fill,
			strokeWidth: labelled ? 0.8 : 0.4,
			title: "title",
		});
	return {
		legend: [
			["Model request", COLOURS.model],
			["Tool call", COLOURS.tool],
			["Waiting", REST],
			["Critical path", COLOURS.critical],
		],
		draw: ({ narrow }) => {
			const left = labelled ? (narrow ? 96 : 190) : 44;
			const labels = { y: row, frameAnchor: "left", dx: -left } as const;
			return {
				height: 52 + (labelled ? lanes.length * 28 : OVERVIEW_HEIGHT),
				marginLeft: left,
				marginRight: labelled && !narrow ? 80 : 14,
				marginTop: 40,
				marginBottom: 12,
				x: {
					axis: "top",
					domain: [start / perUnit, end / perUnit],
					transform: (seconds) => seconds / perUnit,
					ticks: narrow ? 3 : 8,
					tickFormat: (at) => `${at} ${unit}`,
					tickSize: 0,
					grid: true,
					label: null,
				},
				y: {
					domain: [lanes.length, 0],
					axis: labelled ? null : "left",
					label: null,
					tickSize: 0,
					ticks: 5,
					tickFormat: (index) => (index < lanes.length ? `#${lanes[index]?.number}` : ""),
				},
				marks: [
					Plot.ruleX(cuts, { stroke: MUTED, strokeDasharray: "2 3" }),
					Plot.ruleX(handOvers, { x: "x", y1: "y1", y2: "y2", stroke: COLOURS.critical, strokeOpacity: 0.45 }),
					band(lives, 0.44, 0.46, REST),
					band(requests, 0.2, 0.7, COLOURS.model),
					band(calls, 0.28, 0.62, COLOURS.tool),
					Plot.ruleY(path, {
						x1: "from",
						x2: "to",
						y: (one: Bar) => one.row + UNDERLINE,
						stroke: COLOURS.critical,
						strokeWidth: labelled ? 2.5 : 1,
						className: "critical",
					}),
					labelled
						? Plot.text(lanes, {
								...labels,
								text: (lane) => laneLabel(lane, narrow),
								fill: ({ agent }) => (["failed", "limit"].includes(agent.status) ? "var(--bad)" : INK),
							})
						: null,
					labelled && !narrow
						? Plot.text(lanes, { y: row, text: laneCost, frameAnchor: "right", dx: 80, fill: MUTED })
						: null,
				],
			};
		},
	};
}

function laneLabel({ agent, label }: Lane, narrow: boolean): string {
	const depth = Math.min(agent.depth, 4);
	const [, type = "", number = ""] = /^(.*?)( #\d+)?$/s.exec(label) ?? [];
	return "\u00a0".repeat(depth * (narrow ? 1 : 3)) + shorten(type, (narrow ? 14 : 28) - depth - number.length) + number;
}
