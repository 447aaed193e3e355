import * as z from "zod";

const count = z.int().nonnegative();
const dollars = z.number().nonnegative();
const id = z.string().min(1);
const time = z.number().nullable().describe("Milliseconds since 1970 UTC, or null where the source has no clock");

/** The five classes are disjoint: `input_tokens` is fresh input alone. */
export const usageSchema = z.object({
	input_tokens: count,
	cache_write_5m_tokens: count,
	cache_write_1h_tokens: count,
	cache_read_tokens: count,
	output_tokens: count,
});

const requestRecord = z.object({
	request_id: id,
	time,
	session_id: z.string().nullable(),
	agent_id: id,
	model: z.string(),
	speed: z
		.enum(["standard", "fast", "flex", "ultrafast"])
		.describe("The tier that served it. OpenAI's priority tier is fast"),
	usage: usageSchema,
	web_searches: count.optional().describe("Server-side searches, which are billed by the call"),
	inference_geo: z.literal("us").optional().describe("Inference was kept to this region, which costs more"),
	after_compaction: z
		.boolean()
		.optional()
		.describe("The client compacted the agent's context just before this request"),
	preamble_bytes: count.optional().describe("Text that the client adds once a thread, first sent in this request"),
	sent_at: z.number().optional().describe("When it was sent, where the client logs that"),
	ended_at: z.number().optional().describe("When the last block of its reply was logged, where that is after `time`"),
	effort: z.string().optional().describe("The reasoning effort that it asked for, in the client's word"),
	thinking_tokens: count.optional().describe("The part of its output that was reasoning"),
	text_bytes: count.optional().describe("The size of the reply's text, without its calls"),
	thinking_bytes: count.optional().describe("The size of as much of its reasoning as the client stored"),
	context_window: count.optional().describe("The most tokens that the client would let its prompt have"),
	exact: z.boolean().describe("False when the counts are a lower bound, or estimated"),
	estimated: z.boolean().optional().describe("The provider gave no usage to trust, so the counts may also be too high"),
	cost_usd: dollars.optional().describe("What the source itself charged, where it says so"),
});

/** What a source says it was billed for one model, which may be more than the requests that it shows. */
const statedTotal = z.object({
	model: z.string(),
	input_tokens: count,
	cache_write_tokens: count.describe("Both lifetimes"),
	cache_write_1h_tokens: count.nullable().describe("The 1-hour part of the writes, or null where it is not stated"),
	cache_read_tokens: count,
	output_tokens: count,
	web_searches: count.optional(),
	cost_usd: dollars.nullable(),
});

const statement = z.object({
	kind: z.enum(["run", "checkpoint"]).describe("A checkpoint's totals repeat those of all that came before it"),
	covers: z.array(id).describe("The requests that the totals include, in order"),
	inherited: z.array(requestRecord).optional().describe("Those among them that another run made, and is billed for"),
	totals: z.array(statedTotal),
	main: usageSchema.nullable().describe("The main thread's share of the totals"),
});

/** Something other than a tool's result that entered an agent's context. */
const arrival = z.object({
	request_id: id.describe("The first request that carried it"),
	kind: z
		.enum(["prompt", "interruption", "injected", "summary", "shape"])
		.describe(
			"The user's or the parent's words, a stop by the user, text that the client added, a compaction's summary, or a new system prompt and tools, which replace the last",
		),
	name: z.string().optional().describe('The client\'s word for injected text, such as "skill_listing"'),
	bytes: count,
	time,
	parts: z
		.array(z.object({ kind: z.enum(["system", "tool", "skill", "memory"]), name: z.string(), bytes: count }))
		.optional()
		.describe("What it is made of, where the client logs that. A memory file is named by its path"),
});

/** How much of one of a subscription's limits was used. */
const quota = z.object({ time, window_minutes: z.number(), used_percent: z.number(), resets_at: time });

const providerMetadata = z
	.record(z.string(), z.record(z.string(), z.unknown()))
	.optional()
	.describe("What the provider needs back on the next request, such as a reasoning signature");

