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
	speed: z.enum(["standard", "fast"]),
	usage: usageSchema,
	web_searches: count.optional().describe("Server-side searches, which are billed by the call"),
	exact: z.boolean().describe("False when the counts are a lower bound"),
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
	cost_usd: dollars.nullable(),
});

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

const chatMessage = z.object({ role: z.enum(["user", "assistant"]), text: z.string() });

const finalStatus = z.enum(["completed", "failed", "cancelled", "limit", "unknown"]);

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
	simulated: z.boolean(),
	session_id: z.string().optional(),
	project: z.string().optional(),
	limits: z.record(z.string(), z.number()).optional().describe("The engine's limits, by their option names"),
});

const agentSpawned = envelope.extend({
	type: z.literal("agent.spawned"),
	parent_id: id.nullable(),
	depth: count,
	agent_type: z.string(),
	tool_call_id: id.nullable().describe("The spawning call. Null for the root, and for agents that no call spawned"),
	goal: z.string(),
	context: z.string().optional().describe("Shared by the agents of one call, and stored only on the first of them"),
	task_context: z.string().optional().describe("Context for this agent alone"),
	task_index: count.optional(),
	task_indexes: z.array(count).optional().describe("Every task of a packed child, in the order it takes them"),
	model: z.string().optional(),
});

const requestStarted = envelope.extend({
	type: z.literal("request.started"),
	request_id: id,
	reserved_usd: dollars.nullable(),
	reserved_tokens: count.optional(),
});

const requestEnd = {
	response_id: id.optional().describe("The provider's id for the call, where that is not the request id"),
	held_usd: dollars.optional().describe("The most that may have been billed beyond the record"),
	held_tokens: count.optional(),
};

const textDelta = envelope.extend({ type: z.literal("text.delta"), request_id: id, text: z.string() });

/** A source that reports a reply block by block may send this again for one id: records merge, the last content stands. */
const requestFinished = envelope.extend({
	type: z.literal("request.finished"),
	request_id: id,
	record: requestRecord,
	content: z.array(contentPart),
	stop_reason: z.string().optional(),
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
});

const toolFinished = envelope.extend({
	type: z.literal("tool.finished"),
	tool_call_id: id,
	output: z.string(),
	is_error: z.boolean(),
});

const agentFinished = envelope.extend({
	type: z.literal("agent.finished"),
	status: finalStatus,
	summary: z.string(),
	error: z.string().optional().describe("Why the agent did not complete"),
	results: z
		.array(z.object({ task_index: count, status: finalStatus, summary: z.string(), cost_usd: dollars.nullable() }))
		.optional()
		.describe("One for each task of a packed child"),
});

const runFinished = envelope.extend({
	type: z.literal("run.finished"),
	status: finalStatus,
	reply: z.string(),
	error: z.string().optional().describe("Why the run did not complete"),
	stated: z.array(statedTotal).optional().describe("The source's own totals for the whole run"),
	stated_main: usageSchema.optional().describe("The main thread's share of them"),
});

const warning = envelope.extend({ type: z.literal("warning"), code: z.string(), message: z.string() });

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
]);

export type RunEvent = z.infer<typeof runEventSchema>;
export type EventOf<Type extends RunEvent["type"]> = Extract<RunEvent, { type: Type }>;
export type Usage = z.infer<typeof usageSchema>;
export type RequestRecord = z.infer<typeof requestRecord>;
export type StatedTotal = z.infer<typeof statedTotal>;
export type ContentPart = z.infer<typeof contentPart>;
export type ChatMessage = z.infer<typeof chatMessage>;
export type FinalStatus = z.infer<typeof finalStatus>;
