import {
	type ArmSummary,
	armName,
	formatArmUsd,
	formatDifference,
	formatInterval,
	formatScore,
	type Report,
	type ScoreComparison,
} from "@fanmeter/experiment/report";
import { formatPercent, formatSeconds } from "@fanmeter/metering/figures";
import { right } from "../output/columns.js";
import type { Table } from "../output/document.js";

export const scoreComparisons = ({ comparisons }: Report): ScoreComparison[] =>
	comparisons.filter((one) => one.metric === "score");

export const isScored = ({ arms }: Report): boolean =>
	Object.values(arms).some(({ score, score_errors }) => score !== null || score_errors > 0);

const dollars = (usd: number | null, arm: ArmSummary): string => (usd === null ? "unknown" : formatArmUsd(usd, arm));

function describeRuns({ runs, failed_runs, score_errors }: ArmSummary): string {
	const faults = [failed_runs > 0 && `${failed_runs} failed`, score_errors > 0 && `${score_errors} unscored`].filter(
		Boolean,
	);
	return faults.length > 0 ? `${runs} (${faults.join(", ")})` : String(runs);
}

export function armTable({ arms }: Report): Table {
	return {
		kind: "table",
		columns: [{ title: "Arm" }, ...right("Score", "Cost per success", "Time per success", "Cost per run", "Runs")],
		rows: Object.entries(arms).map(([name, arm]) => {
			const none = arm.score === null ? "unknown" : "no success";
			return [
				armName(name),
				arm.score === null ? "unknown" : formatScore(arm.score),
				arm.successes ? dollars(arm.cost_per_success_usd, arm) : none,
				arm.minutes_per_success === null ? none : formatSeconds(arm.minutes_per_success * 60),
				dollars(arm.cost_per_run_usd, arm),
				describeRuns(arm),
			];
		}),
	};
}

export function differenceTable(comparisons: ScoreComparison[]): Table {
	const widths = new Set(comparisons.map(({ n }) => n)).size > 1;
	return {
		kind: "table",
		columns: [
			{ title: `Against ${armName(comparisons[0]?.baseline ?? "")}` },
			...right("Difference"),
			{ title: "Interval" },
			...right("Won", "Tied", "Lost"),
			{ title: "Wins" },
			{ title: "Mean" },
		],
		rows: comparisons.map((one) => [
			`${armName(one.treatment)}${widths ? `, ${one.n} units` : ""}`,
			formatDifference(one.difference),
			formatInterval(one),
			...[one.won, one.tied, one.lost].map(String),
			{ higher: "more", lower: "fewer", undecided: "undecided" }[one.wins.verdict],
			one.verdict,
		]),
	};
}

export function scoreMethod([first]: ScoreComparison[]): string {
	const unit = first?.tasks ? "task" : "round";
	const level = first?.level ? `, with a ${formatPercent(first.level)} interval` : "";
	return `The difference is the mean over ${unit}s${level}. Each ${unit} counts once. "Wins" and "Mean" are separate verdicts: an arm can win more ${unit}s and still have the lower mean.`;
}

export function taskTable({ arms }: Report, tasks: Report["tasks"]): Table {
	const names = Object.keys(arms);
	const priced = names.filter((name) => tasks.some((task) => task.arms[name]?.cost_per_run_usd !== null));
	const cell = (arm: ArmSummary | undefined): string => {
		if (!arm?.runs) return "not run";
		return arm.score === null
			? arm.score_errors > 0
				? "error"
				: "none"
			: `${formatScore(arm.score)}${arm.failed_runs > 0 ? " (failed)" : ""}`;
	};
	return {
		kind: "table",
		columns: [{ title: "Task" }, ...right(...names.map(armName), ...priced.map((name) => `Cost, ${armName(name)}`))],
		rows: tasks.map(({ task, arms: own }) => [
			task,
			...names.map((name) => cell(own[name])),
			...priced.map((name) => dollars(own[name]?.cost_per_run_usd ?? null, own[name] as ArmSummary)),
		]),
	};
}