const contentPart = z.discriminatedUnion("type", [
	z.object({ type: z.literal("text"), text: z.string(), provider_metadata: providerMetadata }),
	z.object({ type: z.literal("reasoning"), text: z.string(), provider_metadata: providerMetadata }),
	z.object({
		type: z.literal("tool_call"),
		tool_call_id: id,
		name: z.string(),
		input: z.unknown(),
		provider_metadata: providerMetadata,
	}),
]);

const providerPart = z.object({
	before: count.describe("How many parts of the reply's content stand before it"),
	part: z
		.looseObject({ type: z.string() })
		.describe("A call that the provider ran itself, its result or a source, as the AI SDK has it in a message"),
});

const chatMessage = z.object({ role: z.enum(["user", "assistant"]), text: z.string() });

const finalStatus = z.enum(["completed", "failed", "cancelled", "limit", "unknown"]);

const toolKind = z.enum(["read", "search", "edit", "shell", "spawn", "wait", "other"]);

const origin = z.enum(["main", "delegation", "upkeep"]);

const endCode = z
	.string()
	.optional()
	.describe('The limit that was reached, by its option name ("maxUsd"), or the kind of failure ("empty_answer")');

const waitCause = z.enum(["queue", "budget", "prefix", "cooldown", "retry"]);

const envelope = z.object({
	seq: z.int().positive().describe("From 1, without gaps, within a run"),
	time,
	run_id: id,
	agent_id: id.describe("Unique within a run. The run's own events carry the root's id"),
});

const runStarted = envelope.extend({
	type: z.literal("run.started"),
	schema_version: z.literal(1),
	source: z.string().describe('What produced the run, such as "claude-code" or "engine"'),
	source_version: z.string().optional(),
	model: z.string().nullable(),
	prompt: z.string().nullable(),
	history: z.array(chatMessage).optional().describe("The conversation before the prompt"),
	messages: z.array(z.unknown()).optional().describe("The same with its tool calls, as the AI SDK's ModelMessage"),
	turn: z
		.array(z.unknown())
		.optional()
		.describe("The prompt's own message and those after it, where it has files or the run goes on from approvals"),
	simulated: z.boolean(),
	session_id: z.string().optional(),
	project: z.string().optional(),
	repository: z.string().optional().describe("The project's main checkout, where the run was in a worktree of it"),
	title: z.string().optional().describe("The session's name in its client"),
	limits: z.record(z.string(), z.number()).optional().describe("The engine's limits, by their option names"),
});

const agentSpawned = envelope.extend({
	type: z.literal("agent.spawned"),
	parent_id: id.nullable(),
	depth: count,
	agent_type: z.string(),
	tool_call_id: id.nullable().describe("The spawning call. Null for the root, and for agents that no call spawned"),
	goal: z.string(),
	description: z.string().optional().describe("The few words by which the spawning call names the task"),
	origin: origin.optional().describe("Upkeep is the client's own: a compaction, a warm-up. By default, told by depth"),
	forked: z.boolean().optional().describe("It starts with its parent's conversation"),
	background: z.boolean().optional().describe("Its parent went on without waiting for it"),
	context: z.string().optional().describe("Shared by the agents of one call, and stored only on the first of them"),
	task_context: z.string().optional().describe("Context for this agent alone"),
	task_index: count.optional(),
	task_indexes: z.array(count).optional().describe("Every task of a packed child, in the order it takes them"),
	model: z.string().optional(),
	early: z.boolean().optional().describe("It started while its parent still wrote the call, which may never be made"),
	limits: z.record(z.string(), z.number()).optional().describe("The limits that its type sets"),
	compacts: count.optional().describe("Of the engine's compaction: how many of its parent's messages it replaces"),
	keeps: count.optional().describe("Of the same: how many of its parent's latest replies stay as they are"),
	preloaded: z.boolean().optional().describe("It was given its input, so by default it may not delegate"),
});

