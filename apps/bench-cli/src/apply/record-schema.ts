import { ADVICE_CODES, BASES } from "@fanmeter/analysis";
import { z } from "zod";

const names = z.array(z.string());
const size = z.number().optional();

const step = z.discriminatedUnion("did", [
	z.object({
		did: z.literal("set"),
		path: names,
		value: z.union([z.string(), z.number(), z.boolean()]),
		was: z.string().nullable(),
		existed: z.number(),
	}),
	z.object({ did: z.literal("add"), path: names, value: z.string(), existed: z.number() }),
	z.object({ did: z.literal("append"), text: z.string() }),
]);

/** One applied edit. It is stored data, so every later release must read it. Of a file it keeps only the values that were replaced. */
export const recordSchema = z.object({
	version: z.literal(1),
	at: z.iso.datetime(),
	user: z.string().nullable(),
	source: z.string(),
	title: z.string(),
	basis: z.enum(BASES),
	saves_share: z.number(),
	change: z.object({
		code: z.enum(ADVICE_CODES),
		scope: z.union([z.enum(["main", "subagents", "all"]), z.object({ agent_type: z.string() })]),
		lifetime: z.enum(["5m", "1h"]).optional(),
		model: z.string().optional(),
		effort: z.string().optional(),
		models: names.optional(),
		tokens: size,
		turns: size,
		parts: names.optional(),
		tools: names.optional(),
		was: names.optional(),
		was_tokens: size,
	}),
	files: z.array(
		z.object({
			path: z.string(),
			kind: z.enum(["json", "toml", "agent", "instruction"]),
			/** What the file started with, if the edit made it. */
			created_from: z.string().nullable(),
			steps: z.array(step),
		}),
	),
});

export type EditRecord = z.infer<typeof recordSchema>;
