import { groupBy } from "@fanmeter/events";
import type { Corpus, Report, Run } from "@fanmeter/experiment/report";
import {
	armName,
	COST_CLASS_KEYS,
	COST_CLASSES,
	capitalise,
	describeCost,
	hasCacheSplit,
	isCompared,
	listArms,
	meanDollars,
} from "@fanmeter/experiment/report";
import { formatUsd, plural } from "@fanmeter/metering/figures";
import { Bars, Fold, REST, Section, seriesColour } from "@fanmeter/viewer/pages";
import { Fragment, type ReactNode } from "react";
import { makeColumns } from "../../output/columns.js";
import type { Table } from "../../output/document.js";
import { costGapTable, repricedTable, subjectName } from "../../report/tables.js";
import { ReportTable } from "./table.js";

// These start past the colours of the usual two arms, so that no class looks like an arm.
const COLOURS = { input: 6, cache_write_5m: 2, cache_write_1h: 3, cache_read: 5, output: 4 };

export function dollarSection(corpus: Corpus, report: Report): ReactNode {
	const priced = corpus.runs.filter((run) => isCompared(run) && run.cost !== null);
	if (priced.length === 0) return null;
	const split = priced.some(hasCacheSplit);
	const names = { ...COST_CLASSES, other: split ? COST_CLASSES.other : "Not split by cache class" };
	const arms = listArms(corpus).map(({ name }) => name);
	const ordered = priced.toSorted((a, b) => a.n - b.n || arms.indexOf(a.arm) - arms.indexOf(b.arm));
	const groups = [...groupBy(ordered, ({ n, arm }) => `${n} ${arm}`).values()].map((runs) => {
		const { arm, n, task } = runs[0] as Run;
		return {
			label: task === undefined || n > 1 ? `${armName(arm)}, ${plural(n, "unit")}` : armName(arm),
			dollars: meanDollars(runs),
		};
	});
	const classes = COST_CLASS_KEYS.filter((part) => groups.some(({ dollars }) => dollars[part] !== 0));
	const bars = groups.map(({ label, dollars }) => ({
		key: label,
		label,
		total: formatUsd(dollars.total),
		parts: classes.map((part) => ({
			name: names[part],
			colour: part === "other" ? REST : seriesColour(COLOURS[part]),
			usd: dollars[part],
		})),
	}));
	const table: Table = {
		kind: "table",
		columns: makeColumns(["Arm"], [...classes.map((part) => names[part]), "Total"]),
		rows: bars.map(({ label, parts, total }) => [label, ...parts.map(({ usd }) => formatUsd(usd)), total]),
	};
	const note = split
		? "What a run cost on average, by cache class."
		: "What a run cost on average. This corpus does not record its cache classes.";
	return (
		<Section title="Dollars" note={note}>
			<Bars bars={bars} simulated={corpus.simulated} table={() => <ReportTable of={table} />} />
			{report.cost_mechanism.map((one) => (
				<Fragment key={subjectName(one)}>
					<h3>{capitalise(subjectName(one))}</h3>
					<p>{describeCost(one)}</p>
					<Fold summary="Show the split and the repricing">
						{() => (
							<>
								<ReportTable of={costGapTable(one)} />
								<ReportTable of={repricedTable(one)} />
							</>
						)}
					</Fold>
				</Fragment>
			))}
		</Section>
	);
}
