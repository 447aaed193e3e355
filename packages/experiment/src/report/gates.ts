import { plural } from "@fanmeter/metering/figures";
import { type Due, isSame } from "../corpus/pairs.js";
import type { Metric } from "../corpus/schema.js";
import { ExperimentError } from "../error.js";
import type { Comparison } from "./comparisons.js";
import { armName, someOf } from "./wording.js";

const GATE = /^(?:(.+):)?\s*(wall|tokens|cost)(?:\.(ratio|low|high))?\s*(>=|<=|>|<)\s*(\d*\.?\d+)$/;

const TESTS = {
	">": (value, limit) => value > limit,
	">=": (value, limit) => value >= limit,
	"<": (value, limit) => value < limit,
	"<=": (value, limit) => value <= limit,
} satisfies Record<string, (value: number, limit: number) => boolean>;

export interface Gate {
	condition: string;
	arm: string | undefined;
	metric: Metric;
	figure: "ratio" | "low" | "high";
	holds: (value: number) => boolean;
}

export interface GateResult {
	condition: string;
	failed: boolean;
	detail: string;
}

export function parseGate(condition: string): Gate {
	const [, arm, metric, figure = "ratio", test, limit] = GATE.exec(condition.trim()) ?? [];
	if (metric === undefined)
		throw new ExperimentError(
			"bad-option",
			`--fail-if "${condition}" is not a condition. Give [ARM:]METRIC[.low|.high] with >, >=, < or <= and a number, where METRIC is wall, tokens or cost. Quote it, as in --fail-if 'cost.low>1.1'.`,
		);
	const holds = (value: number): boolean => TESTS[test as keyof typeof TESTS](value, Number(limit));
	return { condition, arm, metric: metric as Metric, figure: figure as Gate["figure"], holds };
}

/** A gate with nothing to judge fails: CI must not pass because an experiment was too short. */
export function judgeGate(gate: Gate, comparisons: Comparison[], treatments: string[], due: Due[]): GateResult {
	const { condition, arm, metric, figure } = gate;
	if (arm !== undefined && !treatments.includes(arm))
		throw new ExperimentError(
			"bad-option",
			`--fail-if "${condition}" names no arm that is compared with the baseline. Name one of: ${treatments.join(", ")}.`,
		);
	const subjects = comparisons.filter((one) => one.metric === metric && (arm ?? one.treatment) === one.treatment);
	if (subjects.length === 0) return { condition, failed: true, detail: `no round has a ${metric} ratio to judge` };
	const unjudged = due
		.filter((one) => (arm ?? one.treatment) === one.treatment && !subjects.some((subject) => isSame(subject, one)))
		.map((one) => `${armName(one.treatment)} at ${plural(one.n, "unit")} has no ${metric} ratio to judge`);
	if (unjudged.length > 0) return { condition, failed: true, detail: someOf(unjudged) };
	const tripped = subjects.filter((one) => one[figure] === null || gate.holds(one[figure]));
	const readings = (tripped.length > 0 ? tripped : subjects).map(
		(one) =>
			`${armName(one.treatment)} at ${plural(one.n, "unit")} has ${one[figure]?.toFixed(3) ?? "too few rounds for a bound"}`,
	);
	return { condition, failed: tripped.length > 0, detail: someOf(readings) };
}
