import type { Corpus, Run } from "@fanmeter/experiment/report";
import { armName, formatScore, isCompared, listArms, runName } from "@fanmeter/experiment/report";
import { formatCount, formatSeconds, formatUsd, plural } from "@fanmeter/metering/figures";
import { Fold, REST, Section } from "@fanmeter/viewer/pages";
import * as Plot from "@observablehq/plot";
import type { ReactNode } from "react";
import { makeColumns } from "../../output/columns.js";
import type { Table } from "../../output/document.js";
import { CARD, type PlotChart, PlotFigure } from "./plot.js";
import { ReportTable } from "./table.js";

export function runSection(corpus: Corpus, armColour: (arm: string) => string): ReactNode {
	// The rounds of a suite hold unlike work, so a chart by round would say nothing.
	if (corpus.design?.tasks)
		return (
			<Section title="Every run">
				<Fold summary="Show the runs">{() => <ReportTable of={runTable(corpus.runs)} />}</Fold>
			</Section>
		);
	const timed = corpus.runs.filter(({ wall }) => wall !== null);
	const scored = timed.filter(isCompared);
	const widths = [...new Set(timed.map(({ n }) => n))].sort((a, b) => a - b);
	const lastRound = Math.max(0, ...timed.map(({ round }) => round));
	const colour = ({ arm }: Run): string => armColour(arm);
	const title = (run: Run): string => `${runName(run)}: ${formatSeconds(run.wall ?? 0)}, ${describeStatus(run)}`;
	const crosses =
		scored.length < timed.length ? " A cross is a run that did not finish, or whose round was cut short." : "";
	const chart: PlotChart = {
		label: "Each run's wall clock, by round",
		legend: listArms(corpus).map(({ name }) => ({ name: armName(name), colour: armColour(name) })),
		simulated: corpus.simulated,
		table: runTable(corpus.runs),
		draw: ({ narrow }) => {
			const stacked = widths.length > (narrow ? 2 : 4);
			const at = { x: "round", y: "wall", [stacked ? "fy" : "fx"]: "n" };
			const facets = { label: null, domain: widths, tickFormat: (n: number) => plural(n, "unit"), padding: 0.12 };
			return {
				height: stacked ? 80 + 130 * widths.length : 280,
				marginTop: 44,
				marginLeft: 44,
				marginBottom: 40,
				marginRight: stacked ? 64 : 4,
				[stacked ? "fy" : "fx"]: facets,
				x: {
					label: "Round",
					labelArrow: false,
					labelAnchor: "center",
					domain: [-0.6, lastRound + 0.6],
					ticks: Math.min(lastRound + 1, narrow ? 6 : 12),
					tickFormat: (round: number) => (Number.isInteger(round) ? String(round + 1) : ""),
					tickSize: 0,
				},
				y: {
					label: null,
					zero: true,
					nice: true,
					grid: true,
					ticks: 5,
					tickFormat: (wall) => `${wall} s`,
					tickSize: 0,
				},
				marks: [
					Plot.ruleX(scored, Plot.groupX({ y1: "min", y2: "max" }, { ...at, stroke: REST, strokeWidth: 1.5 })),
					Plot.dot(
						scored.filter(({ order_in_round }) => order_in_round === 0),
						{ ...at, r: narrow ? 6.5 : 8, stroke: colour, strokeWidth: 1, fill: CARD },
					),
					Plot.dot(scored, { ...at, r: narrow ? 4 : 5, fill: colour, title, className: "runs" }),
					Plot.dot(
						timed.filter((run) => !isCompared(run)),
						{ ...at, r: 5, symbol: "times", stroke: colour, title },
					),
				],
			};
		},
	};
	return (
		<Section
			title="Every run"
			note={`A line joins the arms of one round, and a ring marks the arm that ran first.${crosses}`}
		>
			<PlotFigure chart={chart} />
		</Section>
	);
}

const describeStatus = ({ status, orphaned }: Run): string => (orphaned ? `${status}, orphaned` : status);

function runTable(runs: Run[]): Table {
	const sized = runs.some(({ unit_size }) => unit_size !== undefined);
	const tasked = runs.some(({ task }) => task !== undefined);
	const scored = runs.some(({ score }) => score !== undefined);
	const shown = (value: number | null, format: (value: number) => string): string =>
		value === null ? "unknown" : format(value);
	return {
		kind: "table",
		columns: makeColumns(
			["Arm", ...(tasked ? ["Task"] : []), "Status"],
			[
				"Units",
				...(sized ? ["Unit size"] : []),
				"Round",
				"Order",
				"Wall clock",
				"Tokens",
				"Cost",
				...(scored ? ["Score"] : []),
			],
		),
		rows: runs.map((run) => [
			armName(run.arm),
			...(tasked ? [run.task ?? ""] : []),
			describeStatus(run),
			...[run.n, ...(sized ? [run.unit_size] : []), run.round + 1, run.order_in_round + 1].map(String),
			shown(run.wall, formatSeconds),
			shown(run.context, formatCount),
			shown(run.cost, formatUsd),
			...(scored ? [shown(run.score ?? null, formatScore)] : []),
		]),
	};
}
