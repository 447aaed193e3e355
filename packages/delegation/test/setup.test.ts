import { expect, test } from "vitest";
import * as z from "zod";
import { DEFAULT_LIMITS, SetupError } from "../src/index.js";
import { scriptedModel } from "./support/model.js";
import { finish, start, tool } from "./support/run.js";

const model = scriptedModel(() => "hello");

test("every limit has a finite default, and dollars stand in for tokens", () => {
	expect(Object.values(DEFAULT_LIMITS).every(Number.isFinite)).toBe(true);
	expect(Object.keys(DEFAULT_LIMITS)).toEqual(
		expect.arrayContaining(["maxDepth", "maxAgents", "maxConcurrentCalls", "maxTurns", "maxSeconds", "maxUsd"]),
	);
});

test.each([
	{ options: { limits: { maxUsd: Number.NaN } }, want: "limits.maxUsd" },
	{ options: { limits: { maxUsd: Infinity } }, want: "limits.maxUsd" },
	{ options: { limits: { maxDepth: -1 } }, want: "limits.maxDepth" },
	{ options: { limits: { maxConcurrentCalls: 0 } }, want: "limits.maxConcurrentCalls" },
	{ options: { limits: { maxAgents: 1.5 } }, want: "limits.maxAgents" },
	{ options: { limits: { maxSeconds: 1e9 } }, want: "limits.maxSeconds" },
	{ options: { limits: { maxUSD: 1 } }, want: "maxUSD" },
	{ options: { maxUsd: 1 }, want: "maxUsd" },
	{ options: { model: "claude-sonnet-4-6" }, want: "model: expected an AI SDK language model" },
	{ options: { model: { ...model, modelId: undefined } }, want: "model: expected a modelId" },
	{ options: { model: undefined }, want: "model: expected an AI SDK language model" },
	{ options: { model: { ...model, specificationVersion: "v2" } }, want: "specificationVersion" },
	{ options: { prompt: " " }, want: "prompt" },
	{ options: { prices: { scripted: { input: -1, output: 1 } } }, want: "prices.scripted.input" },
	{ options: { tools: { delegate_task: tool(() => "") } }, want: "tools.delegate_task" },
	{ options: { tools: { "a b": tool(() => "") } }, want: "tools.a b" },
	{ options: { tools: { a: tool(() => "", { inputSchema: z.string() }) } }, want: "tools.a.inputSchema" },
	{
		options: { tools: { a: tool(() => "") }, toolApproval: { b: "denied" } },
		want: 'toolApproval: there is no tool "b"',
	},
	{ options: { tools: { a: tool(() => "") }, toolApproval: { a: true } }, want: "toolApproval" },
	{ options: { tools: { a: tool(() => "", { execute: undefined }) } }, want: "tools.a.execute" },
	{ options: { limit: { maxUsd: 1 } }, want: '"limit"' },
	{ options: { abortSignal: AbortSignal.abort() }, want: '"abortSignal"' },
	{ options: { agentTypes: { a: { tools: ["grep"] } } }, want: 'agentTypes.a.tools: there is no tool "grep"' },
	{ options: { prices: {} }, want: /"scripted" has no known price.*prices.*maxTokens/ },
	{ options: { agentTypes: { a: { model: scriptedModel(() => "", "other") } } }, want: '"other" has no known price' },
])("a bad option throws at the call, naming $want", ({ options, want }) => {
	expect(() => start({ model, ...options })).toThrow(want);
	expect(() => start({ model, ...options })).toThrow(SetupError);
});

test("a version 4 model is taken too", async () => {
	expect((await finish({ model: { ...model, specificationVersion: "v4" } })).reply).toBe("hello");
});

test("a conversation continues from earlier messages, less any that are empty", async () => {
	const history = [
		{ role: "user", text: "hi" },
		{ role: "assistant", text: "hello" },
		{ role: "user", text: "and?" },
		{ role: "assistant", text: "" },
	];
	const { events } = await finish({ model, history, runId: "r", sessionId: "s", simulated: true });
	expect(model.calls.at(-1).options.prompt.map(({ role, content }) => `${role}: ${content[0].text}`)).toEqual([
		"user: hi",
		"assistant: hello",
		"user: and?",
		"user: go",
	]);
	expect(events[0]).toMatchObject({ history, run_id: "r", session_id: "s", simulated: true });
});

test("events wait for a late reader, unless the run is not iterable", async () => {
	const run = start({ model });
	await run.result;
	const types = [];
	for await (const { type } of run) types.push(type);
	expect(types.join(" ")).toBe(
		"run.started agent.spawned request.started text.delta request.finished agent.finished run.finished",
	);
	expect(() => start({ model, iterable: false })[Symbol.asyncIterator]()).toThrow("iterable: false");
});

test("leaving the loop early does not stop the run", async () => {
	const run = start({ model });
	for await (const _ of run) break;
	expect(await run.result).toMatchObject({ status: "completed", reply: "hello" });
});
