import { priceListSchema } from "@fanmeter/metering";
import * as z from "zod";
import { DELEGATE_TASK } from "../delegate/input.js";
import { describeIssues, SetupError } from "./error.js";
import { type Limits, limitsSchema } from "./limits.js";
import type { RunOptions } from "./options.js";

export type Settings = Omit<RunOptions, "limits"> &
	Required<Pick<RunOptions, "tools" | "agentTypes" | "sharedPrefix" | "usdPerMinute" | "pack">> & { limits: Limits };

const withMethod = (method: string, expected: string): z.ZodType =>
	z.custom(
		(value) => typeof (value as Record<string, unknown> | null)?.[method] === "function",
		`expected ${expected}`,
	);

const model = withMethod("doStream", "an AI SDK language model, not its name")
	.refine(
		(value) => ["v3", "v4"].includes((value as RunOptions["model"] | undefined)?.specificationVersion ?? ""),
		'expected specificationVersion "v3" or "v4", which the providers for AI SDK 6 and later have',
	)
	.refine((value) => typeof (value as RunOptions["model"] | undefined)?.modelId === "string", "expected a modelId");

const tool = z.object({
	inputSchema: withMethod("safeParseAsync", "a zod schema"),
	execute: z.custom((value) => typeof value === "function", "expected a function"),
	// The AI SDK's tools may have these. To ignore them would run what needed a yes, or show the model what was kept from it.
	needsApproval: z.literal(false, "not supported, so ask for approval inside execute").optional(),
	toModelOutput: z.never("not supported, so return from execute what the model should see").optional(),
});

const agentType = z.strictObject({
	description: z.string().optional(),
	instructions: z.string().optional(),
	model: model.optional(),
	providerOptions: z.looseObject({}).optional(),
	tools: z.array(z.string()).optional(),
	delegates: z.boolean().optional(),
});

// Strict, because a misspelt `limits` or `signal` would otherwise leave a run without its budget or its stop.
const optionsSchema = z.strictObject({
	model,
	prompt: z.string().regex(/\S/, "expected some text"),
	instructions: z.string().optional(),
	context: z.string().optional(),
	prices: priceListSchema.optional(),
	history: z.array(z.object({ role: z.enum(["user", "assistant"]), text: z.string() })).optional(),
	tools: z.record(z.string(), tool).optional(),
	agentTypes: z.record(z.string(), agentType).optional(),
	limits: limitsSchema.prefault({}),
	sharedPrefix: z.enum(["auto", "wait", "mark", "off"]).default("auto"),
	usdPerMinute: z.number().nonnegative().default(0.1),
	pack: z.int().positive().default(1),
	signal: withMethod("addEventListener", "an AbortSignal").optional(),
	journal: withMethod("append", "an object with an append method").optional(),
	resumeFrom: z.array(z.unknown()).optional(),
	runId: z.string().min(1).optional(),
	sessionId: z.string().optional(),
	simulated: z.boolean().optional(),
	iterable: z.boolean().optional(),
	providerOptions: z.looseObject({}).optional(),
});

/** Checks the options and fills in the defaults. */
export function settle(given: RunOptions): Settings {
	const options = withJournaled(given);
	const misplaced = Object.keys(limitsSchema.shape).find((name) => name in Object(options));
	if (misplaced) refuse(`${misplaced}: a limit goes inside limits`);
	const parsed = optionsSchema.safeParse(options);
	if (!parsed.success) refuse(describeIssues(parsed.error));
	const { limits, sharedPrefix, usdPerMinute, pack } = parsed.data;
	if (limits.maxTokens === undefined) delete limits.maxTokens;
	const { tools = {}, agentTypes } = options;
	const settings = { ...options, tools, agentTypes: { general: {}, ...agentTypes } };
	checkNames(settings);
	return { ...settings, limits, sharedPrefix, usdPerMinute, pack };
}

/** A resumed run is the same run, and keeps each limit that is not given anew. */
function withJournaled(options: RunOptions): RunOptions {
	const first = options?.resumeFrom?.[0];
	if (first?.type !== "run.started") return options;
	const changed = Object.entries(options.limits ?? {}).filter(([, value]) => value !== undefined);
	return {
		...options,
		prompt: first.prompt ?? options.prompt,
		history: first.history,
		runId: first.run_id,
		sessionId: first.session_id,
		// maxTurns decided where each task in the journal ended, so a replay needs it as it was.
		limits: { ...first.limits, ...Object.fromEntries(changed), maxTurns: first.limits?.maxTurns },
	};
}

function checkNames({ tools, agentTypes }: Pick<Settings, "tools" | "agentTypes">): void {
	const names = Object.keys(tools);
	for (const name of names) {
		if (name === DELEGATE_TASK) refuse(`tools.${name}: the engine has a tool of that name, so choose another`);
		if (!/^[\w-]{1,64}$/.test(name)) refuse(`tools.${name}: a name is 1 to 64 letters, digits, "_" or "-"`);
	}
	for (const [type, { tools: wanted }] of Object.entries(agentTypes)) {
		const missing = wanted?.find((name) => !names.includes(name) && name !== DELEGATE_TASK);
		if (missing === undefined) continue;
		refuse(`agentTypes.${type}.tools: there is no tool "${missing}". The tools are: ${names.join(", ") || "none"}`);
	}
}

function refuse(problem: string): never {
	throw new SetupError("invalid_option", `Cannot start the run. ${problem}.`);
}
