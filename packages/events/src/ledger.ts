import type { FinalStatus, RequestRecord, StatedTotal, Usage } from "./schema.js";

/** All that metering needs of any number of runs: each request once, whose it is, and what the sources say they billed. */
export interface Ledger {
	agents: LedgerAgent[];
	statements: Statement[];
}

export interface LedgerSession {
	id: string;
	project: string | null;
	simulated: boolean;
	/** What produced it, such as "claude-code", "codex" or "engine". */
	source?: string;
	/** The project's main checkout, where the session was in a worktree of it. */
	repository?: string;
	/** Its name in the client or else its first prompt, as `caption` cuts it. */
	title?: string;
}

export interface LedgerAgent {
	session: LedgerSession;
	id: string;
	agent_type: string;
	/** Upkeep is what the client does by itself, such as a compaction or a warm-up. It is no delegation. */
	thread: "main" | "subagent" | "upkeep";
	/** In the order they were made. */
	records: RequestRecord[];
	/** True when it also made a request that may have been billed, and whose usage was lost or is not among the inputs. */
	incomplete?: boolean;
	/** An agent of the same session. */
	parent_id?: string;
	/** Left out where no call is known to have spawned it. */
	spawn?: LedgerSpawn;
	/** What it was asked: the spawn's description or else its goal, as `caption` cuts it. */
	description?: string;
	status?: FinalStatus | "running";
	/** It started with its parent's conversation. */
	forked?: boolean;
	/** Its parent went on without waiting for it. */
	background?: boolean;
	started_at?: number;
	ended_at?: number;
	/** The size of the results that stand in its first prompt, of calls that its parent named for it. */
	preloaded_characters?: number;
	/** The files that its `read` calls name, with the request that made each call. Kept for subagents alone. */
	reads?: { request_id: string; path: string }[];
}

export interface LedgerSpawn {
	tool_call_id: string;
	/** The parent's request whose reply made the call. */
	request_id: string;
	called_at: number | null;
	/** When the call got its result. A background call gets one at once, and its agent ends later. */
	returned_at: number | null;
}

/** A source's own totals. They may hold requests that it does not show, and output that it shows too low. */
export interface Statement {
	session: LedgerSession;
	/** A run's totals are its own, and its dollars stand. A checkpoint's repeat those of all that came before it. */
	kind: "run" | "checkpoint";
	/** The requests that these totals include. One that no agent of the ledger made is inherited, and is not billed. */
	covers: RequestRecord[];
	totals: StatedTotal[];
	main: Usage | null;
}

const CAPTION_LENGTH = 200;

/** The start of a text on one line, to know a session or an agent by. */
export function caption(text: string): string {
	const line = text
		.slice(0, CAPTION_LENGTH * 4)
		.trim()
		.replace(/\s{2,}|[^\S ]/g, " ");
	return line.slice(0, CAPTION_LENGTH).replace(/[\ud800-\udbff]$/, "");
}
