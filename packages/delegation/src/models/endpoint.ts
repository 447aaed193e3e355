import * as z from "zod";

/** Keys and base URLs, under the names that the providers' own tools read. `process.env` fits. */
export type ModelEnvironment = {
	readonly [Name in (typeof PROVIDERS)[Provider]["keys"][number] | (typeof PROVIDERS)[Provider]["url"]]?: string;
};

export interface Endpoint {
	/** As the name gave it, or implied it. */
	provider: Provider;
	api: "anthropic" | "responses" | "gemini" | "chat";
	id: string;
	/** With its version, as the AI SDK takes it. */
	baseUrl: string;
	apiKey: string | undefined;
}

/** Its message never quotes a key or an address, which may hold one. */
export class ModelError extends Error {
	override readonly name = "ModelError";

	constructor(
		readonly code: "unknown_provider" | "missing_provider" | "missing_key" | "invalid_key" | "invalid_url",
		message: string,
	) {
		super(message);
	}
}

const OPENAI = { keys: ["OPENAI_API_KEY"], url: "OPENAI_BASE_URL", home: "https://api.openai.com/v1" } as const;
const PROVIDERS = {
	anthropic: { keys: ["ANTHROPIC_API_KEY"], url: "ANTHROPIC_BASE_URL", home: "https://api.anthropic.com" },
	openai: OPENAI,
	responses: OPENAI,
	google: {
		keys: ["GEMINI_API_KEY", "GOOGLE_GENERATIVE_AI_API_KEY"],
		url: "GOOGLE_GEMINI_BASE_URL",
		home: "https://generativelanguage.googleapis.com",
	},
	ollama: { keys: [], url: "OLLAMA_BASE_URL", home: "http://127.0.0.1:11434" },
} as const;
type Provider = keyof typeof PROVIDERS;

const PROVIDED = new RegExp(`^(${Object.keys(PROVIDERS).join("|")})[:/](.+)$`);
const IMPLIED: Partial<Record<string, Provider>> = { claude: "anthropic", gpt: "openai", gemini: "google" };
const webAddress = z.url({ protocol: /^https?$/ });

/** Where a name such as `anthropic:claude-sonnet-5-6` leads. Nothing is loaded or sent. */
export function findEndpoint(name: string, env: ModelEnvironment): Endpoint {
	const { provider, id } = parseName(name);
	const { url, home } = PROVIDERS[provider];
	const address = (env[url]?.trim() || home).replace(/\/+$/, "");
	if (!webAddress.safeParse(address).success)
		throw new ModelError("invalid_url", `${url}: Expected an http:// or https:// address.`);
	const isOpenAi = new URL(address).hostname.endsWith("api.openai.com");
	const endpoint = { provider, id, apiKey: readKey(name, provider, env, isOpenAi) };
	// Anthropic's and Google's own tools take an address without its version, and the AI SDK with it. Both are in use.
	const ending = (version: string): string => (address.endsWith(version) ? address : address + version);
	if (provider === "anthropic") return { ...endpoint, api: "anthropic", baseUrl: ending("/v1") };
	if (provider === "google") return { ...endpoint, api: "gemini", baseUrl: ending("/v1beta") };
	if (provider === "ollama") return { ...endpoint, api: "chat", baseUrl: ending("/v1") };
	return { ...endpoint, api: isOpenAi || provider === "responses" ? "responses" : "chat", baseUrl: address };
}

/** A name without its provider, which is what prices are listed under. */
export function modelId(name: string): string {
	return PROVIDED.exec(name)?.[2] ?? name;
}

function parseName(name: string): { provider: Provider; id: string } {
	const [, provider = IMPLIED[name.split("-")[0] ?? ""], id = name] = PROVIDED.exec(name) ?? [];
	if (typeof provider === "string") return { provider: provider as Provider, id };
	throw new ModelError(
		"unknown_provider",
		`Cannot tell who serves the model "${name}". Write anthropic:${name}, google:${name}, ollama:${name}, or openai:${name} for OpenAI and any compatible endpoint.`,
	);
}

function readKey(name: string, provider: Provider, env: ModelEnvironment, isOpenAi: boolean): string | undefined {
	const { keys, url } = PROVIDERS[provider];
	const variable = keys.find((key) => env[key]?.trim());
	const key = variable && env[variable]?.trim();
	// Left to fetch, such a key would be quoted in its error.
	if (key && /[^ -~]/.test(key))
		throw new ModelError("invalid_key", `${variable} holds a character that no key has. Copy the key again.`);
	const mayBeKeyless = url === "OPENAI_BASE_URL";
	if (key || keys.length === 0 || (mayBeKeyless && !isOpenAi)) return key;
	const other = mayBeKeyless ? ", or OPENAI_BASE_URL for another endpoint" : "";
	throw new ModelError("missing_key", `The model "${name}" needs ${keys[0]}${other}.`);
}
