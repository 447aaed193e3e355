import { isStandIn, promptTokens, type RequestRecord } from "@fanmeter/events";
import type { Pricer } from "@fanmeter/metering";
import { sumKnown } from "../lists.js";
import { isEdit, type Subagent } from "../subagents.js";

/** What one fresh agent took before it did any work. Null is unknown. */
export interface AgentFloor {
	/** The first request's prompt, and the parts of it that were written to the cache and read from it. */
	prompt_tokens: number;
	cache_creation_input_tokens: number;
	cache_read_input_tokens: number;
	/** How far the prompt had grown at the first edit. An agent that never edits has none: reading is its work. */
	exploration_tokens: number | null;
	exploration_seconds: number | null;
	/** F: the first prompt plus the exploration. */
	floor_tokens: number;
	/** Everything billed before the model began to write the first edit, or else the first prompt alone. */
	cost_usd: number | null;
}

export function floorOf({ requests, calls }: Subagent, pricer: Pricer): AgentFloor | undefined {
	const [first] = requests;
	if (!first || isStandIn(first.id)) return undefined;
	const firstEdit = calls.find(isEdit);
	const editIndex = requests.findIndex(({ id }) => id === firstEdit?.request_id);
	const exploring = requests.slice(0, Math.max(editIndex, 0));
	const editing = requests[editIndex];
	const { usage } = first.record;
	const prompt = promptTokens(usage);
	// The largest prompt, since a compaction on the way would hide what was read before it.
	const grown =
		editing && Math.max(...[...exploring, editing].map(({ record }) => promptTokens(record.usage))) - prompt;
	const costs = [...exploring.map(({ record }) => record), withoutOutput((editing ?? first).record)].map(pricer.costOf);
	const [from, to] = [first.endedAt, editing?.endedAt ?? null];
	return {
		prompt_tokens: prompt,
		cache_creation_input_tokens: usage.cache_write_5m_tokens + usage.cache_write_1h_tokens,
		cache_read_input_tokens: usage.cache_read_tokens,
		exploration_tokens: grown ?? null,
		exploration_seconds: from === null || to === null ? null : Math.max(0, to - from) / 1000,
		floor_tokens: prompt + (grown ?? 0),
		cost_usd: sumKnown(costs),
	};
}

function withoutOutput(record: RequestRecord): RequestRecord {
	return { ...record, web_searches: 0, usage: { ...record.usage, output_tokens: 0 } };
}
