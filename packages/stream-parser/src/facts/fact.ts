import type { FinalStatus, RequestRecord, StatedTotal, Usage } from "@fanmeter/events";
import type { Row } from "../lines/json.js";

/** The main thread's key and agent id. A subagent's key is its agent id or its spawning call's, whichever a line gives. */
export const MAIN = "main";

export interface Place {
	session: string | null;
	thread: string;
	time: number | null;
}

/** What is known of where a subagent came from. Each layout tells a different part. */
export interface Link {
	agentId: string | null;
	callId: string | null;
	agentType?: string | null;
	parentAgentId?: string | null;
	goal?: string | null;
}

/** What a line says, in the same terms for streams and for every transcript layout. */
export type Fact = { place: Place } & (
	| { kind: "session"; project: string | null; version: string | null; model: string | null }
	| { kind: "prompt"; text: string }
	| { kind: "text"; requestId: string; text: string }
	| { kind: "reply"; record: RequestRecord; blocks: Row[]; stopReason: string | null }
	| { kind: "api-error"; message: string }
	| { kind: "tool-result"; callId: string; content: unknown; isError: boolean; inBackground: boolean }
	| { kind: "link"; link: Link }
	| { kind: "last-request"; link: Link; usage: Usage; speed: RequestRecord["speed"]; model: string | null }
	| { kind: "agent-end"; link: Link; status: FinalStatus; summary: string }
	| { kind: "result"; result: TurnResult }
	| { kind: "cost-state"; totals: StatedTotal[]; since: number | null }
);

export interface TurnResult {
	id: string | null;
	status: FinalStatus;
	reply: string;
	error: string | null;
	/** Null in releases older than `modelUsage`. */
	cumulative: StatedTotal[] | null;
	sinceLast: StatedTotal[] | null;
	costUsd: number | null;
	/** The main thread's usage in this turn alone. */
	main: Usage;
}

export type FactOf<Kind extends Fact["kind"]> = Extract<Fact, { kind: Kind }>;

/** Our simulator marks its message ids, so that a transcript shows where it came from. */
export function isSimulated(requestId: string): boolean {
	return requestId.startsWith("msg_sim_");
}
