import * as z from "zod";

const toolCall = z.object({
	id: z.string(),
	function: z.object({ name: z.string(), arguments: z.string() }),
	extra_content: z.object({ google: z.object({ thought_signature: z.string() }).optional() }).optional(),
});

const message = z.looseObject({
	role: z.enum(["system", "developer", "user", "assistant", "tool"]),
	content: z.union([z.string(), z.array(z.looseObject({ text: z.string().optional() }))]).nullish(),
	reasoning_content: z.string().nullish(),
	tool_calls: z.array(toolCall).min(1).nullish(),
	tool_call_id: z.string().optional(),
});

const tool = z.object({
	function: z.looseObject({
		name: z.string(),
		description: z.string().default(""),
		parameters: z.unknown().optional(),
	}),
});

export const chatSchema = z.object({
	model: z.string().min(1),
	messages: z.array(message).min(1),
	tools: z.array(tool).default([]),
	max_tokens: z.int().positive().nullish(),
	max_completion_tokens: z.int().positive().nullish(),
	reasoning_effort: z.string().nullish(),
	service_tier: z.string().nullish(),
	stream: z.boolean().default(false),
	stream_options: z.object({ include_usage: z.boolean().optional() }).nullish(),
});

export type ChatBody = z.infer<typeof chatSchema>;
export type Message = z.infer<typeof message>;

export function joinText({ content }: Message): string {
	return typeof content === "string" ? content : (content ?? []).flatMap((part) => part.text ?? []).join("\n");
}
