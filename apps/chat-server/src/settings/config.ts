import { readFile } from "node:fs/promises";
import { limitsSchema, settingsSchema } from "@fanmeter/delegation";
import { mcpServersSchema } from "@fanmeter/delegation/mcp";
import { priceListSchema } from "@fanmeter/metering";
import { parse } from "yaml";
import * as z from "zod";
import { messageOf, StartupError } from "../errors.js";

const DEFAULT_DAILY_USD = { real: 25, simulated: 1000 };

const DEFAULT_DAILY_TOKENS = 10_000_000;

const count = z.int().positive();
const tokens = z.int().nonnegative();
const dollars = z.number().nonnegative();

export const snakeCase = (name: string): string => name.replaceAll(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

/** One of the engine's options, with its keys spelt as the rest of the file is. */
function inSnakeCase<Shape extends z.ZodRawShape>(shape: Shape): z.ZodType<z.output<z.ZodObject<Shape>>> {
	const fields = Object.entries(shape);
	return z
		.strictObject(Object.fromEntries(fields.map(([name, schema]) => [snakeCase(name), schema])))
		.transform((given) => {
			const entries = fields.map(([name]) => [name, given[snakeCase(name)]]);
			return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
		});
}

const runLimits = inSnakeCase({ ...limitsSchema.shape, maxUsd: z.number().positive().default(5) });

const callOptions = {
	settings: inSnakeCase(settingsSchema.shape).optional(),
	provider_options: z.record(z.string(), z.record(z.string(), z.json())).optional(),
};

const agentType = z.strictObject({
	description: z.string().optional(),
	instructions: z.string().optional(),
	model: z.string().optional(),
	tools: z.array(z.string()).optional(),
	delegates: z.boolean().optional(),
	...callOptions,
});

const serverLimits = z.strictObject({
	requests_per_minute: count.default(3000),
	runs_per_user: count.default(256),
	streams_per_user: count.default(256),
	concurrent_runs: count.max(10_000).default(256),
	max_history_chars: z.int().nonnegative().default(200_000),
	max_crashes: count.default(5),
	drain_seconds: z.number().nonnegative().max(86_400).default(20),
});

const configSchema = z.strictObject({
	instructions: z.string().default(""),
	...callOptions,
	agent_types: z.record(z.string(), agentType).default({}),
	mcp_servers: mcpServersSchema.default({}),
	needs_approval: z.array(z.string().min(1)).default([]),
	allow_unasked: z.array(z.string().min(1)).default([]),
	limits: runLimits.prefault({}),
	prices: priceListSchema.refine((prices) => !Array.isArray(prices), "Expected rates by model").default({}),
	daily_budget_usd: dollars.optional(),
	daily_budget_tokens: tokens.default(DEFAULT_DAILY_TOKENS),
	users: z
		.record(
			z.string(),
			z.strictObject({ daily_budget_usd: dollars.optional(), daily_budget_tokens: tokens.optional() }),
		)
		.default({}),
	server: serverLimits.prefault({}),
});

export type Config = z.infer<typeof configSchema> & { daily_budget_usd: number };

export async function readConfig(path: string | undefined, { simulated }: { simulated: boolean }): Promise<Config> {
	const given = path === undefined ? {} : await readYaml(path);
	// Starting on the defaults would quietly lift the budgets that a lost config had set.
	if (given === null)
		throw new StartupError(
			`${path} holds no settings. Put some in it, on lines that end in LF or CRLF, or leave out --config.`,
		);
	const { data, error } = configSchema.safeParse(given);
	if (error) {
		const lines = error.issues.map((issue) => `  ${z.core.toDotPath(issue.path) || "top level"}: ${issue.message}`);
		throw new StartupError([`${path} is not a valid config. Correct these fields:`, ...lines].join("\n"));
	}
	return { ...data, daily_budget_usd: data.daily_budget_usd ?? DEFAULT_DAILY_USD[simulated ? "simulated" : "real"] };
}

export function dailyBudget(config: Config, user: string): { usd: number; tokens: number } {
	const { daily_budget_usd = config.daily_budget_usd, daily_budget_tokens = config.daily_budget_tokens } =
		config.users[user] ?? {};
	return { usd: daily_budget_usd, tokens: daily_budget_tokens };
}

/** YAML takes in JSON. */
async function readYaml(path: string): Promise<unknown> {
	const bytes = await readFile(path).catch((error) => {
		throw new StartupError(`Cannot read the config ${path}: ${messageOf(error)}.`);
	});
	let text: string;
	try {
		text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
	} catch {
		throw new StartupError(`${path} is not UTF-8 text. Save it as UTF-8.`);
	}
	try {
		return parse(text);
	} catch (error) {
		// The rest of the message quotes the file, which may hold an MCP server's key.
		const [cause] = messageOf(error).split(/:?\n/, 1);
		throw new StartupError(`${path} is not valid YAML or JSON: ${cause}.`);
	}
}
