import type {
	Arrival,
	EventOf,
	FinalStatus,
	Origin,
	Quota,
	RequestRecord,
	StatedTotal,
	Statement,
	ToolKind,
	Usage,
	WaitCause,
} from "./schema.js";

/** A run as it stands after some of its events. Plain data, so it prints as JSON. */
export interface RunTree {
	run_id: string | null;
	source: string | null;
	model: string | null;
	prompt: string | null;
	simulated: boolean;
	session_id: string | null;
	project: string | null;
	repository?: string;
	title?: string;
	status: FinalStatus | "running";
	reply: string | null;
	error: string | null;
	/** The limit that ended it, by its option name, or the kind of failure. */
	code?: string;
	started_at: number | null;
	ended_at: number | null;
	/** In the order they were spawned, so a parent stands before its children. */
	agents: AgentNode[];
	tool_calls: ToolCallNode[];
	requests: RequestNode[];
	stated: StatedTotal[] | null;
	stated_main: Usage | null;
	statements?: Statement[];
	quotas?: Quota[];
	warnings: { code: string; message: string }[];
	last_seq: number;
	/** These four are left out while they are empty. */
	arrivals?: (Arrival & { agent_id: string })[];
	approvals?: ApprovalNode[];
	packs?: Pick<EventOf<"pack.chosen">, "tool_call_id" | "agent_type" | "tasks" | "size" | "basis" | "reason">[];
	/** From the last event before a crash or a suspension to the resume. It is nobody's working time. */
	downtime?: { started_at: number | null; ended_at: number | null }[];
}

export interface ApprovalNode {
	tool_call_id: string;
	agent_id: string;
	name: string;
	input: unknown;
	/** Null until it is answered. */
	approved: boolean | null;
	reason?: string;
	started_at: number | null;
	ended_at: number | null;
}

/** A time in which an agent was ready to call its model, and was not let. */
export interface Wait extends Pick<EventOf<"agent.waiting">, "until" | "detail" | "retry"> {
	cause: WaitCause;
	started_at: number | null;
	/** Null while it lasts. */
	ended_at: number | null;
}

export interface AgentNode {
	id: string;
	parent_id: string | null;
	child_ids: string[];
	depth: number;
	agent_type: string;
	tool_call_id: string | null;
	goal: string;
	description?: string;
	/** The fold always gives it. */
	origin?: Origin;
	forked?: boolean;
	background?: boolean;
	/** True when it also made requests that no event shows. */
	incomplete?: boolean;
	/** A subagent whose record stops with no sign of an end. */
	unended?: boolean;
	context: string | null;
	status: FinalStatus | "running";
	summary: string | null;
	model?: string;
	early?: boolean;
	error?: string;
	/** The limit that ended it, by its option name, or the kind of failure. */
	code?: string;
	/** In order, and left out while there is none. Only the last can still be open. */
	waits?: Wait[];
	/** What the agent has written in its latest request, so far. */
	text: string;
	started_at: number | null;
	ended_at: number | null;
}

export interface ToolCallNode {
	id: string;
	name: string;
	input: unknown;
	kind?: ToolKind;
	paths?: string[];
	command?: string;
	skill?: string;
	input_bytes?: number;
	output_bytes?: number;
	preloaded?: boolean;
	/** Tasks of a delegation for which no agent was spawned. */
	not_started?: number;
	/** It was stopped, timed out or lost in flight, and may have taken effect. */
	interrupted?: boolean;
	agent_id: string;
	request_id: string;
	by: "parent" | "subagent";
	/** The call that spawned the caller. */
	parent_tool_use_id: string | null;
	/** Null until the call finishes. */
	output: string | null;
	is_error: boolean;
	started_at: number | null;
	ended_at: number | null;
}

export interface RequestNode {
	id: string;
	agent_id: string;
	status: "running" | "finished" | "aborted";
	text: string;
	/** What an aborted request had streamed. */
	cut_text?: string;
	/** Why it was aborted. */
	reason?: string;
	/** How long the model may send nothing before the call is given up. */
	idle_seconds?: number;
	/** While it runs: when its latest text came. */
	heard_at?: number;
	record: RequestRecord | null;
	/** False when more may have been billed than the record shows, as for a call that was lost in a crash. */
	exact: boolean;
	/** Null unless the source announces its requests, as the engine does. */
	started_at: number | null;
	ended_at: number | null;
}
