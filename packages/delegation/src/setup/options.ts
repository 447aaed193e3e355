import type { ChatMessage, RunEvent } from "@fanmeter/events";
import type { PriceList } from "@fanmeter/metering";
import type { AnyTool } from "../tools/tool.js";
import type { CallSettings } from "./call-settings.js";
import type { AgentLimits, Limits } from "./limits.js";
import type { GivenMessage, Model, OutputSchema, ProviderOptions, ToolApproval, ToolsContext } from "./sdk-types.js";

export type ToolSet = Record<string, AnyTool>;

export interface RunOptions<Output = unknown, Tools extends ToolSet = ToolSet> {
	model: Model;
	prompt: string;
	/** The root's system prompt. */
	instructions?: string;
	/** The conversation before the prompt. */
	history?: readonly ChatMessage[];
	/** The same as the AI SDK has it, tool calls and files included. An earlier run's `result.messages` fits here. */
	messages?: readonly GivenMessage[];
	/** What the answer must be. It is asked for as JSON, checked, and given as `result.output`. */
	output?: OutputSchema<Output>;
	/** Text that every subagent reads first, such as a context pack. No model has to write it out. */
	context?: string;
	tools?: Tools;
	/** What each tool reads as `context`, by its name. */
	toolsContext?: ToolsContext<NoInfer<Tools>>;
	/** Says which calls are refused, and which need a person's yes. It overrules a tool's `needsApproval`. */
	toolApproval?: ToolApproval<NoInfer<Tools>>;
	/** Reaches the functions of `toolApproval`. */
	runtimeContext?: unknown;
	/** Reaches every tool as `experimental_context`. */
	toolContext?: unknown;
	/** Asked for each call that needs a yes, at any depth, and again after a resume if it gave no answer. The default says "later". */
	approve?: (request: ApprovalRequest) => Approval | PromiseLike<Approval>;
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
	/** What a minute of waiting is worth, for `sharedPrefix: "auto"` and `pack: "auto"`. The default is 0.1. */
	usdPerMinute?: number;
	/** Gives up to this many tasks of one call to one child, in turn. The default is 1. */
	pack?: number | "auto";
	/** What a history says of each agent type. `pack: "auto"` goes by it in place of its own estimates. */
	floors?: Record<string, Floor>;
	/** The events of earlier runs, or of a client's history, in which `pack: "auto"` measures each type by its name. */
	floorsFrom?: readonly RunEvent[];
	/** False keeps children from starting before the reply that delegates to them is complete. */
	earlyStart?: boolean;
	/** False lets an agent fail when it outgrows its window. */
	compact?: boolean;
	/** Sent with every call to `model`. */
	settings?: CallSettings;
	/** The same as `settings.reasoning`, where AI SDK 7 has it. */
	reasoning?: CallSettings["reasoning"];
	/** Sent with every call to `model`. */
	providerOptions?: ProviderOptions;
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
	providerOptions?: ProviderOptions;
	/** Laid over the parent's, unless the type has a model of its own. */
	settings?: CallSettings;
	limits?: AgentLimits;
	/** Names from `tools`. A child never gets one that its parent lacks. The default is all of the parent's. */
	tools?: readonly string[];
	/** Whether it is offered `delegate_task`. By default it is, unless its task has a `preload`. */
	delegates?: boolean;
	/** What each of its answers must be, whatever `output_schema` its parent writes. */
	output?: OutputSchema;
}

interface Floor {
	/** What a fresh agent spends before it gets to its task. */
	floorUsd?: number;
	taskSeconds?: number;
	/** What a task adds to its agent's conversation, which every later task of a pack reads again. */
	taskTokens?: number;
}

export interface PendingApproval {
	toolName: string;
	input: unknown;
	agentId: string;
	/** The same after a resume. */
	toolCallId: string;
	runId: string;
}

export interface ApprovalRequest extends PendingApproval {
	/** Aborts when the answer is no longer wanted. */
	signal: AbortSignal;
}

/** A refusal's reason goes to the model. With "later", the run suspends itself once nothing else can go on. */
export type Approval = boolean | { approved: boolean; reason?: string } | "later";

export interface Journal {
	/** Calls never overlap and come in `seq` order. After one rejects there are no more, and the run ends. */
	append(events: RunEvent[]): Promise<void>;
}
