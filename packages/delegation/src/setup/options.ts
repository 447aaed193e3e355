import type { LanguageModelV3, SharedV3ProviderOptions } from "@ai-sdk/provider";
import type { ChatMessage, FinalStatus, RunEvent, Usage } from "@fanmeter/events";
import type { PriceList } from "@fanmeter/metering";
import type { Tool } from "../tools/tool.js";
import type { Limits } from "./limits.js";

/** Version 4 differs from version 3 only in parts that the engine does not use, such as files. */
export type Model =
	| LanguageModelV3
	| { specificationVersion: "v4"; provider: string; modelId: string; doStream(options: never): PromiseLike<unknown> };

export interface RunOptions {
	model: Model;
	prompt: string;
	/** The root's system prompt. */
	instructions?: string;
	/** The conversation before the prompt. */
	history?: readonly ChatMessage[];
	/** Text that every subagent reads first, such as a context pack. No model has to write it out. */
	context?: string;
	tools?: Record<string, Tool>;
	/** The kinds of child that a task may name. A task that names none gets `general`, which may be redefined. */
	agentTypes?: Record<string, AgentType>;
	limits?: Partial<Limits>;
	/** Dollars per million tokens, for models whose price is unknown or not the list price. */
	prices?: PriceList;
	/**
	 * How siblings share their prompt's prefix. `mark` puts it behind a cache breakpoint, `wait` also holds siblings
	 * until the first one's response begins, and `auto`, the default, waits when the saving is worth the delay.
	 */
	sharedPrefix?: "auto" | "wait" | "mark" | "off";
	/** What a minute of waiting is worth, for `sharedPrefix: "auto"`. The default is 0.1. */
	usdPerMinute?: number;
	/** Gives up to this many tasks of one call to one child, in turn. The default is 1. */
	pack?: number;
	/** Sent with every call to `model`. */
	providerOptions?: SharedV3ProviderOptions;
	signal?: AbortSignal;
	journal?: Journal;
	/** The events of an earlier journal. Its prompt, history, ids and `maxTurns` stand, as does any limit not given here. */
	resumeFrom?: readonly RunEvent[];
	/** False when nobody will iterate the run, so that its events are not kept for a reader. */
	iterable?: boolean;
	runId?: string;
	sessionId?: string;
	/** Labels the run as one against a simulated model. */
	simulated?: boolean;
}

export interface AgentType {
	/** Tells the parent when to choose this type. */
	description?: string;
	instructions?: string;
	/** The default is the parent's. */
	model?: Model;
	/** The default is the parent's, unless the type has a model of its own. */
	providerOptions?: SharedV3ProviderOptions;
	/** Names from `tools`. A child never gets one that its parent lacks. The default is all of the parent's. */
	tools?: readonly string[];
	/** False withholds `delegate_task`. */
	delegates?: boolean;
}

export interface Journal {
	/** Calls never overlap and come in `seq` order. After one rejects there are no more, and the run ends. */
	append(events: RunEvent[]): Promise<void>;
}

/** Iterating is optional, and leaving the loop early does not stop the run. There is one reader. */
export interface Run extends AsyncIterable<RunEvent> {
	/** Never rejects. */
	readonly result: Promise<RunResult>;
	/** Stops all work and writes nothing more, which leaves the journal fit to resume. */
	suspend(): void;
}

export interface RunResult {
	runId: string;
	status: Exclude<FinalStatus, "unknown">;
	/** The root's answer or, when it gave none, the last thing it said. */
	reply: string;
	/** Why the run did not complete. */
	error?: string;
	/** The whole tree, before and after any resume. Null when a model that was called has no price. */
	costUsd: number | null;
	usage: Usage;
	/** False when a call may have been billed for more than it reported, so that cost and usage are lower bounds. */
	exact: boolean;
	warnings: { code: string; message: string }[];
	/** Set when the journal failed or the run was suspended. The journal then has no `run.finished`. */
	journalError?: unknown;
}
