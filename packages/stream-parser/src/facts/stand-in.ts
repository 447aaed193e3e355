import type { RequestRecord } from "@fanmeter/events";
import type { FactOf, Link } from "./fact.js";

/** Events' `isStandIn` knows a stand-in by this ending. */
export function standInId({ callId }: Link): string {
	return `${callId}:last`;
}

/** The record of a subagent's last request, made from its spawn's result when no line shows the request itself. */
export function standIn(last: FactOf<"last-request">, agentId: string, knownModel: string | null): RequestRecord {
	return {
		request_id: standInId(last.link),
		time: last.place.time,
		session_id: last.place.session,
		agent_id: agentId,
		model: knownModel ?? last.model ?? "unknown",
		speed: last.speed,
		usage: last.usage,
		exact: true,
	};
}

export function repaired(shown: RequestRecord, last: FactOf<"last-request">): RequestRecord {
	return { ...shown, usage: { ...shown.usage, output_tokens: last.usage.output_tokens }, exact: true };
}
