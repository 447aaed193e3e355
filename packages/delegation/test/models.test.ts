import { startSimulator } from "@fanmeter/simulator";
import { generateText } from "ai";
import { expect, onTestFinished, test } from "vitest";
import { findEndpoint, openModel } from "../src/models.js";

const KEY = "sk-0123456789abcdef";
const keys = { ANTHROPIC_API_KEY: KEY, OPENAI_API_KEY: KEY, GEMINI_API_KEY: KEY };

test.each([
	{ name: "claude-opus-4-8", want: { api: "anthropic", baseUrl: "https://api.anthropic.com/v1" } },
	{
		name: "anthropic/x",
		env: { ANTHROPIC_BASE_URL: "http://a.test/v1/" },
		want: { id: "x", baseUrl: "http://a.test/v1" },
	},
	{ name: "anthropic:x", env: { ANTHROPIC_BASE_URL: "http://a.test/p" }, want: { baseUrl: "http://a.test/p/v1" } },
	{ name: "gpt-6-sol", env: { OPENAI_BASE_URL: "" }, want: { api: "responses", baseUrl: "https://api.openai.com/v1" } },
	{ name: "openai:a/b:c", env: { OPENAI_BASE_URL: "http://a.test/v2" }, want: { api: "chat", id: "a/b:c" } },
	{ name: "responses:x", env: { OPENAI_BASE_URL: "http://a.test/v1" }, want: { api: "responses" } },
	{ name: "gemini-3-pro", want: { api: "gemini", baseUrl: "https://generativelanguage.googleapis.com/v1beta" } },
	{ name: "ollama:qwen3:8b", want: { api: "chat", id: "qwen3:8b", apiKey: undefined } },
])("$name leads to $want", ({ name, env, want }) => {
	expect(findEndpoint(name, { ...keys, ...env })).toMatchObject(want);
});

test.each([
	{ name: "constructor", env: keys, code: "unknown_provider", says: "openai:constructor" },
	{ name: "gpt-6-sol", env: {}, code: "missing_key", says: "OPENAI_API_KEY, or OPENAI_BASE_URL" },
	{ name: "google:x", env: { GEMINI_API_KEY: " " }, code: "missing_key", says: "GEMINI_API_KEY" },
	{ name: "claude-x", env: { ANTHROPIC_API_KEY: `${KEY}\nmore` }, code: "invalid_key", says: "ANTHROPIC_API_KEY" },
	{ name: "claude-x", env: { ...keys, ANTHROPIC_BASE_URL: KEY }, code: "invalid_url", says: "ANTHROPIC_BASE_URL" },
])("$code names $says, and quotes no key", async ({ name, env, code, says }) => {
	const error = await openModel(name, env).catch((error) => error);
	expect(error).toMatchObject({ code, message: expect.stringContaining(says) });
	expect(error.message).not.toContain(KEY);
});

test.each(["claude-opus-4-8", "responses:gpt-6-sol", "openai:gpt-5", "openai:qwen3", "gemini-3-pro"])(
	"%s answers with the right key, and hides a wrong one",
	async (name) => {
		const sim = await startSimulator({ policy: () => ({ text: "Hello" }), speed: Infinity, apiKey: KEY });
		onTestFinished(() => sim.close());
		const urls = { ANTHROPIC_BASE_URL: sim.url, OPENAI_BASE_URL: `${sim.url}/v1`, GOOGLE_GEMINI_BASE_URL: sim.url };
		const ask = async (key) => {
			const model = await openModel(name, {
				...urls,
				ANTHROPIC_API_KEY: key,
				OPENAI_API_KEY: key,
				GEMINI_API_KEY: key,
			});
			return generateText({ model, prompt: "Hi", maxOutputTokens: 100 });
		};
		const { text, usage } = await ask(KEY);
		expect({ text, output: usage.outputTokens }).toEqual({ text: "Hello", output: sim.totals().usage.output_tokens });
		await expect(ask("sk-wrong-0123456789")).rejects.toThrow("Invalid API key: [the API key]");
	},
);
