import type { RatioComparison } from "../compare/ratios.js";
import type { ScoreComparison } from "../compare/scores.js";
import { type Due, isSame } from "../corpus/pairs.js";
import type { Design, Metric } from "../corpus/schema.js";
import { ExperimentError } from "../error.js";
import { armName, listSome, workName } from "./wording.js";

const GATE =
	/^(?:(.+):)?\s*(score|wins|wall|tokens|cost)(?:\.(ratio|difference|low|high))?\s*(>=|<=|>|<)\s*([-+]?\d*\.?\d+)$/;

const TESTS = {
	">": (value, limit) => value > limit,
	">=": (value, limit) => value >= limit,
	"<": (value, limit) => value < limit,
	"<=": (value, limit) => value <= limit,
} satisfies Record<string, (value: number, limit: number) => boolean>;

type Compared = RatioComparison | ScoreComparison;

export interface Gate {
	condition: string;
	arm: string | undefined;
	metric: Metric | "score" | "wins";
	/** Without one, the gate is on the ratio, the mean difference in score, or the share of tasks won. */
	bound: "low" | "high" | undefined;
	holds: (value: number) => boolean;
}

export interface GateResult {
	condition: string;
	failed: boolean;
	detail: string;
}

export function parseGate(condition: string): Gate {
	const [, arm, metric, figure, test, limit] = GATE.exec(condition.trim()) ?? [];
	if (metric === undefined || isMisfit(metric, figure, Number(limit)))
		throw new ExperimentError(
			"bad-option",
			`--fail-if "${condition}" is not a condition. Give [ARM:]METRIC[.low|.high] with >, >=, < or <= and a number, where METRIC is a ratio (wall, tokens or cost), score (the mean difference) or wins (the share of tasks won, from 0 to 1). Quote it, as in --fail-if 'cost.low>1.1'.`,
		);
	const holds = (value: number): boolean => TESTS[test as keyof typeof TESTS](value, Number(limit));
	const bound = figure === "low" || figure === "high" ? figure : undefined;
	return { condition, arm, metric: metric as Gate["metric"], bound, holds };
}

function isMisfit(metric: string, figure: string | undefined, limit: number): boolean {
	if (metric === "score") return figure === "ratio";
	if (metric === "wins") return figure === "ratio" || figure === "difference" || limit <= 0 || limit > 1;
	return figure === "difference" || limit < 0;
}

const isOnScores = ({ metric }: Gate): boolean => metric === "score" || metric === "wins";

/** Refuses a gate that this design could never answer, before anything is spent on it. */
export function checkGate(gate: Gate, { arms, scored }: Design): void {
	checkArm(
		gate,
		arms.slice(0, -1).map(({ name }) => name),
	);
	if (isOnScores(gate) && !scored)
		throw new ExperimentError(
			"bad-option",
			`--fail-if "${gate.condition}": this experiment has no score. Add one to its file.`,
		);
}

function checkArm({ condition, arm }: Gate, treatments: string[]): void {
	if (arm !== undefined && !treatments.includes(arm))
		throw new ExperimentError(
			"bad-option",
			`--fail-if "${condition}" names no arm that is compared with the baseline. Name one of: ${treatments.join(", ")}.`,
		);
}

/** A gate with nothing to judge fails: CI must not pass because an experiment was too short. */
export function judgeGate(gate: Gate, comparisons: Compared[], treatments: string[], due: Due[]): GateResult {
	checkArm(gate, treatments);
	const { condition, arm } = gate;
	const metric = isOnScores(gate) ? "score" : gate.metric;
	const figure = metric === "score" ? "score" : `${metric} ratio`;
	const subjects = comparisons.filter((one) => one.metric === metric && (arm ?? one.treatment) === one.treatment);
	if (subjects.length === 0) return { condition, failed: true, detail: `no round has a ${figure} to judge` };
	const unjudged = due
		.filter((one) => (arm ?? one.treatment) === one.treatment && !subjects.some((subject) => isSame(subject, one)))
		.map((one) => `${armName(one.treatment)} ${workName(one)} has no ${figure} to judge`);
	if (unjudged.length > 0) return { condition, failed: true, detail: listSome(unjudged) };

	// A broken scorer gives a difference of exactly 0, which would pass.
	if (subjects.every((one) => one.metric === "score" && one.treatment_mean === 0 && one.baseline_mean === 0))
		return { condition, failed: true, detail: "no run scored, so there is nothing to judge" };

	const read = (one: Compared): number | null => readFigure(one, gate);
	const tripped = subjects.filter((one) => read(one) === null || gate.holds(read(one) as number));
	const readings = (tripped.length > 0 ? tripped : subjects).map((one) => {
		const reading = read(one)?.toFixed(3) ?? `too few ${one.tasks ? "tasks" : "rounds"} for a bound`;
		return `${armName(one.treatment)} ${workName(one)} has ${reading}`;
	});
	return { condition, failed: tripped.length > 0, detail: listSome(readings) };
}

function readFigure(compared: Compared, { metric, bound }: Gate): number | null {
	if (compared.metric !== "score") return compared[bound ?? "ratio"];
	return metric === "wins" ? compared.wins[bound ?? "share"] : compared[bound ?? "difference"];
}
