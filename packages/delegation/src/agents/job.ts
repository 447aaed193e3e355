import type { FilePart } from "../files/read-file.js";
import type { RunResult } from "../setup/result.js";
import type { ReadySchema } from "../setup/schema.js";
import type { Message } from "./prompt-parts.js";
import type { ToolCall } from "./reply.js";

export interface Job {
	goal: string;
	context?: string;
	output?: ReadySchema;
	preload?: { tool: string; input: unknown }[];
	/** Its place among the tasks of its call. */
	index?: number;
	turn?: Turn;
}

/** What came with the root's prompt. */
export interface Turn {
	files: FilePart[];
	/** What an earlier run made of it, before it stopped for approvals. */
	replies: Message[];
	/** The calls whose approvals are now answered. */
	calls: ToolCall[];
}

/** The `delegate_task` call that gives a job, and the request that made the call. */
export interface CallSite {
	requestId: string;
	callId: string;
}

/** How a job was handed over. */
export interface Handover {
	site: CallSite;
	/** What siblings have in common. A packed child is given it with its first job alone. */
	context: string | undefined;
}

export interface Outcome {
	status: RunResult["status"];
	/** The answer or, without one, the last thing the agent said. */
	text: string;
	/** The text is an answer, though perhaps one that a limit forced. */
	isAnswer?: boolean;
	error?: string;
	code?: string;
	/** Its children's results, when a limit kept it from reading them. They were paid for, so they are passed up. */
	unread?: string;
	/** What the agent's subtree had cost at the job's end. It is set only if the agent is fit to take another job. */
	costSoFar?: number;
}

export function summarise({ text, isAnswer, error, unread }: Outcome): string {
	if (isAnswer || !error) return text;
	const parts = [error, text && `Its last message was:\n${text}`, unread && `Its subagents returned:\n${unread}`];
	return parts.filter(Boolean).join("\n\n");
}
