import * as z from "zod";

const textPart = z.looseObject({ type: z.literal("text"), text: z.string() });
const content = z.union([z.string(), z.array(textPart)], "Expected a string or text parts. Only text is supported");
const unforced = z
	.union(
		[
			z.enum(["auto", "none"]),
			z.object({ type: z.literal("allowed_tools"), allowed_tools: z.object({ mode: z.literal("auto") }) }),
		],
		"The agent's tools come from the server's config, so a request cannot force a call to one of its own",
	)
	.nullish();
const offered = z.array(z.unknown()).nullish().describe("Accepted and never called, as a model is free to do");

/** What would change the answer's shape is refused. Sampling settings and other fields are ignored. */
export const completionRequestSchema = z.object({
	model: z.string().optional().describe("Any name gets the server's one agent"),
	messages: z
		.array(z.object({ role: z.enum(["system", "developer", "user", "assistant"]), content: content.nullish() }))
		.min(1)
		.max(5000),
	stream: z.boolean().nullish(),
	stream_options: z.object({ include_usage: z.boolean().nullish() }).nullish(),
	max_completion_tokens: z.int().positive().nullish().describe("The most that each reply may take, a subagent's too"),
	max_tokens: z.int().positive().nullish().describe("Its older name"),
	n: z.literal(1, "Only one choice is supported").nullish(),
	response_format: z.object({ type: z.literal("text", "Only text is supported") }).nullish(),
	tools: offered,
	functions: offered,
	tool_choice: unforced,
	function_call: unforced,
});

const usageSchema = z
	.object({
		prompt_tokens: z.int(),
		completion_tokens: z.int(),
		total_tokens: z.int(),
		prompt_tokens_details: z.object({ cached_tokens: z.int() }),
		cost_usd: z.number().nullable(),
		exact: z.boolean().describe("False when the tokens and the cost are lower bounds or estimates"),
	})
	.describe("Of the whole tree of agents");

export const completionSchema = z.object({
	id: z.string(),
	object: z.literal("chat.completion"),
	created: z.int(),
	model: z.string(),
	run_id: z.string().describe("For /api/runs"),
	simulated: z.boolean(),
	choices: z.array(
		z.object({
			index: z.int(),
			message: z.object({ role: z.literal("assistant"), content: z.string(), refusal: z.null() }),
			logprobs: z.null(),
			finish_reason: z.enum(["stop", "length"]),
		}),
	),
	usage: usageSchema,
});

export const modelSchema = z.object({
	id: z.string(),
	object: z.literal("model"),
	created: z.int(),
	owned_by: z.string(),
});
export const modelListSchema = z.object({ object: z.literal("list"), data: z.array(modelSchema) });

export type CompletionRequest = z.infer<typeof completionRequestSchema>;
export type Completion = z.infer<typeof completionSchema>;
