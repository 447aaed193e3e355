import type { RatioComparison } from "../compare/ratios.js";
import type { ScoreComparison } from "../compare/scores.js";
import { type Due, isSame } from "../corpus/pairs.js";
import type { Design, Metric } from "../corpus/schema.js";
import { ExperimentError } from "../error.js";
import { armName, listSome, workName } from "./wording.js";

const GATE =
	/^(?:(.+):)?\s*(score|wall|tokens|cost)(?:\.(ratio|difference|low|high))?\s*(>=|<=|>|<)\s*([-+]?\d*\.?\d+)$/;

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
	metric: Metric | "score";
	/** Without one, the gate is on the ratio, or on the difference in score. */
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
	const misfit = metric === "score" ? figure === "ratio" : figure === "difference" || Number(limit) < 0;
	if (metric === undefined || misfit)
		throw new ExperimentError(
			"bad-option",
			`--fail-if "${condition}" is not a condition. Give [ARM:]METRIC[.low|.high] with >, >=, < or <= and a number, where METRIC is a ratio (wall, tokens or cost) or the difference in score. Quote it, as in --fail-if 'cost.low>1.1'.`,
		);
	const holds = (value: number): boolean => TESTS[test as keyof typeof TESTS](value, Number(limit));
	const bound = figure === "low" || figure === "high" ? figure : undefined;
	return { condition, arm, metric: metric as Gate["metric"], bound, holds };
}

/** Refuses a gate that this design could never answer, before anything is spent on it. */
export function checkGate(gate: Gate, { arms, scored }: Design): void {
	checkArm(
		gate,
		arms.slice(0, -1).map(({ name }) => name),
	);
	if (gate.metric === "score" && !scored)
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
	const { condition, arm, metric, bound } = gate;
	const figure = metric === "score" ? "score" : `${metric} ratio`;
	const subjects = comparisons.filter((one) => one.metric === metric && (arm ?? one.treatment) === one.treatment);
	if (subjects.length === 0) return { condition, failed: true, detail: `no round has a ${figure} to judge` };
	const unjudged = due
		.filter((one) => (arm ?? one.treatment) === one.treatment && !subjects.some((subject) => isSame(subject, one)))
		.map((one) => `${armName(one.treatment)} ${workName(one)} has no ${figure} to judge`);
	if (unjudged.length > 0) return { condition, failed: true, detail: listSome(unjudged) };

	const read = (one: Compared): number | null =>
		bound ? one[bound] : one.metric === "score" ? one.difference : one.ratio;
	const tripped = subjects.filter((one) => read(one) === null || gate.holds(read(one) as number));
	const readings = (tripped.length > 0 ? tripped : subjects).map((one) => {
		const reading = read(one)?.toFixed(3) ?? `too few ${one.tasks ? "tasks" : "rounds"} for a bound`;
		return `${armName(one.treatment)} ${workName(one)} has ${reading}`;
	});
	return { condition, failed: tripped.length > 0, detail: listSome(readings) };
}
