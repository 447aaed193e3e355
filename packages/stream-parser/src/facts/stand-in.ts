import type { RequestRecord } from "@fanmeter/events";
import type { FactOf } from "./fact.js";

/** The record of a subagent's last request, made from its spawn's result when no line shows the request itself. */
export function standIn(last: FactOf<"last-request">, agentId: string, knownModel: string | null): RequestRecord {
	return {
		request_id: `${last.link.callId}:last`,
		time: last.place.time,
		session_id: last.place.session,
		agent_id: agentId,
		model: knownModel ?? last.model ?? "unknown",
		speed: last.speed,
		usage: last.usage,
		exact: true,
	};
}
