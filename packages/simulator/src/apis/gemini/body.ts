import * as z from "zod";

const fields = z.record(z.string(), z.unknown());

const part = z.looseObject({
	text: z.string().optional(),
	thought: z.boolean().optional(),
	thoughtSignature: z.string().optional(),
	functionCall: z.object({ id: z.string().optional(), name: z.string(), args: fields.default({}) }).optional(),
	functionResponse: z.looseObject({ id: z.string().optional(), name: z.string(), response: fields }).optional(),
});

const content = z.object({ role: z.enum(["user", "model"]).default("user"), parts: z.array(part).min(1) });

/** `parameters` takes a subset of OpenAPI. These words of JSON Schema need `parametersJsonSchema`. */
const absent = z.never("Unknown name").optional();
const openApiSchema: z.ZodType = z.lazy(() =>
	z.looseObject({
		$schema: absent,
		$ref: absent,
		additionalProperties: absent,
		const: absent,
		type: z.string().optional(),
		properties: z.record(z.string(), openApiSchema).optional(),
		items: openApiSchema.optional(),
		anyOf: z.array(openApiSchema).optional(),
	}),
);

const declaration = z.object({
	name: z.string().regex(/^[a-zA-Z_][\w.:-]{0,127}$/, "Invalid function name"),
	description: z.string().default(""),
	parameters: openApiSchema
		.refine((schema) => /^object$/i.test((schema as { type?: string }).type ?? ""), "should be of type OBJECT")
		.optional(),
	parametersJsonSchema: z.unknown().optional(),
});

export const geminiSchema = z.object({
	contents: z.array(content).min(1),
	systemInstruction: z.object({ parts: z.array(part) }).optional(),
	tools: z.array(z.looseObject({ functionDeclarations: z.array(declaration).default([]) })).default([]),
	generationConfig: z
		.looseObject({
			maxOutputTokens: z.int().positive().optional(),
			thinkingConfig: z.looseObject({ includeThoughts: z.boolean().optional() }).optional(),
		})
		.default({}),
});

export type Content = z.infer<typeof content>;

export function joinText(parts: Content["parts"]): string {
	return parts.flatMap(({ text, thought }) => (thought ? [] : (text ?? []))).join("\n");
}