const requestStarted = envelope.extend({
	type: z.literal("request.started"),
	request_id: id,
	reserved_usd: dollars.nullish().describe("The most that the call can cost, where the source holds a budget"),
	reserved_tokens: count.optional(),
	prompt_tokens: count.optional().describe("An estimate, by which the call is charged if it is lost"),
	idle_seconds: z.number().optional().describe("How long the model may send nothing before the call is given up"),
	wrap_up: z
		.object({ code: z.string(), note: z.string() })
		.optional()
		.describe("The limit that makes this the agent's last turn, and the message that tells it so"),
});

/** The wait lasts until the agent's next wait, request or finish. */
const agentWaiting = envelope.extend({
	type: z.literal("agent.waiting"),
	cause: waitCause.describe(
		"A free slot, other calls' reservations, a sibling's cache write, a rate limit, or the pause after a failed call",
	),
	until: time.describe("When it is due to end, or null where that depends on other calls"),
	detail: z.string().optional().describe("The error that led to it"),
	retry: count.optional().describe("Which retry comes next, from 1"),
});

const requestEnd = {
	response_id: id.optional().describe("The provider's id for the call, where that is not the request id"),
	held_usd: dollars.optional().describe("The most that may have been billed beyond the record"),
	held_tokens: count.optional(),
};

const textDelta = envelope.extend({ type: z.literal("text.delta"), request_id: id, text: z.string() });

const reasoningDelta = envelope.extend({
	type: z.literal("reasoning.delta"),
	request_id: id,
	part: count.describe("Its block's place in the reply's content"),
	text: z.string(),
	provider_metadata: providerMetadata,
});

const messageSent = envelope.extend({
	type: z.literal("message.sent"),
	text: z.string(),
	tool_call_id: id.optional().describe("The parent's call that sent it. Without one, the program did"),
});

/** Comes before the agent's next request, whose prompt ends with `texts`. */
const inboxRead = envelope.extend({
	type: z.literal("inbox.read"),
	texts: z.array(z.string()),
	messages: count.describe("How many of the messages that were sent to it these hold, oldest first"),
	children: z.array(id).describe("The background children whose results these hold"),
	task_index: count.optional().describe("The task that the agent was on"),
});

/** A source that reports a reply block by block may send this again for one id: records merge, the last content stands. */
const requestFinished = envelope.extend({
	type: z.literal("request.finished"),
	request_id: id,
	record: requestRecord,
	content: z.array(contentPart),
	provider_parts: z.array(providerPart).optional(),
	stop_reason: z.string().optional(),
	discarded: z.array(id).optional().describe("Agents that started early, on tasks that the whole reply does not give"),
	...requestEnd,
});

const requestAborted = envelope.extend({
	type: z.literal("request.aborted"),
	request_id: id,
	record: requestRecord.nullable().describe("The usage that is known, or null when none is"),
	reason: z.string(),
	...requestEnd,
});

const toolCalled = envelope.extend({
	type: z.literal("tool.called"),
	request_id: id,
	tool_call_id: id,
	name: z.string(),
	input: z.unknown(),
	kind: toolKind.optional().describe("What the tool does, in the same terms for every client"),
	paths: z.array(z.string()).optional().describe("The files and folders that the call names, as it spells them"),
	command: z.string().optional().describe("A shell call's command line"),
	skill: z.string().optional().describe("The skill that it loads"),
	input_bytes: count.optional().describe("The size of what the model wrote, where that is not the size of `input`"),
	preloaded: z.boolean().optional().describe("The agent's parent named the call, so the request is the parent's"),
});

/** Comes before the call's `tool.called`, which follows a refusal too. */
const approvalRequested = envelope.extend({
	type: z.literal("approval.requested"),
	tool_call_id: id,
	name: z.string(),
	input: z.unknown(),
});

const approvalDecided = envelope.extend({
	type: z.literal("approval.decided"),
	tool_call_id: id,
	approved: z.boolean(),
	reason: z.string().optional(),
});

/** Nothing can go on but by an approval. The run's clock stands still until the next event. */
const runPaused = envelope.extend({ type: z.literal("run.paused") });

