import type { Rates } from "@fanmeter/metering";
import type { Model } from "./schedule.js";
import { OUTPUT_TOKENS_PER_TURN, type Slice } from "./slices.js";

/** The ways in which a parent on the engine can start its agents. Each saves a model call on the one before it. */
export const SPAWN_FORMS = ["items", "preloaded", "direct"] as const;
export type SpawnForm = (typeof SPAWN_FORMS)[number];

/** All that a plan is costed by. */
export interface Setting {
	slices: Slice[];
	model: Model;
	/** What the parent takes however the slices are grouped. */
	parent: { usd: number; seconds: number };
}

/** The same work, handed out by a parent whose calls each take `turnSeconds`. */
export function inSpawnForm({ slices, model }: Setting, form: SpawnForm, turnSeconds: number, rates: Rates): Setting {
	// Its last call reads each slice's summary, and repeats it.
	const closingUsd = (slices.length * OUTPUT_TOKENS_PER_TURN * (rates.cache_write_5m + rates.output)) / 1e6;
	const closes = form !== "direct";
	return {
		slices: form === "items" ? slices : slices.map((slice) => withPreload(slice, turnSeconds)),
		model: { ...model, startSeconds: model.startSeconds + turnSeconds },
		parent: { usd: model.floorUsd + (closes ? closingUsd : 0), seconds: closes ? turnSeconds : 0 },
	};
}

/** The turn that only asks for the slice's material goes. The time that its tools take does not. */
function withPreload(slice: Slice, turnSeconds: number): Slice {
	const { turns, seconds, canPreload } = slice;
	if (!canPreload || turns < 2) return slice;
	return { ...slice, turns: turns - 1, seconds: seconds - Math.min(turnSeconds, seconds / turns) };
}
