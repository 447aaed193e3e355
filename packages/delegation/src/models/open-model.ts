import type { LanguageModelV3, LanguageModelV3CallOptions } from "@ai-sdk/provider";
import { type Endpoint, findEndpoint, type ModelEnvironment, ModelError } from "./endpoint.js";

type ModelUsing = (customFetch: typeof fetch) => LanguageModelV3;

export interface OpenModelOptions {
	/** Makes the model from a function that takes a `fetch`, for a caller with a transport of its own. */
	transport?: (modelUsing: ModelUsing, endpoint: Endpoint) => LanguageModelV3;
}

/** A shorter key is a placeholder, such as "ollama", which a message may hold as a plain word. */
const SHORTEST_SECRET = 10;
const OPENAI_REASONER = /^(gpt-([5-9]|\d\d)(?!.*oss)|o\d)/;

/** The model for a name such as `openai:gpt-6-sol`. Only that provider is loaded. Throws a `ModelError`. */
export async function openModel(
	name: string,
	env: ModelEnvironment,
	{ transport = (modelUsing) => modelUsing(fetch) }: OpenModelOptions = {},
): Promise<LanguageModelV3> {
	const endpoint = findEndpoint(name, env);
	const modelUsing = await loadProvider(endpoint).catch((error) => explainMissing(name, error));
	return transport((customFetch) => modelUsing(hidingKey(customFetch, endpoint.apiKey)), endpoint);
}

function explainMissing(name: string, error: NodeJS.ErrnoException): never {
	const [missing] = (error.code === "ERR_MODULE_NOT_FOUND" && /@ai-sdk\/[\w-]+/.exec(error.message)) || [];
	if (!missing) throw error;
	throw new ModelError("missing_provider", `The model "${name}" needs its provider. Run: npm install ${missing}`);
}

// Each setting is always given, since a provider reads the process's environment for one that is not.
async function loadProvider({ provider, api, id, baseUrl: baseURL, apiKey }: Endpoint): Promise<ModelUsing> {
	switch (api) {
		case "anthropic": {
			const { createAnthropic } = await import("@ai-sdk/anthropic");
			return (fetch) => createAnthropic({ baseURL, apiKey, fetch })(id);
		}
		case "gemini": {
			const { createGoogleGenerativeAI } = await import("@ai-sdk/google");
			return (fetch) => createGoogleGenerativeAI({ baseURL, apiKey, fetch })(id);
		}
		case "responses": {
			const { createOpenAI } = await import("@ai-sdk/openai");
			return (fetch) => storingNothing(createOpenAI({ baseURL, apiKey: apiKey ?? "none", fetch }).responses(id));
		}
		case "chat": {
			const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
			// OpenAI's reasoning models refuse the older name, which is the only one that many other servers know.
			const transformRequestBody = OPENAI_REASONER.test(id) ? renameOutputCap : undefined;
			return (fetch) =>
				createOpenAICompatible({ name: provider, baseURL, apiKey, fetch, includeUsage: true, transformRequestBody })(
					id,
				);
		}
	}
}

function renameOutputCap({ max_tokens, ...body }: Record<string, unknown>): Record<string, unknown> {
	return { ...body, max_completion_tokens: max_tokens };
}

/**
 * By default the provider sends earlier replies as references to what OpenAI stored. Those fail for an account that
 * retains no data, and for a run that is resumed after they have expired.
 */
function storingNothing(model: LanguageModelV3): LanguageModelV3 {
	const unstored = ({ providerOptions, ...options }: LanguageModelV3CallOptions): LanguageModelV3CallOptions => ({
		...options,
		providerOptions: { ...providerOptions, openai: { store: false, ...providerOptions?.openai } },
	});
	return {
		specificationVersion: model.specificationVersion,
		provider: model.provider,
		modelId: model.modelId,
		supportedUrls: model.supportedUrls,
		doGenerate: (options) => model.doGenerate(unstored(options)),
		doStream: (options) => model.doStream(unstored(options)),
	};
}

/** Some gateways quote the key that they refuse, and a failure's message is stored and shown. */
function hidingKey(send: typeof fetch, apiKey = ""): typeof fetch {
	if (apiKey.length < SHORTEST_SECRET) return send;
	return async (url, init) => {
		const response = await send(url, init);
		if (response.status < 400) return response;
		return new Response((await response.text()).replaceAll(apiKey, "[the API key]"), response);
	};
}
