import { describe, expect, test } from "vitest";
import { SIMULATED_ID_PREFIX, startSimulator } from "../src/index.js";
import { HELLO, MODEL, start } from "./setup.js";

const modes = [
	{ mode: "whole", send: (client, body) => client.messages.create(body) },
	{ mode: "streamed", send: (client, body) => client.messages.stream(body).finalMessage() },
];

describe.each(modes)("a $mode message", ({ send }) => {
	test("brings thinking, text and tool calls to the official client, billed as the ledger says", async () => {
		const text = "Ünïcode 🙂 and\nlines. ".repeat(9);
		const input = { path: "a b", nested: [1, { deep: true }] };
		const { sim, client } = await start({
			policy: () => ({ thinking: "Hm.", text, toolCalls: [{ name: "Read", input }] }),
		});
		const message = await send(client, HELLO);
		expect(message.content).toMatchObject([{ thinking: "Hm." }, { text }, { type: "tool_use", name: "Read", input }]);
		expect(message.stop_reason).toBe("tool_use");
		expect(message.id.startsWith(SIMULATED_ID_PREFIX)).toBe(true);
		const usage = { input_tokens: 1, output_tokens: 1 + 59 + 11 };
		expect(message.usage).toMatchObject(usage);
		expect(sim.ledger()).toMatchObject([{ id: message.id, status: "completed", http_status: 200, usage }]);
	});

	test.each([
		{ place: "text", max_tokens: 3, content: [{ text: "0123456789ab" }] },
		{ place: "a tool call", max_tokens: 6, content: [{ text: "0123456789abcdef" }, { type: "tool_use", input: {} }] },
	])("stops at max_tokens within $place", async ({ max_tokens, content }) => {
		const policy = () => ({
			text: "0123456789abcdef",
			toolCalls: [{ name: "Read", input: { file_path: "x".repeat(99) } }],
		});
		const { client } = await start({ policy });
		const message = await send(client, { ...HELLO, max_tokens });
		expect(message).toMatchObject({ content, stop_reason: "max_tokens", usage: { output_tokens: max_tokens } });
	});

	test("fails under cut-stream, and is billed as far as it got", async () => {
		const { sim, client } = await start({ faults: ["cut-stream"], policy: () => ({ text: "word".repeat(120) }) });
		await expect(send(client, HELLO)).rejects.toThrow();
		expect(sim.ledger()).toMatchObject([{ status: "cut", usage: { input_tokens: 1, output_tokens: 60 } }]);
		await expect(send(client, HELLO)).resolves.toMatchObject({ stop_reason: "end_turn" });
	});
});

const call = { role: "assistant", content: [{ type: "tool_use", id: "t1", name: "Read", input: { file: "a" } }] };
const result = { role: "user", content: [{ type: "tool_result", tool_use_id: "t1", content: "text of a" }] };
const tools = [{ name: "Read", input_schema: { type: "object" } }];

test("the policy sees the conversation, the headers and the faults", async () => {
	const seen = [];
	const policy = (request) => {
		seen.push(request);
		return {};
	};
	const { sim, client } = await start({ policy, faults: ["lost-marker"] });
	const body = { ...HELLO, system: "Be brief.", tools, messages: [...HELLO.messages, call, result] };
	await client.messages.create(body, { headers: { "X-Claude-Code-Agent-Id": "a1" } });
	expect(seen).toMatchObject([
		{
			system: "Be brief.",
			prompt: "Hi",
			tools: [{ name: "Read" }],
			toolResults: [{ name: "Read", input: { file: "a" }, text: "text of a", isError: false }],
			headers: { "x-claude-code-agent-id": "a1" },
			faults: new Set(["lost-marker"]),
		},
	]);
	expect(sim.ledger()[0].agent_id).toBe("a1");
});

test("count_tokens gives what a message is billed, and is free", async () => {
	const { sim, client } = await start();
	const prompt = { model: MODEL, system: "Be brief.", tools, messages: [...HELLO.messages, call, result] };
	const { input_tokens } = await client.messages.countTokens(prompt);
	expect(sim.ledger()).toEqual([]);
	expect((await client.messages.create({ ...prompt, max_tokens: 9 })).usage.input_tokens).toBe(input_tokens);
});

const marked = { type: "text", text: "x", cache_control: { type: "ephemeral" } };

test.each([
	{ change: { max_tokens: 0 }, message: "max_tokens" },
	{ change: { messages: [...HELLO.messages, call, ...HELLO.messages] }, message: "no tool_result follows tool_use t1" },
	{ change: { messages: [result] }, message: "answers no open tool_use" },
	{ change: { messages: [{ role: "user", content: "" }] }, message: "non-empty" },
	{ change: { system: Array(5).fill(marked) }, message: "At most 4" },
])("answers 400 with: $message", async ({ change, message }) => {
	const { client } = await start();
	await expect(client.messages.create({ ...HELLO, ...change })).rejects.toMatchObject({
		status: 400,
		message: expect.stringContaining(message),
	});
});

test("answers broken JSON with 400, an oversized body with 413 and other paths with 404", async () => {
	const { sim } = await start();
	const post = async (path, body) => (await fetch(sim.url + path, { method: "POST", body })).status;
	expect(await post("/v1/messages", "{")).toBe(400);
	expect(await post("/v1/messages", " ".repeat(34e6))).toBe(413);
	expect(await post("/v1/other", "{}")).toBe(404);
});

test("overloaded refuses one request in faultEvery, for free", async () => {
	const { sim, client } = await start({ faults: ["overloaded"], faultEvery: 2 });
	for (let i = 0; i < 4; i++) await client.messages.create(HELLO).catch(() => {});
	expect(sim.ledger().map((entry) => entry.http_status)).toEqual([529, 200, 529, 200]);
	expect(sim.totals().usage.input_tokens).toBe(2);
});

test("a policy can script an error, and one that throws is reported", async () => {
	const replies = [{ error: { status: 429, retryAfterSeconds: 7 } }];
	const { client } = await start({ policy: () => replies.pop() ?? Promise.reject(new Error("a bug")) });
	const limited = await client.messages.create(HELLO).catch((error) => error);
	expect([limited.error.error.type, limited.headers.get("retry-after")]).toEqual(["rate_limit_error", "7"]);
	await expect(client.messages.create(HELLO)).rejects.toThrow("policy failed: Error: a bug");
});

test("a bad option is refused by name", async () => {
	await expect(startSimulator({ policy: () => ({}), speed: 0 })).rejects.toThrow("speed");
});
