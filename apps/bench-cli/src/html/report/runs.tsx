import { groupBy } from "@fanmeter/events";
import type { Corpus, Run } from "@fanmeter/experiment/report";
import { armName, formatScore, isCompared, listArms, runName } from "@fanmeter/experiment/report";
import { formatCount, formatSeconds, formatUsd, plural } from "@fanmeter/metering/figures";
import {
	Chart,
	createAxis,
	Dot,
	Fold,
	linearAxis,
	Plot,
	type Point,
	REST,
	Section,
	Shape,
} from "@fanmeter/viewer/pages";
import type { ReactNode } from "react";
import { makeColumns } from "../../output/columns.js";
import type { Table } from "../../output/document.js";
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
	const rounds = Math.max(0, ...timed.map(({ round }) => round)) + 1;
	const title = (run: Run): string => `${runName(run)}: ${formatSeconds(run.wall ?? 0)}, ${describeStatus(run)}`;
	const crosses =
		scored.length < timed.length ? " A cross is a run that did not finish, or whose round was cut short." : "";
	const legend = listArms(corpus).map(({ name }) => ({ name: armName(name), colour: armColour(name) }));
	const x = {
		...createAxis(
			(round) => (round + 0.5) / rounds,
			[...Array(rounds).keys()],
			(round) => String(round + 1),
		),
		title: "Round",
	};
	const y = linearAxis(Math.max(...timed.map(({ wall }) => wall ?? 0)), (wall) => `${wall} s`);
	const place = ({ round, wall }: Run): Point => ({ x: x.at(round), y: y.at(wall ?? 0) });
	const facet = (width: number): ReactNode => {
		const runs = timed.filter(({ n }) => n === width);
		return (
			<div key={width}>
				<h3>{plural(width, "unit")}</h3>
				<Plot label={`Each run's wall clock at ${plural(width, "unit")}, by round`} x={x} y={y}>
					{[...groupBy(runs.filter(isCompared), ({ round }) => round)].map(([round, arms]) => (
						<Shape key={round} kind="line" colour={REST} points={arms.map(place)} />
					))}
					{runs.map((run, index) => {
						const kind = isCompared(run) ? (run.order_in_round === 0 ? "ringed" : undefined) : "cross";
						// biome-ignore lint/suspicious/noArrayIndexKey: the page is drawn once
						return <Dot key={index} {...place(run)} colour={armColour(run.arm)} kind={kind} title={title(run)} />;
					})}
				</Plot>
			</div>
		);
	};
	return (
		<Section
			title="Every run"
			note={`A line joins the arms of one round, and a ring marks the arm that ran first.${crosses}`}
		>
			<Chart legend={legend} simulated={corpus.simulated} table={() => <ReportTable of={runTable(corpus.runs)} />}>
				<div className="facets">{widths.map(facet)}</div>
			</Chart>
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
