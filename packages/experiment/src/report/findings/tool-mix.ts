import { plural } from "@fanmeter/metering/figures";
import { pairedRatio } from "@fanmeter/stats";
import { withRatio } from "../../compare/ratios.js";
import { isDelegating } from "../../corpus/calls.js";
import { type Contest, observe } from "../../corpus/pairs.js";
import type { Run } from "../../corpus/schema.js";
import { armName, formatRatio, listSome } from "../wording.js";
import type { Finding } from "./finding.js";

const LEAST_SHARE_GAP = 0.05;

/** Arms that reach their answers with different tools differ in more than delegation. `contests` share their two arms. */
export function toolMix(contests: Contest[]): Finding[] {
	const [first] = contests;
	const rounds = contests.flatMap((contest) => contest.rounds);
	const treated = rounds.flatMap(({ treatment }) => workingTools(treatment));
	const base = rounds.flatMap(({ baseline }) => workingTools(baseline));
	if (!first || treated.length === 0 || base.length === 0) return [];
	const uses = (tools: string[], tool: string): number => tools.filter((name) => name === tool).length;
	const differing = [...new Set([...treated, ...base])].filter(
		(tool) => Math.abs(uses(treated, tool) / treated.length - uses(base, tool) / base.length) >= LEAST_SHARE_GAP,
	);
	if (differing.length === 0) return [];
	const oneSided = differing.filter((tool) => !treated.includes(tool) || !base.includes(tool));
	const counts = (oneSided.length > 0 ? oneSided : differing).map(
		(tool) =>
			`${tool} made ${uses(treated, tool)} of ${treated.length} working calls in ${armName(first.treatment)}, and ${uses(base, tool)} of ${base.length} in ${armName(first.baseline)}`,
	);
	const effects = contests.flatMap((contest) => costWithout(oneSided, contest));
	const effect = effects.length > 0 ? ` In the rounds without such calls, the cost ratio is ${listSome(effects)}.` : "";
	return [{ code: "tool-mix-differs", message: `The arms used different tools: ${listSome(counts)}.${effect}` }];
}

function workingTools({ tool_calls = [] }: Run): string[] {
	return tool_calls.filter((call) => !isDelegating(call)).map(({ tool }) => tool);
}

function costWithout(tools: string[], { n, rounds }: Contest): string[] {
	const pairs = withRatio(rounds, ({ cost }) => cost);
	const alike = pairs.filter(({ treatment, baseline }) =>
		[treatment, baseline].flatMap(workingTools).every((tool) => !tools.includes(tool)),
	);
	if (alike.length === 0) return [];
	const [without, all] = [alike, pairs].map((some) =>
		formatRatio(pairedRatio(observe(some, ({ cost }) => cost ?? 0)).ratio),
	);
	return without === all ? [] : [`${without} rather than ${all} at ${plural(n, "unit")}`];
}
