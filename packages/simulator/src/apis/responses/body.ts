import * as z from "zod";

const part = z.looseObject({ type: z.string(), text: z.string().optional(), encrypted_content: z.string().optional() });
const content = z.union([z.string(), z.array(part)]);

const plainTool = z.looseObject({
	type: z.string(),
	name: z.string().optional(),
	description: z.string().nullish(),
	parameters: z.unknown().optional(),
});
const tool = plainTool.extend({ tools: z.array(plainTool).optional() });

// Loose, because clients send item types and fields that are newer than this server.
const item = z.looseObject({
	type: z.string().default("message"),
	id: z.string().nullish(),
	role: z.string().optional(),
	content: content.nullish(),
	tools: z.array(tool).optional(),
	call_id: z.string().optional(),
	name: z.string().optional(),
	arguments: z.unknown().optional(),
	input: z.string().optional(),
	output: content.optional(),
	encrypted_content: z.string().nullish(),
});

export const responsesSchema = z.object({
	model: z.string().min(1),
	instructions: z.string().nullish(),
	input: z.preprocess(
		(input) => (typeof input === "string" ? [{ role: "user", content: input }] : input),
		z.array(item),
	),
	tools: z.array(tool).default([]),
	max_output_tokens: z.int().min(16).nullish(),
	temperature: z.number().nullish(),
	reasoning: z.looseObject({ effort: z.string().nullish(), summary: z.string().nullish() }).nullish(),
	include: z.array(z.string()).nullish(),
	previous_response_id: z.null("The simulator keeps no conversations. Send the whole input.").optional(),
	store: z.boolean().nullish(),
	service_tier: z.string().nullish(),
	stream: z.boolean().default(false),
});

export type ResponsesBody = z.infer<typeof responsesSchema>;
export type Item = z.infer<typeof item>;
export type Tool = z.infer<typeof plainTool> & { namespace?: string };

/** Codex sends its tools as an input item, and groups them in namespaces. */
export function listTools({ tools, input }: ResponsesBody): Tool[] {
	const added = input.flatMap((item) => (item.type === "additional_tools" ? (item.tools ?? []) : []));
	return [...tools, ...added].flatMap((tool) =>
		tool.type === "namespace" ? (tool.tools ?? []).map((inner) => ({ ...inner, namespace: tool.name })) : [tool],
	);
}

/** A message between Codex's agents carries its payload as `encrypted_content`, which the model can read. */
export function joinText(content: Item["content"]): string {
	if (typeof content === "string") return content;
	return (content ?? []).flatMap((part) => part.text ?? part.encrypted_content ?? []).join("\n");
}
