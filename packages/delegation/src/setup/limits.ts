import * as z from "zod";

// Node's timers overflow just above 24 days.
const seconds = z.number().positive().max(2_000_000);
const count = z.int().positive();

/** Checks limits and fills in the defaults, for a program that reads them from a file. */
export const limitsSchema = z.strictObject({
	/** How deep delegation may go. The root has depth 0, so 0 withholds `delegate_task`. */
	maxDepth: z.int().nonnegative().default(2),
	/** Agents in the whole run, the root included. */
	maxAgents: count.default(50),
	/** Model calls in flight in the whole tree. */
	maxConcurrentCalls: count.default(8),
	/** Replies that an agent may make to one task. */
	maxTurns: count.default(40),
	/** The whole run. Time between a crash and its resume does not count. */
	maxSeconds: seconds.default(1800),
	maxUsd: z.number().nonnegative().default(10),
	/** Tokens of every class in the whole run. It stands in for `maxUsd` when a model has no price. */
	maxTokens: count.optional(),
	/** One reply. */
	maxOutputTokens: count.default(8192),
	/** One tool result. The summaries of one `delegate_task` call share it. */
	maxResultChars: count.default(100_000),
	/** One child's summary. */
	maxSummaryChars: count.default(8000),
	maxToolSeconds: seconds.default(300),
	/** How long a model may send nothing. It doubles for the retry, in case the model was thinking. */
	maxIdleSeconds: seconds.default(120),
	/** The window within which an agent's conversation is kept by compaction. The default is the model's, where known. */
	maxContextTokens: count.optional(),
	/** The most that an image, or a page of a PDF, can come to. The default covers the large providers' models. */
	maxImageTokens: count.optional(),
	/** The most that any file can come to. The default is the model's window. */
	maxFileTokens: count.optional(),
	/** How often the provider may run one of its own tools within a model call, unless the tool has `maxUses`. */
	maxProviderToolCalls: count.default(2),
	/** The most that one such use adds to the prompt, and the most that its fee can be. */
	maxProviderToolTokens: count.default(20_000),
	maxProviderToolUsd: z.number().nonnegative().default(0.04),
	/** Further attempts at one model call. */
	maxRetries: z.int().nonnegative().default(4),
	/** The wait before the first retry, which doubles with each one after it. */
	firstRetrySeconds: seconds.default(0.5),
});

export type Limits = z.output<typeof limitsSchema>;

/** What an agent type may set for each of its agents. The run's budget and deadline hold as well. */
export const agentLimitsSchema = z
	.strictObject({
		/** These three cover the agent and all that it delegates. */
		maxUsd: z.number().nonnegative(),
		maxTokens: count,
		maxSeconds: seconds,
		maxTurns: count,
		maxOutputTokens: count,
		maxResultChars: count,
		maxSummaryChars: count,
		maxToolSeconds: seconds,
		maxIdleSeconds: seconds,
		maxContextTokens: count,
		maxImageTokens: count,
		maxFileTokens: count,
		maxRetries: z.int().nonnegative(),
	})
	.partial();

export type AgentLimits = z.output<typeof agentLimitsSchema>;

export const DEFAULT_LIMITS: Readonly<Limits> = Object.freeze(limitsSchema.parse({}));
