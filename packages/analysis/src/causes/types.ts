import type { ToolCall } from "@fanmeter/events";
import type { CallAction } from "./describe-call.js";

export const CAUSES = ["prefix", "prompt", "injected", "result", "reply", "summary", "output", "other"] as const;

/** What a dollar paid for. `output` is generating, and the rest are text that a context carried. */
export type Cause = (typeof CAUSES)[number];

/** A piece of the prefix. `text` is something else that the client added, and `inherited` an earlier conversation. */
export interface PrefixPart {
	kind: "system" | "tool" | "mcp" | "skill" | "memory" | "text" | "inherited";
	name: string;
}

/** A stretch of one thread's context, from the request that first sent it to the last. */
export interface Span {
	cause: Exclude<Cause, "output">;
	/** A result's tool, the client's word for injected text, or "thinking" for that part of a reply. */
	name: string | null;
	part: PrefixPart | null;
	/** The call whose result it is. A result of which a part was dropped has two spans. */
	call: ToolCall | null;
	action: CallAction | null;
	tokens: number;
	/** Indexes of the thread's steps. `end` is the first that no longer has it. */
	first: number;
	end: number;
	/** Its first write, and each later read and rewrite. */
	cost_usd: number;
}

export interface CauseCost {
	/** Each token is counted once, however many requests carried it. */
	tokens: number;
	cost_usd: number;
}

export interface CallsCost extends CauseCost {
	calls: number;
}

export interface PrefixCost extends CauseCost {
	kind: PrefixPart["kind"] | "unknown";
	name: string;
	/** How many threads carried it. */
	threads: number;
	/** Whether any agent called it. Null for what cannot be called, such as the system prompt. */
	used: boolean | null;
}

/** All are dearest first. `by_cause` adds up to the bill, and `by_tool` to its `result`. */
export interface BillByCause {
	by_cause: Record<Cause, CauseCost>;
	by_tool: Record<string, CallsCost>;
	by_command: Record<string, CallsCost>;
	/** A call that names several files is shared equally among them. */
	by_file: Record<string, CallsCost>;
	/** It adds up to the `prefix`. */
	by_prefix: Record<string, PrefixCost>;
}

/** The finest grain of the bill by cause. */
export interface CauseRow extends CallsCost {
	session_id: string;
	cause: Cause;
	/** A span's name or, in the prefix, its part's kind and name, such as "mcp github". */
	name: string | null;
	command: string | null;
	file: string | null;
}
