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
	/** Further attempts at one model call. */
	maxRetries: z.int().nonnegative().default(4),
	/** The wait before the first retry, which doubles with each one after it. */
	firstRetrySeconds: seconds.default(0.5),
});

export type Limits = z.output<typeof limitsSchema>;

export const DEFAULT_LIMITS: Readonly<Limits> = Object.freeze(limitsSchema.parse({}));
