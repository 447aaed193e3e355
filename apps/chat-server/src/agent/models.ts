import { APICallError, type LanguageModelV3 } from "@ai-sdk/provider";
import { StartupError } from "../errors.js";
import { checkAddress, type Environment } from "../settings/environment.js";
import { chatPolicy } from "./chat-policy.js";
import { withTextShortcut } from "./text-shortcut.js";

/** The simulator bills as this model would. */
const SIMULATED_MODEL = "claude-sonnet-4-5";
/** A shorter key is a placeholder, such as "ollama", which a message may hold as a plain word. */
const SHORTEST_SECRET = 10;
const PROVIDED = /^(anthropic|openai|ollama)[:/](.+)$/;

export interface Models {
	simulated: boolean;
	/** The model that a name such as `ollama:qwen3` stands for, or the server's own. */
	resolve(name?: string): Promise<LanguageModelV3>;
	close(): Promise<void>;
}

export async function openModels(env: Environment): Promise<Models> {
	const chosen = env.FANMETER_MODEL;
	if (chosen !== undefined) {
		return { simulated: false, resolve: (name = chosen) => realModel(name, env), close: async () => {} };
	}
	const { startSimulator } = await import("@fanmeter/simulator");
	const simulator = env.FANMETER_SIM_URL
		? { url: checkAddress("FANMETER_SIM_URL", env.FANMETER_SIM_URL), close: async () => {} }
		: await startSimulator({ policy: chatPolicy, speed: env.FANMETER_SIM_SPEED });
	return {
		simulated: true,
		resolve: (name = SIMULATED_MODEL) => anthropicModel(parseName(name).id, simulator.url, "simulated"),
		close: () => simulator.close(),
	};
}

function parseName(name: string): { provider: string; id: string } {
	const [, provider, id] = PROVIDED.exec(name) ?? [];
	if (provider && id) return { provider, id };
	if (name.startsWith("claude-")) return { provider: "anthropic", id: name };
	throw new StartupError(
		`Cannot tell who serves the model "${name}". Write anthropic:${name}, ollama:${name}, or openai:${name} for any OpenAI-compatible endpoint.`,
	);
}

async function realModel(name: string, env: Environment): Promise<LanguageModelV3> {
	const { provider, id } = parseName(name);
	if (provider === "anthropic") {
		if (!env.ANTHROPIC_API_KEY) throw new StartupError(`The model "${name}" needs ANTHROPIC_API_KEY.`);
		const address = checkAddress("ANTHROPIC_BASE_URL", env.ANTHROPIC_BASE_URL ?? "https://api.anthropic.com");
		return anthropicModel(id, address, env.ANTHROPIC_API_KEY);
	}
	if (provider === "ollama") return compatibleModel(provider, id, "http://127.0.0.1:11434/v1");
	if (!env.OPENAI_BASE_URL && !env.OPENAI_API_KEY) {
		throw new StartupError(`The model "${name}" needs OPENAI_API_KEY, or OPENAI_BASE_URL for another endpoint.`);
	}
	const address = checkAddress("OPENAI_BASE_URL", env.OPENAI_BASE_URL ?? "https://api.openai.com/v1");
	return compatibleModel(provider, id, address, env.OPENAI_API_KEY);
}

async function anthropicModel(id: string, address: string, apiKey: string): Promise<LanguageModelV3> {
	const { createAnthropic } = await import("@ai-sdk/anthropic");
	// Anthropic's own tools take the address without /v1, and the AI SDK with it. Both are in use.
	const baseURL = `${address.replace(/\/v1$/, "")}/v1`;
	return hidingKey(
		apiKey,
		withTextShortcut((fetch) => createAnthropic({ baseURL, apiKey, fetch })(id)),
	);
}

async function compatibleModel(name: string, id: string, baseURL: string, apiKey?: string): Promise<LanguageModelV3> {
	const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
	const isOpenAi = new URL(baseURL).hostname === "api.openai.com";
	const model = createOpenAICompatible({
		name,
		baseURL,
		apiKey,
		includeUsage: true,
		// OpenAI's reasoning models refuse the older name, which is the only one that many other servers know.
		transformRequestBody: isOpenAi
			? ({ max_tokens, ...body }) => ({ ...body, max_completion_tokens: max_tokens })
			: undefined,
	})(id);
	return hidingKey(apiKey ?? "", model);
}

/** Some gateways quote the key that they refuse, and a failure's message is stored and shown to the user. */
function hidingKey(apiKey: string, model: LanguageModelV3): LanguageModelV3 {
	if (apiKey.length < SHORTEST_SECRET) return model;
	const doStream = model.doStream.bind(model);
	model.doStream = async (options) => {
		try {
			return await doStream(options);
		} catch (error) {
			if (APICallError.isInstance(error)) error.message = error.message.replaceAll(apiKey, "[the server's key]");
			throw error;
		}
	};
	return model;
}
