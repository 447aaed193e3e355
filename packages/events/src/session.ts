import type { Arrival, FinalStatus, Quota, RequestRecord, Statement, ToolKind } from "./schema.js";
import { promptTokens } from "./usage.js";

/** What a session is known by. */
export interface SessionHeader {
	id: string;
	project: string | null;
	simulated: boolean;
	/** What produced it, such as "claude-code", "codex" or "engine". */
	source?: string;
	/** The project's main checkout, where the session was in a worktree of it. */
	repository?: string;
	/** Its name in the client or else its first prompt, as `caption` cuts it. */
	title?: string;
	/** Whose it is, where an export says so. */
	user?: string;
}

/** All that is measured of one session or run. It is plain data, and of its text it has only captions, paths and commands. */
export interface Session extends SessionHeader {
	/** The main thread comes first. */
	agents: SessionAgent[];
	/** The source's own totals. They may hold requests that it does not show, and output that it shows too low. */
	statements: Statement[];
	/** A fork's last request that is a copy of its original's. It is billed for those only where the original is gone. */
	copied_until?: number;
	/** A subscription's limits, each time that the client stated a new figure. */
	quotas?: Quota[];
}

/** Sessions that are priced together, because a fork's totals include its original's. Each request stands in it once. */
export type Ledger = Session[];

export interface SessionAgent {
	id: string;
	agent_type: string;
	/** Upkeep is what the client does by itself, such as a compaction or a warm-up. It is no delegation. */
	thread: "main" | "subagent" | "upkeep";
	/** Its requests, in the order they were made. */
	records: RequestRecord[];
	/** Its tool calls, in the order they were made. */
	calls: ToolCall[];
	/** All else that entered its context, in order. */
	arrivals: Arrival[];
	/** True when it also made a request that may have been billed, and whose usage was lost or is not among the inputs. */
	incomplete?: boolean;
	/** An agent of the same session. */
	parent_id?: string;
	/** Left out where no call is known to have spawned it. */
	spawn?: Spawn;
	/** What it was asked: the spawn's description or else its goal, as `caption` cuts it. */
	description?: string;
	/** `running` says only that nothing shows its end. `isRunning` also asks how long it has been silent. */
	status?: FinalStatus | "running";
	/** It started with its parent's conversation or, as a main thread, with another session's. */
	forked?: boolean;
	/** Its parent went on without waiting for it. */
	background?: boolean;
	/** Its context was compacted after its last request. */
	compacted?: boolean;
	started_at?: number;
	ended_at?: number;
}

/** Sizes are bytes of UTF-8 text, as `countBytes` gives them. */
export interface ToolCall {
	id: string;
	/** The request whose reply made it, so its result is first sent in the next. That request's usage may be lost. */
	request_id: string;
	name: string;
	kind: ToolKind;
	/** The files and folders that it names, as it spells them. A shell call names only the folder to run in. */
	paths?: string[];
	/** A shell call's command line, cut to `MAX_COMMAND_LENGTH`. */
	command?: string;
	/** What its command did. An export works that out before it hides the command. */
	action?: { kind: ToolKind; program: string | null; files: string[] };
	/** The skill that it loads. */
	skill?: string;
	input_bytes: number;
	/** Null where no result is known. */
	result_bytes: number | null;
	is_error: boolean;
	/** The agent's parent named it, so the request is the parent's and the result stands in the agent's first prompt. */
	preloaded?: boolean;
	called_at: number | null;
	returned_at: number | null;
}

interface Spawn {
	tool_call_id: string;
	/** The parent's request whose reply made the call. */
	request_id: string;
	called_at: number | null;
	/** When the call got its result. A background call gets one at once, and its agent ends later. */
	returned_at: number | null;
}

/** In real histories, 97 commands in 100 are shorter. The rest are mostly a script or a file's contents. */
export const MAX_COMMAND_LENGTH = 500;

/** A model's reply or a tool's run can take minutes, and a client that crashed never says so. */
const LONGEST_SILENCE_MS = 30 * 60_000;

export function headerOf({ agents, statements, quotas, copied_until, ...header }: Session): SessionHeader {
	return header;
}

/** How large a session was before any work, by which colleagues' set-ups are compared. */
export interface SessionStart {
	time: number | null;
	tokens: number;
}

/** Null where it began with another's conversation, or with no known prompt. */
export function startOf({ agents: [main] }: Session): SessionStart | null {
	const first = main?.thread === "main" && !main.forked ? main.records[0] : undefined;
	return first && promptTokens(first.usage) > 0 ? { time: first.time, tokens: promptTokens(first.usage) } : null;
}

/** Whether an agent is still at work: nothing shows its end, and it has been heard of lately. */
export function isRunning(agent: Pick<SessionAgent, "status" | "started_at" | "ended_at">, now: number): boolean {
	return agent.status === "running" && now - (agent.ended_at ?? agent.started_at ?? now) < LONGEST_SILENCE_MS;
}
