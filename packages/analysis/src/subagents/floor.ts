import { isStandIn, type Usage } from "@fanmeter/events";
import { chargedRates, costOfUsage, type Pricer } from "@fanmeter/metering";
import { writtenTokens } from "../advice/replay/steps.js";
import type { Thread } from "../advice/replay/threads.js";
import { describeCall } from "../causes/describe-call.js";

/** What one fresh agent took before it did any work. Null is unknown. */
export interface AgentFloor {
	/** The first request's prompt, and the parts of it that were written to the cache and read from it. */
	prompt_tokens: number;
	cache_creation_input_tokens: number;
	cache_read_input_tokens: number;
	/** The first prompt, less what its parent read for it. */
	floor_tokens: number;
	/** What the floor was billed, in all the agent's requests. */
	carried_usd: number | null;
	/** How far the prompt had grown at the first edit. An agent that never edits has none: reading is its work. */
	exploration_tokens: number | null;
	exploration_seconds: number | null;
	/** The floor and the exploration. */
	start_tokens: number;
	/** Everything billed before the model began to write the first edit, or else the first prompt alone. */
	cost_usd: number | null;
}

export interface FloorSample {
	first_request_id: string;
	agent_type: string;
	model: string;
	floor: AgentFloor;
	/** What `cost_usd` paid for, so that it can be priced on another model. */
	billed: Usage[];
}

/** Undefined for an agent whose first request is not on record. */
export function sampleFloor(
	{ agent, steps, floor, floorUsd, priced }: Thread,
	pricer: Pricer,
): FloorSample | undefined {
	const [first] = steps;
	if (!first || first.prompt === 0 || isStandIn(first.record.request_id)) return undefined;
	const firstEdit = agent.calls.find((call) => describeCall(call, null).kind === "edit");
	const editIndex = steps.findIndex(({ record }) => record.request_id === firstEdit?.request_id);
	const starting = steps.slice(0, Math.max(editIndex, 0) + 1);
	// The largest prompt, since a compaction on the way would hide what was read before it.
	const grown = editIndex < 0 ? null : starting.reduce((most, { prompt }) => Math.max(most, prompt), 0) - first.prompt;
	const [from, to] = [first.record.time, steps[editIndex]?.record.time ?? null];
	const billed = starting.map(({ record: { usage } }, at) => (at < editIndex ? usage : { ...usage, output_tokens: 0 }));
	const costs = starting.flatMap((step, at) => {
		// A model that is not listed still has the cost that its source states.
		const charge = step.rates ? undefined : agent.charges.find(({ record }) => record === step.record);
		const rates = charge ? chargedRates(charge, pricer) : step.rates;
		return rates ? costOfUsage(billed[at] as Usage, rates) : [];
	});
	const { request_id, model, usage } = first.record;
	return {
		first_request_id: request_id,
		agent_type: agent.agent_type,
		model,
		billed,
		floor: {
			prompt_tokens: first.prompt,
			cache_creation_input_tokens: writtenTokens(first.record),
			cache_read_input_tokens: usage.cache_read_tokens,
			floor_tokens: floor,
			carried_usd: priced ? floorUsd : null,
			exploration_tokens: grown,
			exploration_seconds: from === null || to === null ? null : Math.max(0, to - from) / 1000,
			start_tokens: floor + (grown ?? 0),
			cost_usd: costs.length === starting.length ? costs.reduce((sum, usd) => sum + usd, 0) : null,
		},
	};
}
