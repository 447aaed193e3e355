/**
 * What the routes under /api take and give. The page imports these types, so this file needs nothing of Node.
 * Times are milliseconds since 1970 UTC. Any route may answer with an ApiError.
 *
 *   GET    /api/me                           Me
 *   POST   /api/conversations                201 Conversation
 *   GET    /api/conversations                ConversationPage, most recently used first; takes PageQuery
 *   GET    /api/conversations/:id            ConversationDetail; takes PageQuery
 *   DELETE /api/conversations/:id            204; stops its runs
 *   POST   /api/conversations/:id/messages   {text} gives 202 Accepted; honours Idempotency-Key
 *   GET    /api/conversations/:id/export     JSON Lines: the events of every turn
 *   GET    /api/runs/:id                     Run
 *   POST   /api/runs/:id/cancel              Run, once it has stopped or after a short wait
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
	priced: z.boolean().describe("False when the model has no known price, so that costs and budgets mean nothing"),
	daily_budget_usd: z.number(),
	spent_today_usd: z
		.number()
		.describe("By the runs that started since midnight UTC, finished or not. Simulated or real, as the model is"),
	spent_today_exact: z.boolean().describe("False when that is a lower bound"),
	budget_resets_at: time,
	max_run_usd: z.number(),
	max_message_chars: z.int(),
});

export const runSchema = z.object({
	id: z.string(),
	conversation_id: z.string(),
	status: z.enum(["queued", "running", "completed", "failed", "cancelled", "limit"]),
	prompt: z.string(),
	reply: z.string().nullable().describe("Null until the run finishes"),
	error: z.string().nullable().describe("Why the run did not complete"),
	cost_usd: z.number().nullable().describe("The whole tree's, so far. Null when a request had no price"),
	exact: z
		.boolean()
		.describe(
			"False when a call was cut short or reported no usage, and may have been billed for more than `cost_usd` holds",
		),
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
	cost_usd: z.number().nullable().describe("Null when a request had no price"),
	exact: z.boolean().describe("False when `cost_usd` is a lower bound"),
	simulated: z.boolean().describe("Whether any turn is simulated"),
	created_at: time,
	updated_at: time,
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

export const MAX_MESSAGE_CHARS = 200_000;

export const newMessageSchema = z.object({
	text: z.string().max(MAX_MESSAGE_CHARS).regex(/\S/, "Expected some text"),
});

export const acceptedSchema = z.object({ run_id: z.string() });

/** The shape that OpenAI's clients read, so that /api and /v1 fail alike. */
export const apiErrorSchema = z.object({
	error: z.object({
		code: z.string().describe("Such as invalid_request, unauthorized, not_found, budget_spent or rate_limited"),
		message: z.string().describe("The cause and the remedy, fit to show"),
		param: z.string().optional().describe("The field at fault"),
	}),
});

export type Me = z.infer<typeof meSchema>;
export type Run = z.infer<typeof runSchema>;
export type Conversation = z.infer<typeof conversationSchema>;
export type ConversationPage = z.infer<typeof conversationPageSchema>;
export type ConversationDetail = z.infer<typeof conversationDetailSchema>;
export type PageQuery = z.infer<typeof pageQuerySchema>;
export type Accepted = z.infer<typeof acceptedSchema>;
export type ApiError = z.infer<typeof apiErrorSchema>;
