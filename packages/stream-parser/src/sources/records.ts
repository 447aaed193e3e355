import { promptTokens, type RequestRecord, type StatedTotal, type Usage } from "@fanmeter/events";
import { type Fact, type Link, MAIN, type Place } from "./facts.js";

/** The model of a request whose client does not name it. It has no price. */
const UNKNOWN_MODEL = "unknown";

/** A request whose counts are final. Linking gives it its session and agent. */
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