const packChosen = envelope.extend({
	type: z.literal("pack.chosen"),
	tool_call_id: id,
	agent_type: z.string(),
	tasks: count,
	size: count.describe("The most tasks that one child takes"),
	basis: z.enum(["run", "given", "assumed"]).describe("Where the floor and the time of a task came from"),
	reason: z.string(),
});

const toolFinished = envelope.extend({
	type: z.literal("tool.finished"),
	tool_call_id: id,
	output: z.string(),
	output_bytes: count
		.optional()
		.describe("The size of what the model was sent, where that is not the size of `output`"),
	is_error: z.boolean(),
	files: z
		.array(z.object({ media_type: z.string(), data: z.string().describe("Base64, or a URL") }))
		.optional()
		.describe("Images and documents that follow the output"),
	interrupted: z
		.boolean()
		.optional()
		.describe("It was stopped, timed out or lost in flight, and may have taken effect"),
	answer: z.string().optional().describe("Of a direct delegation that succeeded: its children's answers, joined"),
	not_started: count.optional().describe("Tasks of a delegation for which no agent was spawned"),
});

const contextAdded = envelope.extend({ type: z.literal("context.added"), ...arrival.omit({ time: true }).shape });

const agentFinished = envelope.extend({
	type: z.literal("agent.finished"),
	status: finalStatus,
	summary: z.string(),
	error: z.string().optional().describe("Why the agent did not complete"),
	code: endCode,
	incomplete: z.boolean().optional().describe("It also made requests that no event shows"),
	unended: z.boolean().optional().describe("Its record stops here with no sign of an end, so it may have gone on"),
	results: z
		.array(
			z.object({
				task_index: count,
				status: finalStatus,
				summary: z.string(),
				cost_usd: dollars.nullable(),
				code: endCode,
			}),
		)
		.optional()
		.describe("One for each task of a packed child"),
});

const runFinished = envelope.extend({
	type: z.literal("run.finished"),
	status: finalStatus,
	reply: z.string(),
	error: z.string().optional().describe("Why the run did not complete"),
	code: endCode,
	simulated: z.literal(true).optional().describe("Said again, so that the label outlasts a damaged first line"),
	stated: z.array(statedTotal).optional().describe("The source's own totals for the whole run"),
	stated_main: usageSchema.optional().describe("The main thread's share of them"),
	statements: z
		.array(statement)
		.optional()
		.describe("Each stated total by itself. A bill uses these in place of `stated`"),
	quotas: z.array(quota).optional(),
});

const warning = envelope.extend({
	type: z.literal("warning"),
	code: z.string(),
	message: z.string(),
	limit: z.string().optional().describe("The limit that it is about, by its option name"),
});

/** Checks an event that comes from outside the program. Fields that it does not know are dropped. */
export const runEventSchema = z.discriminatedUnion("type", [
	runStarted,
	agentSpawned,
	requestStarted,
	textDelta,
	requestFinished,
	requestAborted,
	toolCalled,
	toolFinished,
	agentFinished,
	runFinished,
	warning,
	agentWaiting,
	approvalRequested,
	approvalDecided,
	runPaused,
	packChosen,
	contextAdded,
	reasoningDelta,
	messageSent,
	inboxRead,
]);

export type RunEvent = z.infer<typeof runEventSchema>;
export type EventOf<Type extends RunEvent["type"]> = Extract<RunEvent, { type: Type }>;
export type Usage = z.infer<typeof usageSchema>;
export type RequestRecord = z.infer<typeof requestRecord>;
export type StatedTotal = z.infer<typeof statedTotal>;
export type ContentPart = z.infer<typeof contentPart>;
export type ChatMessage = z.infer<typeof chatMessage>;
export type FinalStatus = z.infer<typeof finalStatus>;
export type ToolKind = z.infer<typeof toolKind>;
export type WaitCause = z.infer<typeof waitCause>;
export type Origin = z.infer<typeof origin>;
export type Statement = z.infer<typeof statement>;
export type Arrival = z.infer<typeof arrival>;
export type Quota = z.infer<typeof quota>;
