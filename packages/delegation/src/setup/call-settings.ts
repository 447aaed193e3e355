import * as z from "zod";

/** Checks call settings, for a program that reads them from a file. The names are the AI SDK's. */
export const settingsSchema = z
	.strictObject({
		temperature: z.number(),
		topP: z.number(),
		topK: z.number(),
		presencePenalty: z.number(),
		frequencyPenalty: z.number(),
		stopSequences: z.array(z.string()),
		seed: z.int(),
		reasoning: z.enum(["provider-default", "none", "minimal", "low", "medium", "high", "xhigh", "max"]),
		headers: z.record(z.string(), z.string()),
	})
	.partial();

export type CallSettings = z.output<typeof settingsSchema>;
