import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createAnthropic } from "@ai-sdk/anthropic";
import { createOpenAI } from "@ai-sdk/openai";
import { addUsage, foldEvents, groupBy, NO_USAGE, runEventSchema } from "@fanmeter/events";
import { startSimulator } from "@fanmeter/simulator";
import { generateObject, generateText, isStepCount, registerTelemetry, streamText, ToolLoopAgent, tool } from "ai";
import { afterEach, expect, onTestFinished, test } from "vitest";
import * as z from "zod";
import { createRecorder } from "../../../src/recorder.js";

const MODELS = {
	anthropic: (url) => createAnthropic({ baseURL: `${url}/v1`, apiKey: "none" })("claude-sonnet-4-6"),
	responses: (url) => createOpenAI({ baseURL: `${url}/v1`, apiKey: "none" }).responses("gpt-5.4"),
	chat: (url) => createOpenAI({ baseURL: `${url}/v1`, apiKey: "none" }).chat("gpt-5.4"),
};

const instructions = {
	role: "system",
	content: "Be thorough. ".repeat(900),
	providerOptions: { anthropic: { cacheControl: { type: "ephemeral", ttl: "1h" } } },
};

function policy({ prompt, toolResults }) {
	if (toolResults.length > 0) return { text: `Done with ${prompt}` };
	if (prompt !== "Survey") return { toolCalls: [{ name: "read", input: { path: `${prompt}.md` } }] };
	return { toolCalls: ["north", "south"].map((task) => ({ name: "research", input: { task } })) };
}

afterEach(() => {
	globalThis.AI_SDK_TELEMETRY_INTEGRATIONS = [];
});

async function setUp({ api = "anthropic", recording = {}, ...simulation } = {}) {
	const folder = mkdtempSync(join(tmpdir(), "recorder-"));
	const sim = await startSimulator({ policy, speed: Infinity, ...simulation });
	onTestFinished(() => sim.close().then(() => rmSync(folder, { recursive: true })));
	const file = join(folder, "new", "runs.jsonl");
	const recorder = createRecorder(file, { simulated: true, ...recording });
	registerTelemetry(recorder);
	const readTrees = () => {
		const lines = readFileSync(file, "utf8").trim().split("\n");
		const events = lines.map((line) => runEventSchema.parse(JSON.parse(line)));
		return [...groupBy(events, ({ run_id }) => run_id).values()].map((run) => foldEvents(run));
	};
	return { sim, file, recorder, readTrees, model: MODELS[api](sim.url) };
}

function survey(model, research = {}) {
	const read = tool({ inputSchema: z.object({ path: z.string() }), execute: ({ path }) => `All of ${path}` });
	const researcher = new ToolLoopAgent({ model, instructions, tools: { read } });
	const execute = async ({ task }) => (await researcher.generate({ prompt: task })).text;
	const tools = {
		research: tool({ inputSchema: z.object({ task: z.string() }), execute, ...research.using?.(researcher) }),
	};
	return { model, instructions, tools, prompt: "Survey", stopWhen: isStepCount(5) };
}

const sumUsage = (trees) =>
	trees.flatMap(({ requests }) => requests.flatMap(({ record }) => record?.usage ?? [])).reduce(addUsage, NO_USAGE);

test.each([
	{ api: "anthropic", call: "generateText" },
	{ api: "anthropic", call: "streamText" },
	{ api: "responses", call: "streamText" },
	{ api: "chat", call: "generateText" },
])("$call over $api gives the ledger's usage, with subagents under their calls", async ({ api, call }) => {
	const { sim, model, readTrees } = await setUp({ api });
	await (call === "streamText" ? streamText(survey(model)).text : generateText(survey(model)));
	await expect.poll(() => readTrees()[0].status).toBe("completed");

	const [tree, ...others] = readTrees();
	expect(others).toEqual([]);
	expect(tree.requests).toHaveLength(6);
	expect(sumUsage([tree])).toEqual(sim.totals().usage);
	expect(sim.totals().usage.cache_read_tokens).toBeGreaterThan(0);
	expect(tree).toMatchObject({ source: "ai-sdk", simulated: true, prompt: "Survey", reply: "Done with Survey" });
	const [root, ...children] = tree.agents;
	expect(children.map(({ goal }) => goal).sort()).toEqual(["north", "south"]);
	for (const child of children) {
		expect(child).toMatchObject({ parent_id: root.id, agent_type: "research", status: "completed" });
		const spawn = tree.tool_calls.find(({ id }) => id === child.tool_call_id);
		expect(spawn).toMatchObject({ input: { task: child.goal }, output: `Done with ${child.goal}` });
		expect(tree.tool_calls.find(({ agent_id }) => agent_id === child.id).output).toBe(`All of ${child.goal}.md`);
	}
});

