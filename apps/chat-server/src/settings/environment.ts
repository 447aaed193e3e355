import * as z from "zod";
import { StartupError } from "../errors.js";

const webAddress = z.url({ protocol: /^https?$/, error: "Expected an http:// or https:// address" });

const tokens = z.string().transform((list, context) => {
	const entries = list.split(",").filter((entry) => entry.trim() !== "");
	const pairs = entries.map((entry, index) => {
		const [, user = "", secret = ""] = /^\s*([^:\s][^:]{0,99}?)\s*:\s*([!-~]+)\s*$/.exec(entry) ?? [];
		// The entry itself is never quoted, since it may be a secret.
		if (!user) context.addIssue(`Entry ${index + 1} is not name:secret, with a secret of ASCII and no spaces`);
		return { user, secret };
	});
	if (pairs.length === 0) context.addIssue("Expected name:secret,name:secret");
	if (new Set(pairs.map(({ secret }) => secret)).size < pairs.length) context.addIssue("Two entries share a secret");
	return pairs;
});

const environmentSchema = z.object({
	FANMETER_MODEL: z.string().optional(),
	FANMETER_TOKENS: tokens.optional(),
	FANMETER_SIM_SPEED: z.coerce.number({ error: "Expected a number above 0" }).positive().default(2),
	FANMETER_SIM_URL: webAddress.optional(),
	FANMETER_LOG_LEVEL: z.enum(["debug", "info", "warn", "error", "silent"]).default("info"),
	DATABASE_URL: z
		.string()
		.regex(/^postgres(ql)?:\/\//, "Expected postgres://USER:PASSWORD@HOST/DATABASE. Unset it to use SQLite")
		.optional(),
	ANTHROPIC_API_KEY: z.string().optional(),
	ANTHROPIC_BASE_URL: z.string().optional(),
	OPENAI_API_KEY: z.string().optional(),
	OPENAI_BASE_URL: z.string().optional(),
	GEMINI_API_KEY: z.string().optional(),
	GOOGLE_GENERATIVE_AI_API_KEY: z.string().optional(),
	GOOGLE_GEMINI_BASE_URL: z.string().optional(),
	OLLAMA_BASE_URL: z.string().optional(),
});

export type Environment = z.infer<typeof environmentSchema>;

/** An empty value counts as unset, which is what a compose file passes for a variable that is not set. */
export function readEnvironment(variables: NodeJS.ProcessEnv): Environment {
	const given = Object.entries(variables).map(([name, value]) => [name, value?.trim() || undefined]);
	const { data, error } = environmentSchema.safeParse(Object.fromEntries(given));
	if (!error) return data;
	throw new StartupError(error.issues.map(({ path, message }) => `${path.join(".")}: ${message}.`).join("\n"));
}
