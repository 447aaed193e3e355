import { checkInput, type Warning } from "../input.js";
import { inOrder } from "./anneal.js";
import { inSpawnForm, type Setting, type SpawnForm } from "./forms.js";
import { linkSlices, type Task } from "./graph.js";
import { fannedOutSchedule } from "./greedy.js";
import { type PlanOptions, readOptions } from "./options.js";
import { explainPlacements, type Placement } from "./placements.js";
import { type Prediction, predict } from "./prediction.js";
import {
	type Cost,
	fitsContext,
	type Goal,
	type Model,
	predictAgent,
	predictSchedule,
	ROUNDING,
	type Schedule,
} from "./schedule.js";
import { type Found, search } from "./search.js";
import { OUTPUT_TOKENS_PER_TURN, readSlices, type SlicesFile, slicesSchema } from "./slices.js";

export interface Plan {
	/** Slice ids in order, one list an agent. */
	groups: string[][];
	/** Indexes into `groups`, one list a wave. */
	waves: number[][];
	/** True when no plan is better. False when the input was too large to prove that. */
	optimal: boolean;
	meets_deadline: boolean | null;
	predicted: { plan: Prediction; all_sequential: Prediction; all_fanned_out: Prediction };
	/** With a spawn form: this plan's grouping in each form, and the parent doing the slices itself, one after another. */
	by_spawn_form?: Record<SpawnForm | "inline", Prediction>;
	break_even: {
		/** Packing a slice pays while its turns times the tokens carried stay under this. Null if reads are free. */
		carried_token_turns: number | null;
		/** The price of time above which something faster beats the default plan. Null if nothing is faster. */
		faster_plan_usd_per_minute: number | null;
		/** The price of time above which all fanned out beats all sequential. Null if it is no faster. */
		all_fanned_out_usd_per_minute: number | null;
	};
	/** The simple model, in which fan-out costs (N - 1) floors more, and a slice smaller than the floor is packed. */
	floor_estimate: { extra_tokens: number; extra_usd: number; slices_below_floor: string[] };
	floor: { tokens: number; cost_usd: number; spawn_seconds: number; start_seconds: number };
	placements: Placement[];
	warnings: Warning[];
}

/** Groups slices into agents and waves, for the least dollars once time is priced in. */
export function planSlices(file: SlicesFile, options: PlanOptions): Plan {
	const { rates, spawnForm } = options;
	const { model: plainModel, goal: wholeGoal, turnSeconds, firstWriteUsd } = readOptions(options);
	const plain = {
		slices: readSlices(checkInput(slicesSchema, file)),
		model: plainModel,
		parent: { usd: 0, seconds: 0 },
	};
	const inForm = (form: SpawnForm): Setting => inSpawnForm(plain, form, turnSeconds, rates);
	const setting = spawnForm ? inForm(spawnForm) : plain;
	const { model } = setting;
	const goal = { ...wholeGoal, deadlineSeconds: wholeGoal.deadlineSeconds - setting.parent.seconds };
	const tasks = linkSlices(setting.slices);
	const found = search(tasks, model, goal);
	const waves = found.chosen.waves.map((wave) =>
		wave.toSorted((a, b) => (a.tasks[0]?.index ?? 0) - (b.tasks[0]?.index ?? 0)),
	);
	const oneAgent = allInOneAgent(tasks, model, found);
	const fannedOut = fannedOutSchedule(tasks, model);
	const cost = ({ waves }: Schedule, within = setting): Prediction => predict(waves, within, rates, firstWriteUsd);
	// A parent that does the work itself starts no agent.
	const alone = { ...plain, model: { ...plainModel, spawnSeconds: 0 } };
	let group = 0;
	return {
		groups: waves.flat().map((agent) => agent.tasks.map(({ id }) => id)),
		waves: waves.map((wave) => wave.map(() => group++)),
		optimal: found.optimal,
		meets_deadline: meetsDeadline(found.chosen, goal),
		predicted: { plan: cost(found.chosen), all_sequential: cost(oneAgent), all_fanned_out: cost(fannedOut) },
		...(spawnForm && {
			by_spawn_form: {
				inline: { ...cost(oneAgent, alone), agents: 0 },
				items: cost(found.chosen, inForm("items")),
				preloaded: cost(found.chosen, inForm("preloaded")),
				direct: cost(found.chosen, inForm("direct")),
			},
		}),
		break_even: {
			carried_token_turns: model.readUsdPerToken > 0 ? model.floorUsd / model.readUsdPerToken : null,
			faster_plan_usd_per_minute: breakEven(found.sequential, found.candidates),
			all_fanned_out_usd_per_minute: breakEven(oneAgent, [fannedOut]),
		},
		floor_estimate: {
			extra_tokens: (tasks.length - 1) * model.floorTokens,
			extra_usd: (tasks.length - 1) * model.floorUsd,
			slices_below_floor: tasks.filter((task) => task.tokens < model.floorTokens).map(({ id }) => id),
		},
		floor: {
			tokens: model.floorTokens,
			cost_usd: model.floorUsd,
			spawn_seconds: model.spawnSeconds,
			start_seconds: model.startSeconds,
		},
		placements: explainPlacements(waves, model),
		warnings: listWarnings(tasks, model),
	};
}

/** Takes the search's own order where it has one, so that a plan of one agent equals its baseline. */
function allInOneAgent(tasks: Task[], model: Model, { chosen }: Found): Schedule {
	return chosen.waves.flat().length === 1 ? chosen : predictSchedule([[predictAgent(inOrder(tasks), model)]], model);
}

function meetsDeadline({ seconds }: Cost, { deadlineSeconds }: Goal): boolean | null {
	return deadlineSeconds === Infinity ? null : seconds <= deadlineSeconds + ROUNDING;
}

function breakEven(slow: Cost, others: Cost[]): number | null {
	const prices = others
		.filter(({ seconds }) => seconds < slow.seconds - ROUNDING)
		.map(({ usd, seconds }) => (usd < slow.usd + ROUNDING ? 0 : (60 * (usd - slow.usd)) / (slow.seconds - seconds)));
	return prices.length > 0 ? Math.min(...prices) : null;
}

function listWarnings(tasks: Task[], model: Model): Warning[] {
	const warnings = tasks
		.filter((task) => !fitsContext(task.tokens, model))
		.map(({ id }) => ({
			code: "slice-too-large",
			message: `Slice "${id}" does not fit in one agent's context. Split it.`,
		}));
	if (tasks.some((task) => task.guessed)) {
		const message = "Sizes from steps and complexity are rough guesses. Set per_step in the file to use your own.";
		warnings.push({ code: "sizes-guessed", message });
	}
	if (tasks.some((task) => task.outputTokens === undefined)) {
		const message = `A slice without output_tokens is taken to write ${OUTPUT_TOKENS_PER_TURN} a turn. That moves every total alike, and not the plan.`;
		warnings.push({ code: "output-assumed", message });
	}
	return warnings;
}
