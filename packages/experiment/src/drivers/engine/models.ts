import { type ModelEnvironment, modelId } from "@fanmeter/delegation/models";
import { SIMULATOR_KEY } from "../driver.js";

export const KEY_VARIABLES = ["ANTHROPIC_API_KEY", "OPENAI_API_KEY", "GEMINI_API_KEY", "GOOGLE_GENERATIVE_AI_API_KEY"];

/**
 * The name by which the engine opens an arm's model. One that tells no provider goes to Anthropic's API, as a gateway's
 * own names do. OpenAI's go to the Responses API in a simulated run, since that is where they would go live.
 */
export function fullModelName(model: string, simulated: boolean): string {
	const id = modelId(model);
	if (id !== model) return simulated && /^openai.gpt-/.test(model) ? `responses:${id}` : model;
	if (/^(gpt-|o\d)/.test(id)) return `${simulated ? "responses" : "openai"}:${id}`;
	return `${id.startsWith("gemini-") ? "google" : "anthropic"}:${id}`;
}

/** Leads every provider to the simulator. */
export function simulatedEndpoints(url: string): ModelEnvironment {
	return {
		...Object.fromEntries(KEY_VARIABLES.map((name) => [name, SIMULATOR_KEY])),
		ANTHROPIC_BASE_URL: url,
		OPENAI_BASE_URL: `${url}/v1`,
		GOOGLE_GEMINI_BASE_URL: url,
		OLLAMA_BASE_URL: url,
	};
}
