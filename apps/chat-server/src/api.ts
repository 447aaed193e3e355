/**
 * What the routes under /api take and give. The page imports these types, so this file needs nothing of Node.
 * Times are milliseconds since 1970 UTC. Any route may answer with an ApiError.
 *
 *   GET    /api/me                           Me
 *   POST   /api/conversations                201 Conversation
 *   GET    /api/conversations                ConversationPage, most recently used first; takes SearchQuery
 *   GET    /api/conversations/:id            ConversationDetail; takes PageQuery
 *   DELETE /api/conversations/:id            204; stops its runs
 *   POST   /api/conversations/:id/messages   {text} gives 202 Accepted; honours Idempotency-Key
 *   POST   /api/messages                     the same, as the first message of a new conversation
 *   GET    /api/conversations/:id/export     JSON Lines: the events of every turn
 *   GET    /api/runs/:id                     Run
 *   POST   /api/runs/:id/cancel              Run, once it has stopped or after a short wait
 *   POST   /api/runs/:id/agents/:a/cancel    204; stops one subagent
 *   POST   /api/runs/:id/retry               202 Accepted: its message again, as a new turn
 *   POST   /api/runs/:id/approvals           Answer gives 204
 *   GET    /api/runs/:id/events              SSE of RunEvent; takes ?compact=true and Last-Event-ID
 *   GET    /api/runs/:id/export              JSON Lines: the run's events so far
 */
import * as z from "zod";

const time = z.number().describe("Milliseconds since 1970 UTC");
const cursor = z.string().nullable().describe("Pass as `cursor` for the next page. Null on the last page");

export const meSchema = z.object({
	user: z.string(),
	model: z.string(),
	simulated: z.boolean(),
	priced: z.boolean().describe("False when a model has no known price, so that its calls count in tokens"),
	daily_budget_usd: z.number(),
	spent_today_usd: z
		.number()
		.describe("By the runs that started since midnight UTC, finished or not. Simulated or real, as the model is"),
	spent_today_exact: z.boolean().describe("False when that holds an estimate, or leaves out a model with no price"),
	held_today_usd: z.number().describe("What the runs under way may still spend. They give back what they do not"),
	left_today_usd: z.number().describe("Neither spent nor held"),
	token_budget: z
		.object({ models: z.array(z.string()), daily: z.number(), spent: z.number(), held: z.number(), left: z.number() })
		.nullable()
		.describe("The same in tokens, for the models that have no price. Null when all have one"),
	budget_resets_at: time,
	max_run_usd: z.number(),
	max_message_chars: z.int(),
	revision: z.string().describe("Changes when a conversation is added or deleted, or a turn starts, asks or ends"),
});

const approvalSchema = z.object({
	tool_call_id: z.string(),
	agent_id: z.string(),
	name: z.string().describe("The tool"),
	input: z.unknown(),
});

export const answerSchema = z.object({
	tool_call_id: z.string(),
	approved: z.boolean(),
	reason: z.string().max(2000).optional().describe("Goes to the model with a refusal"),
});

const saving = z.number().nullable().describe("Against doing the work inline. A loss is negative, and null is unknown");

const actionSchema = z.object({
	agent_id: z.string(),
	name: z.string().describe("The tool"),
	input: z.unknown(),
	status: z
		.enum(["ran", "failed", "denied", "not_run", "interrupted"])
		.describe("An interrupted call may have taken effect"),
});

const outcomeSchema = z.object({
	written: z.string().describe("All that the root agent wrote: before delegating too, and up to a stop"),
	seconds: z.number().nullable().describe("From the root agent's start to its end"),
	limit: z.string().nullable().describe("The config's key for the limit that ended the run, such as daily_budget_usd"),
	troubles: z
		.array(
			z.object({ kind: z.enum(["failed", "cut_off", "not_started"]), count: z.int(), agent_ids: z.array(z.string()) }),
		)
		.describe(
			"The delegated tasks that did not complete, by kind. A task that got no agent is listed under its parent",
		),
	delegations: z
		.array(
			z.object({
				agent_ids: z.array(z.string()),
				goals: z.array(z.string()).optional().describe("How the first few of its tasks begin"),
				verdict: z.enum(["paid", "lost", "unclear"]),
				saved_low_usd: saving,
				saved_high_usd: saving,
				saved_low_seconds: saving,
				saved_high_seconds: saving,
				message: z.string(),
			}),
		)
		.nullable()
		.describe("Whether each reply that delegated paid, by a replay. Null for a run of release 0.1.0"),
	actions: z.array(actionSchema).describe("The calls, by any agent, to tools that are not read-only or that asked"),
	finished_tasks: z.int().describe("The subagents' results that later turns are given, should this one not complete"),
	restarts: z.array(z.string()).describe("Why each reply that had begun was broken off and asked for again"),
	left_out: z.string().nullable().describe("What of the conversation the model was not shown. Null when it saw all"),
});

