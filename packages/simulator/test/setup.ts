import Anthropic from "@anthropic-ai/sdk";
import { onTestFinished } from "vitest";
import { startSimulator } from "../src/index.js";

export const MODEL = "claude-opus-4-8";
export const HELLO = { model: MODEL, max_tokens: 1000, messages: [{ role: "user", content: "Hi" }] };

/** An instant simulator at 4 bytes a token, and the official client pointed at it. */
export async function start({ profile, ...options } = {}) {
	const sim = await startSimulator({
		policy: () => ({ text: "Hello" }),
		speed: Infinity,
		profile: { bytesPerToken: 4, ...profile },
		...options,
	});
	onTestFinished(() => sim.close());
	return { sim, client: new Anthropic({ baseURL: sim.url, apiKey: "none", authToken: null, maxRetries: 0 }) };
}
