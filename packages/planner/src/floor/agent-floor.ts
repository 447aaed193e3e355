import { isStandIn, promptTokens } from "@fanmeter/events";
import { costWithSearches, type Rates } from "@fanmeter/metering";
import { describeAction } from "../calls.js";
import type { PricedRequest, Subagent } from "../subagents.js";
import { sumKnown } from "../sum-known.js";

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

/** A floor without its dollars, and the requests that make them. */
export interface UnpricedFloor {
	figures: Omit<AgentFloor, "cost_usd">;
	billed: PricedRequest[];
}

export function priceFloor(
	{ figures, billed }: UnpricedFloor,
	findRates: (request: PricedRequest) => Rates | null,
): AgentFloor {
	const costs = billed.map((request) => {
		const rates = findRates(request);
		return rates && costWithSearches(request.record.usage, request.record.web_searches ?? 0, rates);
	});
	return { ...figures, cost_usd: sumKnown(costs) };
}

export function measureAgentFloor({ requests, calls }: Subagent): UnpricedFloor | undefined {
	const [first] = requests;
	if (!first || isStandIn(first.id)) return undefined;
	const firstEdit = calls.find((call) => describeAction(call).kind === "edit");
	const editIndex = requests.findIndex(({ id }) => id === firstEdit?.request_id);
	const exploring = requests.slice(0, Math.max(editIndex, 0));
	const editing = requests[editIndex];
	const { usage } = first.record;
	const prompt = promptTokens(usage);
	// The largest prompt, since a compaction on the way would hide what was read before it.
	const grown =
		editing && Math.max(...[...exploring, editing].map(({ record }) => promptTokens(record.usage))) - prompt;
	const [from, to] = [first.endedAt, editing?.endedAt ?? null];
	const figures = {
		prompt_tokens: prompt,
		cache_creation_input_tokens: usage.cache_write_5m_tokens + usage.cache_write_1h_tokens,
		cache_read_input_tokens: usage.cache_read_tokens,
		exploration_tokens: grown ?? null,
		exploration_seconds: from === null || to === null ? null : Math.max(0, to - from) / 1000,
		floor_tokens: prompt + (grown ?? 0),
	};
	return { figures, billed: [...exploring, withoutOutput(editing ?? first)] };
}

function withoutOutput({ record, ...request }: PricedRequest): PricedRequest {
	return { ...request, record: { ...record, web_searches: 0, usage: { ...record.usage, output_tokens: 0 } } };
}
