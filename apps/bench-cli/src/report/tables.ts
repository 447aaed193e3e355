import { CLIENT_LABELS } from "@fanmeter/events";
import { DRIVEN_CLIENTS } from "@fanmeter/experiment/options";
import type { Corpus, GateResult, RatioComparison, Subject } from "@fanmeter/experiment/report";
import {
	armName,
	CONTROLS,
	COST_CLASS_KEYS,
	COST_CLASSES,
	type ControlResult,
	type CostMechanism,
	type CrossoverResult,
	clientVersions,
	formatInterval,
	formatRatio,
	type Metric,
	REPRICINGS,
	type Report,
	SIZE_UNITS,
	workName,
} from "@fanmeter/experiment/report";
import { formatCount, formatPercent, formatSeconds, formatUsd } from "@fanmeter/metering/figures";
import { left, right } from "../output/columns.js";
import type { Table } from "../output/document.js";

export const METRIC_NAMES: Record<Metric, string> = { wall: "Wall clock", tokens: "Tokens", cost: "Cost" };

const METRIC_FORMATS: Record<Metric, (value: number) => string> = {
	wall: formatSeconds,
	tokens: formatCount,
	cost: formatUsd,
};

export const describeGate = ({ condition, failed, detail }: GateResult): string =>
	`${condition} ${failed ? "FAILED" : "passed"}: ${detail}`;

export const subjectName = (subject: Subject): string =>
	`${armName(subject.treatment)} against ${armName(subject.baseline)} ${workName(subject)}`;

export const ratioComparisons = ({ comparisons }: Report): RatioComparison[] =>
	comparisons.filter((one) => one.metric !== "score");

export function comparisonTable(comparisons: RatioComparison[]): Table {
	const isSuite = comparisons.every(({ n, tasks }) => tasks && n === comparisons[0]?.n);
	const baseline = armName(comparisons[0]?.baseline ?? "baseline");
	return {
		kind: "table",
		columns: [
			...right(isSuite ? "Tasks" : "Units"),
			...left("Arm", "Metric"),
			...right("Median", `Median, ${baseline}`, "Ratio"),
			...left("Interval", "Verdict"),
		],
		rows: comparisons.map((one) => [
			String(isSuite ? one.tasks : one.n),
			armName(one.treatment),
			METRIC_NAMES[one.metric],
			METRIC_FORMATS[one.metric](one.treatment_median),
			METRIC_FORMATS[one.metric](one.baseline_median),
			formatRatio(one.ratio),
			formatInterval(one),
			one.verdict,
		]),
	};
}

export function sizeTable(comparisons: RatioComparison[], { variable, treatment, baseline }: CrossoverResult): Table {
	return {
		kind: "table",
		columns: right("Unit size", "Rounds", armName(treatment), armName(baseline), "Ratio"),
		rows: comparisons
			.filter((one) => one.metric === "wall" && one.treatment === treatment)
			.map((one) => [
				`${one.unit_size} ${SIZE_UNITS[variable]}`,
				String(one.rounds),
				formatSeconds(one.treatment_median),
				formatSeconds(one.baseline_median),
				formatRatio(one.ratio),
			]),
	};
}

export function ratioMethod(comparisons: RatioComparison[]): string {
	const range = (values: number[], format: (value: number) => string): string =>
		[...new Set([Math.min(...values), Math.max(...values)].map(format))].join(" to ");
	const levels = comparisons.flatMap(({ level }) => level ?? []);
	const rounds = comparisons.map((one) => one.rounds);
	const coverage = levels.length > 0 ? ` Intervals are exact, at ${range(levels, formatPercent)}.` : "";
	if (comparisons.some(({ tasks }) => tasks))
		return `A ratio is the median of the tasks' own ratios, each taken over that task's rounds.${coverage}`;
	return `A ratio is the median of the rounds' own ratios (rounds: ${range(rounds, String)}).${coverage}`;
}

export function costGapTable({ treatment, baseline, treatment_usd, baseline_usd, gap_usd }: CostMechanism): Table {
	const names = { ...COST_CLASSES, total: "Total" };
	const parts = COST_CLASS_KEYS.filter((part) => part !== "other" || treatment_usd.other || baseline_usd.other);
	return {
		kind: "table",
		columns: [...left("Mean per run"), ...right(armName(treatment), armName(baseline), "Gap")],
		rows: [...parts, "total" as const].map((part) => [
			names[part],
			...[treatment_usd, baseline_usd, gap_usd].map((dollars) => formatUsd(dollars[part])),
		]),
	};
}

export function repricedTable({ treatment, baseline, repriced }: CostMechanism): Table {
	return {
		kind: "table",
		columns: [
			...left("Median per run, repriced"),
			...right(armName(treatment), armName(baseline), "Ratio"),
			...left("Interval"),
		],
		rows: repriced.map((one) => [
			REPRICINGS[one.pricing].name,
			formatUsd(one.treatment_usd),
			formatUsd(one.baseline_usd),
			formatRatio(one.ratio),
			formatInterval(one),
		]),
	};
}

function controlOutcome({ status, checked, failed }: ControlResult): string {
	if (status === "not-recorded") return "not recorded";
	return status === "passed" ? `passed, ${checked} of ${checked}` : `FAILED, ${failed} of ${checked}`;
}

export function controlTable(controls: ControlResult[]): Table {
	return {
		kind: "table",
		columns: left("Control", "Result", "What it shows"),
		rows: controls.map((one) => [one.control, controlOutcome(one), CONTROLS[one.control]]),
	};
}

export function provenanceFacts(corpus: Corpus): [string, string][] {
	const { provenance = {}, design, runs } = corpus;
	const facts = {
		Source: provenance.credit,
		Workload: design?.workload,
		Driver: provenance.driver,
		...Object.fromEntries(DRIVEN_CLIENTS.map((name) => [CLIENT_LABELS[name], clientVersions(corpus)[name]])),
		Model: provenance.model,
		"Cache lifetime": design?.cache_ttl,
		"Simulator speed": provenance.sim_speed,
		Seed: design?.seed,
		Runs: runs.length,
		Started: provenance.created_at,
		fanmeter: provenance.fanmeter_version,
		Node: provenance.node,
		Platform: provenance.platform,
		Cores: provenance.cores,
	};
	return Object.entries(facts).flatMap(([name, value]) => (value == null ? [] : [[name, String(value)]]));
}
