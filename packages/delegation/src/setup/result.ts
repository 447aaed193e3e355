import type { FinalStatus, RunEvent, Usage } from "@fanmeter/events";
import type { PendingApproval } from "./options.js";
import type { RunMessage } from "./sdk-types.js";

/** Iterating is optional, and leaving the loop early does not stop the run. There is one reader. */
export interface Run<Result = RunResult> extends AsyncIterable<RunEvent> {
	/** Never rejects. */
	readonly result: Promise<Result>;
	/** Its messages ended with answers to approvals, so it carries on the reply that asked for them. */
	readonly continuesReply: boolean;
	/** Stops all work and writes nothing more, which leaves the journal fit to resume. */
	suspend(): void;
	/** The agent reads this before its next call. False if it is not running. The root's id is "main". */
	steer(agentId: string, text: string): boolean;
	/** Stops that agent and those under it, while the rest go on. False if it is not running. */
	cancel(agentId: string): boolean;
}

export interface RunResult<Output = unknown> {
	runId: string;
	status: Exclude<FinalStatus, "unknown">;
	/** The root's answer or, when it gave none, the last thing it said. */
	reply: string;
	/** The answer as the `output` schema parsed it. Left out when there is no answer that matches. */
	output?: Output;
	/** The root's whole conversation, to pass as `messages` with the next prompt. */
	messages: RunMessage[];
	/** Why the run did not complete. */
	error?: string;
	/** The limit that was reached, by its option name, or the kind of failure. */
	code?: string;
	/** The whole tree, before and after any resume. Null when a model that was called has no price. */
	costUsd: number | null;
	usage: Usage;
	/** False when the provider's count of a call is missing or not to be trusted, so that cost and usage are estimates. */
	exact: boolean;
	warnings: { code: string; message: string }[];
	/** Set when the journal failed or the run was suspended. The journal then has no `run.finished`. */
	journalError?: unknown;
	/** The calls that were waiting for an answer when the run was suspended, if any were. */
	pendingApprovals?: PendingApproval[];
}

/** What the results of `runAgent` and `fanOut` have in common. */
export type RunSummary = Omit<RunResult, "output" | "messages">;
