import { formatCount, formatSeconds, formatUsd, plural } from "@fanmeter/metering/figures";
import type { Placement, Plan, Prediction } from "@fanmeter/planner";
import type { Block } from "../../output/document.js";
import { paragraph, table } from "../print.js";

export interface PlanResult extends Plan {
	simulated: boolean;
	model: string;
	usd_per_minute: number;
	deadline_seconds: number | null;
	floor_source: "measured" | "given" | "fork" | "default";
	/** The sample behind a measured floor. */
	floor_agents: number | null;
	/** Null unless that sample is of one type. */
	floor_agent_type: string | null;
}

export function viewPlan(plan: PlanResult): Block[] {
	const { predicted, placements, by_spawn_form: forms } = plan;
	const row = (name: string, { agents, seconds, cost_usd, fits_context }: Prediction): string[] => [
		fits_context ? name : `${name} (overflows the context)`,
		formatCount(agents),
		formatSeconds(seconds),
		formatUsd(cost_usd),
	];
	return [
		paragraph([headline(plan), ...adviseInline(plan)].join(" ")),
		table(
			["Predicted", ">Agents", ">Time", ">Cost"],
			[
				row("This plan", predicted.plan),
				row("All sequential", predicted.all_sequential),
				row("All fanned out", predicted.all_fanned_out),
			],
		),
		...(forms
			? [
					table(
						["By spawn form", ">Subagents", ">Time", ">Cost"],
						Object.entries(forms).map(([form, prediction]) =>
							row(form === "inline" ? "none: the parent does each slice" : form, prediction),
						),
					),
				]
			: []),
		table(
			[">Wave", ">Agent", "Slice", "Why"],
			placements.map((placed) => [`${placed.wave + 1}`, `${placed.group + 1}`, placed.id, explain(placed)]),
		),
		{ kind: "list", items: [describeFloor(plan), ...describeBreakEven(plan), ...describeSimpleModel(plan)] },
		...(plan.optimal
			? []
			: [paragraph("With this many slices, the plan is the best that was found. A slightly better one may exist.")]),
	];
}

function headline({ groups, waves, predicted, meets_deadline, deadline_seconds, usd_per_minute }: PlanResult): string {
	const inTurn = groups.length === 1 ? "one agent" : `${groups.length} agents, one after another`;
	const shape = groups.length === waves.length ? inTurn : `${groups.length} agents in ${plural(waves.length, "wave")}`;
	const sentence = `Use ${shape}: about ${formatSeconds(predicted.plan.seconds)} and ${formatUsd(predicted.plan.cost_usd)}.`;
	if (deadline_seconds === null)
		return usd_per_minute > 0 ? sentence : `${sentence} Time has no price until you give it one.`;
	const deadline = `the deadline of ${formatSeconds(deadline_seconds)}`;
	return meets_deadline
		? `${sentence} That meets ${deadline}.`
		: `${sentence} That is the fastest plan found, and it misses ${deadline}.`;
}

function adviseInline({ by_spawn_form, predicted: { plan }, usd_per_minute, deadline_seconds }: PlanResult): string[] {
	const inline = by_spawn_form?.inline;
	const price = ({ cost_usd, seconds }: Prediction): number => cost_usd + (usd_per_minute * seconds) / 60;
	if (!inline?.fits_context || inline.seconds > (deadline_seconds ?? Infinity) || price(inline) >= price(plan))
		return [];
	return [`Better still, do not delegate: about ${formatSeconds(inline.seconds)} and ${formatUsd(inline.cost_usd)}.`];
}

function explain({ reason, compared_group, carry_onward_usd, waits_for }: Placement): string {
	const other = `agent ${(compared_group ?? 0) + 1}`;
	const carry = formatUsd(carry_onward_usd ?? 0);
	const why: Record<Placement["reason"], string> = {
		first: "starts the work",
		packed: `packed: carrying ${carry} is below a floor`,
		"packed-for-plan": `packed despite carrying ${carry}: a split would cost time or a slot`,
		"context-full": `fresh: would overflow ${other}`,
		"carry-exceeds-floor": `fresh: would carry ${carry} in ${other}, above a floor`,
		parallel: "fresh: runs beside others to save time",
		"split-for-plan": `fresh: joining ${other} would not give a better plan`,
	};
	return waits_for.length > 0 ? `${why[reason]}; waits for ${waits_for.join(", ")}` : why[reason];
}

function describeFloor({ floor, floor_source, floor_agents, floor_agent_type: type, model }: PlanResult): string {
	const source = {
		measured: `the median of ${plural(floor_agents ?? 0, type ? `${type} subagent` : "subagent")}`,
		fork: "the parent's conversation, read from the cache",
		given: "as given",
		default: "the default: measure yours with --floor-from",
	}[floor_source];
	const perWave = floor.start_seconds > 0 ? `, and each wave ${formatSeconds(floor.start_seconds)}` : "";
	return (
		`The floor is ${formatCount(floor.tokens)} tokens, or ${formatUsd(floor.cost_usd)} on ${model} (${source}). ` +
		`Each agent is taken to add ${formatSeconds(floor.spawn_seconds)}${perWave}.`
	);
}

function describeBreakEven({ break_even }: PlanResult): string[] {
	const {
		carried_token_turns: carried,
		faster_plan_usd_per_minute: faster,
		all_fanned_out_usd_per_minute: all,
	} = break_even;
	const above = (price: number): string =>
		price === 0 ? "at any price of time" : `above ${formatUsd(price)} a minute`;
	return [
		faster === null
			? "No plan is faster than the cheapest."
			: `A faster plan than the default pays ${above(faster)} (--usd-per-minute).`,
		all === null
			? "All fanned out is no faster than all sequential."
			: `All fanned out beats all sequential ${above(all)}.`,
		...(carried === null
			? []
			: [`Packing a slice pays while its turns times the tokens carried stay under ${formatCount(carried)}.`]),
	];
}

function describeSimpleModel({ floor_estimate: estimate, placements, predicted }: PlanResult): string[] {
	const gap = predicted.all_fanned_out.cost_usd - predicted.all_sequential.cost_usd;
	return [
		`Counting only the floor of each extra subagent, fanning all out costs ${formatCount(estimate.extra_tokens)} tokens or ${formatUsd(estimate.extra_usd)} more. ` +
			`With carried context counted, it costs ${formatUsd(Math.abs(gap))} ${gap < 0 ? "less" : "more"}.`,
		`The rule "pack what is smaller than the floor" would pack ${estimate.slices_below_floor.length} of ${plural(placements.length, "slice")}.`,
	];
}
