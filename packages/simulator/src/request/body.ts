import type { IncomingMessage } from "node:http";
import readRawBody from "raw-body";
import * as z from "zod";
import { ApiError } from "../api-error.js";

const MAX_BODY_BYTES = 32 * 1024 * 1024;

const cacheControl = z.object({ type: z.literal("ephemeral"), ttl: z.enum(["5m", "1h"]).default("5m") }).nullish();

// Loose, because clients send block types and fields that are newer than this server.
const block = z.looseObject({
	type: z.string(),
	text: z.string().optional(),
	id: z.string().optional(),
	name: z.string().optional(),
	tool_use_id: z.string().optional(),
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
	stream: z.boolean().default(false),
});

export type Block = z.infer<typeof block>;
export type PromptBody = z.infer<typeof promptSchema>;
export type MessageBody = z.infer<typeof messageSchema>;

export async function readJson(request: IncomingMessage): Promise<unknown> {
	try {
		return JSON.parse(await readRawBody(request, { limit: MAX_BODY_BYTES, encoding: "utf8" }));
	} catch (error) {
		if ((error as { status?: number }).status === 413) throw new ApiError(413, "The request is larger than 32 MB.");
		throw new ApiError(400, `The request body is not JSON: ${(error as Error).message}`);
	}
}

export function parseBody<Body>(schema: z.ZodType<Body>, json: unknown): Body {
	const parsed = schema.safeParse(json);
	if (parsed.success) return parsed.data;
	throw new ApiError(400, parsed.error.issues.map(({ path, message }) => `${path.join(".")}: ${message}`).join("; "));
}

/** A tool result's content is a string or a list of blocks. */
export function resultBlocks(result: Block): Block[] {
	return parseBody(blocks, result.content ?? []);
}

export function textOf(content: Block[]): string {
	return content.flatMap((part) => (part.type === "text" ? (part.text ?? []) : [])).join("\n");
}
