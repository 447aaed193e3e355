import { promptTokens, type RequestRecord, type StatedTotal, type Usage } from "@fanmeter/events";
import { type Fact, type Link, MAIN, type Place } from "./facts.js";

/** The model of a request whose client does not name it. It has no price. */
const UNKNOWN_MODEL = "unknown";

/**
 * A request whose counts are final. Linking gives it its session and agent. It has every field from the start, since
 * V8 compiles all that reads records again for each new set of fields.
 */
export function createRecord(id: string, time: number | null, model: string | null, usage: Usage): RequestRecord {
	return {
		request_id: id,
		time,
		session_id: null,
		agent_id: MAIN,
		model: model ?? UNKNOWN_MODEL,
		speed: "standard",
		usage,
		exact: true,
		text_bytes: undefined,
		thinking_bytes: undefined,
		thinking_tokens: undefined,
		web_searches: undefined,
		inference_geo: undefined,
		after_compaction: undefined,
		preamble_bytes: undefined,
		sent_at: undefined,
		ended_at: undefined,
		effort: undefined,
		context_window: undefined,
		cost_usd: undefined,
	};
}

export function createTotal(model: string | null, usage: Usage): StatedTotal {
	return {
		model: model ?? UNKNOWN_MODEL,
		input_tokens: usage.input_tokens,
		cache_write_tokens: usage.cache_write_5m_tokens + usage.cache_write_1h_tokens,
		cache_write_1h_tokens: usage.cache_write_1h_tokens,
		cache_read_tokens: usage.cache_read_tokens,
		output_tokens: usage.output_tokens,
		cost_usd: null,
	};
}

export function countTokens(usage: Usage): number {
	return promptTokens(usage) + usage.output_tokens;
}

export function hasTokens(usage: Usage): boolean {
	return countTokens(usage) > 0;
}

/** Tells of the session's own thread, or with an `agentId` of another agent. */
export function describeAgent(place: Place, link: Partial<Link>): Fact {
	return { kind: "agent", place, link: { agentId: MAIN, callId: null, ...link } };
}

/** Stands for requests that a client makes by itself and never stores, so that the total is a marked lower bound. */
export function describeUnstored(place: Place, agentType: string): Fact {
	return describeAgent(place, { agentId: agentType, agentType, upkeep: true, incomplete: true });
}
