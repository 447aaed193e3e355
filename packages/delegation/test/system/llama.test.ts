// llama.cpp's server has a real tokenizer, prompt cache and counts. Its model is noise, in which a marker picks the reply.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import * as z from "zod";
import { openModel } from "../../src/models.js";
import { finish, tool } from "../support/run.js";
import { findOnPath, fromCondaForge } from "./programs.js";

async function findFreePort() {
	const probe = createServer().listen(0, "127.0.0.1");
	await once(probe, "listening");
	const { port } = probe.address();
	await once(probe.close(), "close");
	return port;
}

const port = await findFreePort();
const url = `http://127.0.0.1:${port}`;
const flags = `--host 127.0.0.1 --port ${port} -c 32768 -np 4 --kv-unified -t 1 --jinja --temp 0 --metrics`.split(" ");
let server = null;
beforeAll(async () => {
	const program = findOnPath("llama-server") ?? (await fromCondaForge("llama-server", "llama.cpp=*=cpu*"));
	server = spawn(program, ["-m", join(import.meta.dirname, "data/tiny.gguf"), ...flags], { stdio: "ignore" });
	await vi.waitFor(async () => expect((await fetch(`${url}/health`)).ok).toBe(true), {
		timeout: 120_000,
		interval: 100,
	});
});
afterAll(() => server?.kill());

const env = { OPENAI_BASE_URL: `${url}/v1`, ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: "none" };
const prices = { tiny: { input: 1, cache_read: 0.1, output: 5 } };
// It closes a connection after each stream without saying so, and a call that was sent on it meanwhile is lost.
const settings = { headers: { connection: "close" } };
const tools = { probe: tool(() => "found", { inputSchema: z.object({ name: z.string() }) }) };

/** The server's own counters: the prompt tokens that it worked through, which leaves out those in its cache, and those that it wrote. */
async function readCounts() {
	const metrics = await (await fetch(`${url}/metrics`)).text();
	return ["prompt_tokens_total", "tokens_predicted_total"].map((name) =>
		Number(new RegExp(`^llamacpp:${name} (\\S+)`, "m").exec(metrics)[1]),
	);
}

test.each(["openai", "anthropic"])("a fan-out through %s has the server's own counts", async (provider) => {
	const before = await readCounts();
	const model = await openModel(`${provider}:tiny`, env);
	const { status, exact, usage, tree, codes } = await finish({ model, prices, settings, tools, prompt: "[[fan]]" });
	expect([status, exact, codes, tree.agents.length, tree.tool_calls.length]).toEqual(["completed", true, [], 4, 4]);
	expect([usage.input_tokens, usage.output_tokens]).toEqual(
		(await readCounts()).map((count, at) => count - before[at]),
	);
	expect(usage.cache_read_tokens).toBeGreaterThan(usage.input_tokens / 10);
});

test("a reply that never ends is cut to the budget, by the server's counts", async () => {
	const before = await readCounts();
	const model = await openModel("openai:tiny", env);
	const { code } = await finish({
		model,
		prices,
		settings,
		prompt: "[[long]]",
		limits: { maxUsd: 0.004, maxDepth: 0 },
	});
	const [read, written] = (await readCounts()).map((count, at) => count - before[at]);
	expect([code, written > 256, (read + written * 5) / 1e6 <= 0.004]).toEqual(["maxUsd", true, true]);
});

test("its refusal of a long prompt is known for one, and its Responses events fail once and in brief", async () => {
	const chat = await openModel("openai:tiny", env);
	expect((await finish({ model: chat, prices, settings, prompt: "word ".repeat(20_000) })).code).toBe("context_window");
	const { error, of } = await finish({ model: await openModel("responses:tiny", env), prices, settings });
	expect([of("request.started").length, (error ?? "").length < 700]).toEqual([1, true]);
});
