import { type ArmSummary, armName, formatScore, type Report } from "@fanmeter/experiment/report";
import { formatSeconds, formatTick, formatUsd } from "@fanmeter/metering/figures";
import { Chart, createAxis, Dot, linearAxis, Note, Plot, Section } from "@fanmeter/viewer/pages";
import { Fragment, type ReactNode } from "react";
import { armTable, differenceTable, scoreComparisons, scoreMethod, taskTable } from "../../report/score-tables.js";
import { ReportTable } from "./table.js";

const TONES = { higher: "good", lower: "bad", undecided: undefined };

export function scoreSection(report: Report): ReactNode {
	const comparisons = scoreComparisons(report);
	const differences = differenceTable(comparisons);
	const verdictTone = (row: number, column: number): string | undefined =>
		column === differences.columns.length - 1 ? TONES[comparisons[row]?.verdict ?? "undecided"] : undefined;
	return (
		<Section title="Scores">
			<ReportTable of={armTable(report)} />
			{comparisons.length > 0 && (
				<>
					<ReportTable of={differences} tone={verdictTone} />
					<p className="note">{scoreMethod(comparisons)}</p>
				</>
			)}
		</Section>
	);
}

export function taskSection(report: Report): ReactNode {
	if (report.tasks.length === 0) return null;
	const tone = (row: number, column: number): string | undefined => {
		const scores = Object.values(report.tasks[row]?.arms ?? {}).map(({ score }) => score);
		const [score, baseline] = [scores[column - 1], scores.at(-1)];
		if (score == null || baseline == null || score === baseline) return undefined;
		return score > baseline ? "good" : "bad";
	};
	return (
		<Section title="By task" note="Each arm's mean score and cost. A score in colour differs from the baseline's.">
			<ReportTable of={taskTable(report, report.tasks)} tone={tone} />
		</Section>
	);
}

/** Against time, where an arm's dollars are unknown. */
export function tradeOffSection(report: Report, armColour: (arm: string) => string): ReactNode {
	const scored = Object.entries(report.arms).filter(([, { score }]) => score !== null);
	if (scored.length === 0) return null;
	const priced = scored.every(([, arm]) => arm.cost_per_run_usd !== null);
	const spent = (arm: ArmSummary): number => (priced ? arm.cost_per_run_usd : arm.seconds_per_run) ?? 0;
	const points = scored.map(([name, arm]) => ({ name, score: arm.score ?? 0, spent: spent(arm) }));
	const [what, format] = priced ? ["cost", formatUsd] : ["time", formatSeconds];
	// Arms often lie close together, so their names take turns above and below.
	const ranked = points.toSorted((a, b) => b.score - a.score);
	const legend = points.map(({ name }) => ({ name: armName(name), colour: armColour(name) }));
	const x = linearAxis(
		Math.max(...points.map((point) => point.spent)) * 1.1,
		priced ? formatTick : (seconds) => `${seconds} s`,
	);
	// A name needs room above a score of 1, and below one of 0.
	const y = createAxis((score) => 0.12 + 0.82 * score, [0, 0.25, 0.5, 0.75, 1], String);
	return (
		<Section
			title={`Score against ${what}`}
			note={`Each dot is an arm. Higher is better, and further left is ${priced ? "cheaper" : "faster"}.`}
		>
			<Chart legend={legend} simulated={report.simulated} table={() => <ReportTable of={armTable(report)} />}>
				<Plot
					label={`Each arm's score against the mean ${what} of a run`}
					x={{ ...x, title: `Mean ${what} of a run` }}
					y={y}
				>
					{ranked.map(({ name, score, spent }, rank) => {
						const at = { x: x.at(spent), y: y.at(score) };
						return (
							<Fragment key={name}>
								<Dot
									{...at}
									colour={armColour(name)}
									title={`${armName(name)}: ${formatScore(score)} for ${format(spent)}`}
								/>
								<Note {...at} below={rank % 2 === 1}>
									{armName(name)}
								</Note>
							</Fragment>
						);
					})}
				</Plot>
			</Chart>
		</Section>
	);
}
