import * as z from "zod";
import { parseBody } from "../../request/body.js";

const cacheControl = z.object({ type: z.literal("ephemeral"), ttl: z.enum(["5m", "1h"]).default("5m") }).nullish();

// Loose, because clients send block types and fields that are newer than this server.
const block = z.looseObject({
	type: z.string(),
	text: z.string().optional(),
	id: z.string().optional(),
	name: z.string().optional(),
	tool_use_id: z.string().optional(),
	thinking: z.string().optional(),
	signature: z.string().optional(),
	source: z.looseObject({ media_type: z.string().optional(), data: z.string().optional() }).or(z.string()).optional(),
	is_error: z.boolean().optional(),
	cache_control: cacheControl,
});

const blocks = z.preprocess(
	(value) => (typeof value === "string" ? [{ type: "text", text: value }] : value),
	z.array(block),
);

const tool = z.looseObject({ name: z.string(), description: z.string().optional(), cache_control: cacheControl });

/** What `count_tokens` takes. */
export const promptSchema = z.object({
	model: z.string().min(1),
	tools: z.array(tool).default([]),
	system: blocks.default([]),
	messages: z.array(z.object({ role: z.enum(["user", "assistant", "system"]), content: blocks })).min(1),
	cache_control: cacheControl,
});

export const messageSchema = promptSchema.extend({
	max_tokens: z.int().positive(),
	inference_geo: z.enum(["us", "global"]).nullish(),
	stream: z.boolean().default(false),
	temperature: z.number().min(0).max(1).optional(),
	tool_choice: z.looseObject({ type: z.enum(["auto", "any", "tool", "none"]) }).optional(),
	thinking: z
		.looseObject({
			type: z.string(),
			budget_tokens: z.int().min(1024).optional(),
			block_binding: z.looseObject({ prefix_mismatch_behavior: z.string().optional() }).optional(),
		})
		.optional(),
});

export type Block = z.infer<typeof block>;
export type PromptBody = z.infer<typeof promptSchema>;
export type MessageBody = z.infer<typeof messageSchema>;

/** A tool result's content is a string or a list of blocks. */
export function resultBlocks(result: Block): Block[] {
	return parseBody(blocks, result.content ?? []);
}

export function joinText(content: Block[]): string {
	return content.flatMap((part) => (part.type === "text" ? (part.text ?? []) : [])).join("\n");
}