test("a streaming subagent's result is what its parent's model was sent", async () => {
	const { model, readTrees } = await setUp();
	const using = (researcher) => ({
		async *execute({ task }) {
			yield { progress: "started" };
			const { text } = await researcher.stream({ prompt: task });
			yield { progress: "x".repeat(5000), text: await text };
		},
		toModelOutput: ({ output }) => ({ type: "text", value: output.text }),
	});
	await generateText(survey(model, { using }));
	await expect.poll(() => readTrees()[0].status).toBe("completed");

	const [{ agents, tool_calls }] = readTrees();
	expect(agents.map(({ depth }) => depth)).toEqual([0, 1, 1]);
	const results = tool_calls.filter(({ name }) => name === "research").map(({ output }) => output);
	expect(results).toEqual(["Done with north", "Done with south"]);
});

test("calls made side by side are separate runs, each in its own session", async () => {
	const { sim, model, recorder, readTrees } = await setUp();
	await Promise.all(["ann", "bob"].map((id) => recorder.inSession(id, () => generateText(survey(model)))));

	expect(readTrees().map(({ session_id, agents }) => [session_id, agents.length])).toEqual([
		["ann", 3],
		["bob", 3],
	]);
	expect(sumUsage(readTrees())).toEqual(sim.totals().usage);
});

test("generateObject is recorded", async () => {
	const { sim, model, readTrees } = await setUp({ api: "chat", policy: () => ({ text: '{"ok":true}' }) });
	await generateObject({ model, prompt: "Well?", schema: z.object({ ok: z.boolean() }) });

	expect(readTrees()).toMatchObject([{ status: "completed", prompt: "Well?", reply: '{"ok":true}' }]);
	expect(sumUsage(readTrees())).toEqual(sim.totals().usage);
});

test.each([
	{ rule: "a refused request is free", reply: { error: { status: 400 } }, status: "failed", incomplete: undefined },
	{ rule: "a cut reply leaves a lower bound", reply: { text: "Half", cut: true }, status: "failed", incomplete: true },
	{
		rule: "usage of zeros is unknown",
		reply: { text: "Hi", quirks: ["zero-usage"] },
		status: "completed",
		incomplete: true,
	},
])("$rule", async ({ reply, status, incomplete }) => {
	const { model, readTrees } = await setUp({ api: "chat", policy: () => reply });
	await streamText({ model, prompt: "Hello", maxRetries: 0, onError() {} }).consumeStream();
	await expect.poll(() => readTrees()[0].status).toBe(status);

	expect(readTrees()[0].agents[0].incomplete).toBe(incomplete);
});

test("stopping a call cancels it and its subagents", async () => {
	const stop = new AbortController();
	const stopping = (request) => {
		if (request.prompt !== "Survey") stop.abort();
		return policy(request);
	};
	const { model, readTrees } = await setUp({ policy: stopping });
	const using = (researcher) => ({
		execute: async ({ task }, { abortSignal }) => (await researcher.generate({ prompt: task, abortSignal })).text,
	});
	await expect(generateText({ ...survey(model, { using }), abortSignal: stop.signal })).rejects.toThrow();

	expect(readTrees()[0].agents.map(({ status }) => status)).toEqual(["cancelled", "cancelled", "cancelled"]);
});

test("describeCall says what an application's tools do", async () => {
	const describeCall = (name, { path }) => (name === "read" ? { kind: "read", paths: [path] } : undefined);
	const { model, readTrees } = await setUp({ recording: { describeCall } });
	await generateText(survey(model));

	const reads = readTrees()[0].tool_calls.filter(({ kind }) => kind === "read");
	expect(reads.flatMap(({ paths }) => paths).sort()).toEqual(["north.md", "south.md"]);
});

test("the file is its owner's alone, and a failure to write it does not stop the application", async () => {
	const errors = [];
	const { model, file } = await setUp({ recording: { onError: (error) => errors.push(error.code) } });
	expect(statSync(file).mode & 0o777).toBe(0o600);
	rmSync(file);
	mkdirSync(file);

	expect((await generateText(survey(model))).text).toBe("Done with Survey");
	expect(errors).toContain("EISDIR");
});

test("an application that registers it compiles under strict TypeScript", { timeout: 60_000 }, () => {
	const flags = "--ignoreConfig --noEmit --strict --skipLibCheck --module nodenext --types node".split(" ");
	const { status, stdout } = spawnSync("npx", ["tsc", ...flags, join(import.meta.dirname, "application.ts")]);

	expect({ status, stdout: String(stdout) }).toEqual({ status: 0, stdout: "" });
});