const priced_usd = z.number().describe("What the requests that have a price cost");
const estimated = z.boolean().describe("True when `cost_usd` holds a cautious estimate, and so may also be too high");

export const runSchema = z.object({
	id: z.string(),
	conversation_id: z.string(),
	status: z.enum(["queued", "running", "completed", "failed", "cancelled", "limit"]),
	prompt: z.string(),
	reply: z.string().nullable().describe("Null until the run finishes"),
	error: z.string().nullable().describe("Why the run did not complete"),
	outcome: outcomeSchema.nullable().describe("Null until the run finishes"),
	approvals: z.array(approvalSchema).describe("The tool calls that wait for a yes or no"),
	retry_of: z.string().nullable().describe("The run that this one is another try at"),
	cost_usd: z.number().nullable().describe("The whole tree's, so far. Null when a request had no price"),
	priced_usd,
	exact: z
		.boolean()
		.describe(
			"False when a call was cut short or reported no usage, and may have been billed for more than `cost_usd` holds",
		),
	estimated,
	max_usd: z.number().nullable().describe("The most that this run may spend. Null unless it has begun to"),
	agents: z.int().describe("How many have been spawned, the root included"),
	last_seq: z.int().describe("How many events are stored"),
	simulated: z.boolean(),
	created_at: time,
	started_at: time.nullable(),
	finished_at: time.nullable(),
});

export const conversationSchema = z.object({
	id: z.string(),
	title: z.string().nullable().describe("The start of the first message. Null before it"),
	turn_count: z.int(),
	active: z.boolean().describe("Whether a turn is queued or running"),
	needs_approval: z.boolean().describe("Whether a turn waits for a yes or no"),
	holds_budget: z.boolean().describe("Whether a running turn holds part of the day's budget"),
	cost_usd: z.number().nullable().describe("Null when a request had no price"),
	priced_usd,
	exact: z.boolean().describe("False when `cost_usd` is a lower bound or an estimate"),
	estimated,
	simulated: z.boolean().describe("Whether any turn is simulated"),
	created_at: time,
	updated_at: time,
	match: z
		.object({ turn: z.int(), excerpt: z.string() })
		.optional()
		.describe("In a search: the turn that matches best"),
});

export const conversationPageSchema = z.object({ conversations: z.array(conversationSchema), next_cursor: cursor });

export const conversationDetailSchema = conversationSchema.extend({
	turns: z.array(runSchema).describe("The newest turns, oldest first. The next page holds the ones before them"),
	next_cursor: cursor,
});

export const pageQuerySchema = z.object({
	limit: z.coerce.number().int().min(1).max(200).default(50),
	cursor: z
		.string()
		.regex(/^\d{1,15}(_[\w-]{1,64})?$/, "Expected the `next_cursor` of an earlier page")
		.optional(),
});

export const searchQuerySchema = pageQuerySchema.extend({
	q: z
		.string()
		.max(200)
		.optional()
		.describe("Words and quoted phrases that must all be in a conversation's messages or replies"),
});

export const MAX_MESSAGE_CHARS = 200_000;

export const newMessageSchema = z.object({
	text: z.string().max(MAX_MESSAGE_CHARS).regex(/\S/, "Expected some text"),
});

export const acceptedSchema = z.object({ run_id: z.string(), conversation_id: z.string() });

/** The shape that OpenAI's clients read, so that /api and /v1 fail alike. */
export const apiErrorSchema = z.object({
	error: z.object({
		code: z.string().describe("Such as invalid_request, unauthorized, not_found, budget_spent or rate_limited"),
		message: z.string().describe("The cause and the remedy, fit to show"),
		param: z.string().optional().describe("The field at fault"),
		shortfall: z
			.object({
				name: z.enum(["daily_budget_usd", "daily_budget_tokens"]),
				budget: z.number(),
				left: z.number(),
				needed: z.number(),
				resets_at: time,
			})
			.optional()
			.describe("With budget_spent"),
	}),
});

export type Me = z.infer<typeof meSchema>;
export type Run = z.infer<typeof runSchema>;
export type Conversation = z.infer<typeof conversationSchema>;
export type ConversationPage = z.infer<typeof conversationPageSchema>;
export type ConversationDetail = z.infer<typeof conversationDetailSchema>;
export type PageQuery = z.infer<typeof pageQuerySchema>;
export type SearchQuery = z.infer<typeof searchQuerySchema>;
export type Match = NonNullable<Conversation["match"]>;
export type Outcome = z.infer<typeof outcomeSchema>;
export type Action = z.infer<typeof actionSchema>;
export type Approval = z.infer<typeof approvalSchema>;
export type Answer = z.infer<typeof answerSchema>;
export type Accepted = z.infer<typeof acceptedSchema>;
export type ApiError = z.infer<typeof apiErrorSchema>;
