import { runEventSchema } from "@fanmeter/events";
import { priceListSchema } from "@fanmeter/metering";
import * as z from "zod";
import { settingsSchema } from "./call-settings.js";
import { agentLimitsSchema, limitsSchema } from "./limits.js";
import type { Model } from "./sdk-types.js";

const withMethod = (method: string, expected: string): z.ZodType =>
	z.custom(
		(value) => typeof (value as Record<string, unknown> | null)?.[method] === "function",
		`expected ${expected}`,
	);

const callable = z.custom((value) => typeof value === "function", "expected a function");
const schema = z.custom((value) => Object(value) === value, "expected a zod schema, or another that the AI SDK takes");

const model = withMethod("doStream", "an AI SDK language model, not its name")
	.refine(
		(value) => ["v3", "v4"].includes((value as Model | undefined)?.specificationVersion ?? ""),
		'expected specificationVersion "v3" or "v4", which the providers for AI SDK 6 and later have',
	)
	.refine((value) => typeof (value as Model | undefined)?.modelId === "string", "expected a modelId");

const tool = z
	.looseObject({
		inputSchema: schema,
		execute: callable.optional(),
		needsApproval: z.union([z.boolean(), callable]).optional(),
		toModelOutput: callable.optional(),
	})
	.refine(({ execute, type, isProviderExecuted }) => execute ?? (type === "provider" && isProviderExecuted !== false), {
		path: ["execute"],
		error: "expected a function: a tool that the browser runs is not supported",
	});

const statusWord = z.enum(["not-applicable", "approved", "denied", "user-approval"]);
const approvalRule = z.union(
	[statusWord, z.object({ type: statusWord }), callable],
	'expected "user-approval", "approved", "denied", "not-applicable" or a function',
);

const agentType = z.strictObject({
	description: z.string().optional(),
	instructions: z.string().optional(),
	model: model.optional(),
	providerOptions: z.looseObject({}).optional(),
	settings: settingsSchema.optional(),
	limits: agentLimitsSchema.optional(),
	tools: z.array(z.string()).optional(),
	delegates: z.boolean().optional(),
	output: schema.optional(),
});

const amount = z.number().nonnegative();
const floor = z.strictObject({ floorUsd: amount, taskSeconds: amount, taskTokens: amount }).partial();

// Strict, because a misspelt `limits` or `signal` would otherwise leave a run without its budget or its stop.
export const optionsSchema = z.strictObject({
	model,
	prompt: z.string().optional(),
	instructions: z.string().optional(),
	context: z.string().optional(),
	prices: priceListSchema.optional(),
	history: z.array(z.object({ role: z.enum(["user", "assistant"]), text: z.string() })).optional(),
	messages: z.array(z.unknown()).optional(),
	output: schema.optional(),
	tools: z.record(z.string(), tool).optional(),
	toolContext: z.unknown().optional(),
	toolsContext: z.looseObject({}).optional(),
	toolApproval: z.union([callable, z.record(z.string(), approvalRule.optional())]).optional(),
	runtimeContext: z.unknown().optional(),
	reasoning: settingsSchema.shape.reasoning,
	approve: callable.optional(),
	agentTypes: z.record(z.string(), agentType).optional(),
	limits: limitsSchema.prefault({}),
	sharedPrefix: z.enum(["auto", "wait", "mark", "off"]).default("auto"),
	usdPerMinute: z.number().nonnegative().default(0.1),
	pack: z.union([z.int().positive(), z.literal("auto")], 'expected a whole number above 0, or "auto"').default(1),
	floors: z.record(z.string(), floor).optional(),
	floorsFrom: z.array(runEventSchema).optional(),
	earlyStart: z.boolean().optional(),
	compact: z.boolean().optional(),
	settings: settingsSchema.optional(),
	signal: withMethod("addEventListener", "an AbortSignal").optional(),
	journal: withMethod("append", "an object with an append method").optional(),
	resumeFrom: z.array(z.unknown()).optional(),
	runId: z.string().min(1).optional(),
	sessionId: z.string().optional(),
	simulated: z.boolean().optional(),
	iterable: z.boolean().optional(),
	providerOptions: z.looseObject({}).optional(),
});

export const promptSchema = z.object({
	prompt: z.string("expected some text, or messages that end with a user's").regex(/\S/, "expected some text"),
});
