import type { Rates } from "@fanmeter/metering";
import type { Setting } from "./forms.js";
import type { Task } from "./graph.js";
import { fitsContext, type Model, predictAgent, predictSchedule } from "./schedule.js";
import { OUTPUT_TOKENS_PER_TURN, type Slice } from "./slices.js";

export interface Prediction {
	agents: number;
	seconds: number;
	cost_usd: number;
	/** False when an agent's context would pass the limit. */
	fits_context: boolean;
}

/** The whole bill and time of a grouping, which may have been found in another setting. */
export function predict(
	grouping: { tasks: Task[] }[][],
	setting: Setting,
	rates: Rates,
	firstWriteUsd: number,
): Prediction {
	const { slices, model, parent } = setting;
	const regroup = ({ tasks }: { tasks: Task[] }): Task[] => tasks.map((task) => ({ ...task, ...slices[task.index] }));
	const { waves, usd, seconds } = predictSchedule(
		grouping.map((wave) => wave.map((agent) => predictAgent(regroup(agent), model))),
		model,
	);
	return {
		agents: waves.flat().length,
		seconds: seconds + parent.seconds,
		cost_usd: slices.reduce((sum, slice) => sum + ownUsd(slice, model, rates), usd + firstWriteUsd + parent.usd),
		fits_context: waves.flat().every((agent) => fitsContext(agent.tokens, model)),
	};
}

/** What a slice costs in any plan: writing its tokens, its output, and re-reading the floor and itself as it grows. */
function ownUsd({ tokens, outputTokens, turns }: Slice, model: Model, rates: Rates): number {
	const output = outputTokens ?? Math.min(tokens, turns * OUTPUT_TOKENS_PER_TURN);
	const read = turns * model.floorTokens + ((turns - 1) / 2) * tokens;
	return (tokens * rates.cache_write_5m + read * rates.cache_read + output * rates.output) / 1e6;
}
