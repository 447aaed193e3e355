import type { AgentNode, RequestNode, RunTree, Spend, ToolCallNode, Usage } from "@fanmeter/events";
import type { ReadingStretch } from "../advice/recommend/types.js";
import type { Delegation, Rebuild } from "../advice/types.js";
import type { ExplainedCall } from "../causes/explain-session.js";
import type { CauseRow } from "../causes/types.js";

/** What a context can hold, from the oldest text to the newest as a rule. */
export const CONTEXT_CAUSES = ["prefix", "summary", "prompt", "injected", "reply", "result", "other"] as const;

export interface Warning {
	code: string;
	message: string;
}

export interface TraceRun
	extends Pick<
		RunTree,
		| "source"
		| "session_id"
		| "project"
		| "model"
		| "prompt"
		| "reply"
		| "status"
		| "error"
		| "code"
		| "simulated"
		| "started_at"
		| "ended_at"
		| "downtime"
		| "approvals"
	> {
	run_id: string;
	root_id: string | null;
	/** Its name in the client, or else the start of its first prompt. */
	title: string | null;
}

export interface TraceAgent extends AgentNode {
	run_id: string;
	own: Spend;
	subtree: Spend;
	/** From its spawn to its end. */
	seconds: number | null;
	/** The part of that in which it waited its turn to call the model. */
	queued_seconds: number;
	/** Its time as tables show it: the time in which it was held back in any way, and the rest. Neither has downtime. */
	waited_seconds: number;
	working_seconds: number | null;
	tool_calls: number;
}

export interface TraceRequest
	extends Pick<RequestNode, "id" | "agent_id" | "status" | "reason" | "idle_seconds" | "heard_at"> {
	model: string | null;
	usage: Usage | null;
	exact: boolean;
	/** Its counts may be too high as well as too low. */
	estimated?: boolean;
	cost_usd: number | null;
	after_compaction?: boolean;
	/** Of an explained trace: its prompt's tokens, in the order of `CONTEXT_CAUSES`, and what it wrote to the cache again. */
	context?: number[];
	rebuild?: Pick<Rebuild, "cause" | "tokens" | "cost_usd">;
	/** The stretch of reading that it begins, where a subagent would have done that for less. */
	reading?: Pick<ReadingStretch, "tokens" | "later_requests" | "saves_usd"> & { requests: number };
	/** For a client that does not log it, this is when the agent last heard anything. */
	started_at: number | null;
	ended_at: number | null;
}

export interface TraceCall extends ToolCallNode {
	/** Of an explained trace: what its result cost, from its first write to the last request that carried it. */
	result?: Omit<ExplainedCall, "id" | "request_id" | "tool">;
}

export interface Activity {
	/** Depth first. With several runs, each id starts with its run's number, as in `2/main`. */
	agents: TraceAgent[];
	tool_calls: TraceCall[];
	requests: TraceRequest[];
}

export interface Segment {
	agent_id: string;
	/** `wait` is time in which the agent did nothing: for a user, a queue, a retry or the client itself. */
	kind: "model" | "tool" | "wait";
	tool_call_id: string | null;
	started_at: number;
	ended_at: number;
}

export interface Parallelism {
	wall_seconds: number;
	/** The part of the wall time in which any agent was in a request or a tool call. */
	active_seconds: number;
	/** That time for each agent, added up. */
	work_seconds: number;
	/** Work over active time: 1 means that the agents took turns. */
	average: number;
	peak: number;
}

export interface Touching {
	glob: string;
	parent_touched: boolean;
	/** `paths` is empty for a call that swept the glob's folder, when no call names a file in it. */
	calls: (Pick<ToolCallNode, "id" | "name" | "agent_id" | "by"> & { paths: string[] })[];
}

export interface Trace extends Activity {
	simulated: boolean;
	runs: TraceRun[];
	/** In order of time. Empty where the source has no clock. */
	critical_path: Segment[];
	parallelism: Parallelism | null;
	total: Spend;
	/** What the sources' own totals hold that cannot be pinned on one agent. */
	unattributed: Spend;
	/** The last run's. */
	reply: string | null;
	warnings: Warning[];
	touching?: Touching;
	/** Only an explained trace has these. */
	delegations?: Delegation[];
	causes?: CauseRow[];
}
