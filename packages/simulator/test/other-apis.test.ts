import { expect, test } from "vitest";
import { start } from "./setup.js";

const RESPONSES = "/v1/responses";
const CHAT = "/v1/chat/completions";
const GEMINI = "/v1beta/models/gemini-3-pro:generateContent";
const GEMINI_CHAT = "/v1beta/openai/chat/completions";

const ANSWER = { thinking: "word".repeat(10), toolCalls: [{ name: "Read", input: { paths: ["a".repeat(60)] } }] };
const hi = { role: "user", content: "Hi" };
const read = { name: "Read", parameters: { type: "object" } };
const chat = { model: "qwen3", messages: [hi] };
const responses = { model: "gpt-6-sol", input: [hi], store: false };
const gemini = { contents: [{ parts: [{ text: "Hi" }] }] };

async function open(options) {
	const { sim } = await start({ policy: () => ANSWER, ...options });
	const send = (path, body, init) => fetch(sim.url + path, { method: "POST", body: JSON.stringify(body), ...init });
	return { sim, send, post: async (...args) => (await send(...args)).json() };
}

test.each([
	{ path: RESPONSES, body: { ...responses, max_output_tokens: 15 }, says: "max_output_tokens" },
	{ path: RESPONSES, body: { ...responses, temperature: 0 }, says: "temperature" },
	{ path: RESPONSES, body: { ...responses, input: [hi, { type: "reasoning", id: "rs_1" }] }, says: "not persisted" },
	{ path: RESPONSES, body: { ...responses, input: [{ type: "reasoning", encrypted_content: "x" }] }, says: "verified" },
	{ path: RESPONSES, body: { ...responses, input: [{ type: "function_call_output", call_id: "a" }] }, says: "no open" },
	{
		path: RESPONSES,
		body: { ...responses, tools: [{ type: "function", name: "a", parameters: { oneOf: [] } }] },
		says: "oneOf",
	},
	{ path: CHAT, body: { ...chat, model: "gpt-5.6", tools: [{ function: read }] }, says: "/v1/responses" },
	{ path: CHAT, body: { ...chat, model: "gpt-5", max_tokens: 9 }, says: "max_completion_tokens" },
	{ path: GEMINI, body: { ...gemini, tools: [{ functionDeclarations: [{ name: "1" }] }] }, says: "function name" },
	{
		path: GEMINI,
		body: {
			...gemini,
			tools: [{ functionDeclarations: [{ name: "a", parameters: { additionalProperties: false } }] }],
		},
		says: "Unknown name",
	},
])("$path refuses with $says", async ({ path, body, says }) => {
	expect((await (await open()).post(path, body)).error.message).toContain(says);
});

test("Gemini takes a call back only with its thought signature", async () => {
	const { post } = await open();
	const { content } = (await post(GEMINI, gemini)).candidates[0];
	const contents = [...gemini.contents, content, { parts: [{ functionResponse: { name: "Read", response: {} } }] }];
	expect((await post(GEMINI, { contents })).usageMetadata.thoughtsTokenCount).toBe(10);
	delete content.parts[0].thoughtSignature;
	expect((await post(GEMINI, { contents })).error.message).toContain("missing a thought_signature");
});

test("so does its compatible endpoint, whose error is an array", async () => {
	const { post } = await open();
	const body = { model: "gemini-3-pro", messages: [hi] };
	const { message } = (await post(GEMINI_CHAT, body)).choices[0];
	body.messages.push(message, { role: "tool", tool_call_id: message.tool_calls[0].id, content: "ok" });
	expect((await post(GEMINI_CHAT, body)).choices).toHaveLength(1);
	delete message.tool_calls[0].extra_content;
	expect(await post(GEMINI_CHAT, body)).toMatchObject([{ error: { status: "INVALID_ARGUMENT" } }]);
});

test.each([
	{ model: "gpt-6-sol", first: { cache_write_5m_tokens: 2001, input_tokens: 0 } },
	{ model: "gpt-5", first: { cache_write_5m_tokens: 0, input_tokens: 2001 } },
])("$model caches unasked, and its first request is billed $first", async ({ model, first }) => {
	const { sim, post } = await open();
	const ask = (input) => post(RESPONSES, { model, instructions: "word".repeat(2000), input });
	await ask("A");
	expect((await ask("B")).usage).toMatchObject({ input_tokens: 2001, input_tokens_details: { cached_tokens: 2000 } });
	expect(sim.ledger()[0].usage).toMatchObject(first);
});

test("Codex's namespaces, free-text tools and children are understood", async () => {
	const toolCalls = [
		{ name: "exec", input: "text(1)" },
		{ name: "spawn_agent", input: {} },
	];
	const { sim, post } = await open({ policy: () => ({ toolCalls }) });
	const tools = [
		{ type: "custom", name: "exec" },
		{ type: "namespace", name: "team", tools: [{ type: "function", name: "spawn_agent" }] },
	];
	const headers = { "thread-id": "child", "x-codex-parent-thread-id": "root" };
	const { output } = await post(
		RESPONSES,
		{ ...responses, input: [{ type: "additional_tools", tools }, hi] },
		{ headers },
	);
	expect(output).toMatchObject([
		{ type: "custom_tool_call", input: "text(1)" },
		{ namespace: "team", arguments: "{}" },
	]);
	expect(sim.ledger()[0].agent_id).toBe("child");
});

test.each([
	{ quirk: "reasoning-outside-completion", want: { usage: { completion_tokens: 19, total_tokens: 30 } } },
	{ quirk: "zero-usage", want: { usage: { total_tokens: 0 } } },
	{ quirk: "finish-error", want: { choices: [{ finish_reason: "error" }] } },
	{ quirk: "finish-abort", want: { choices: [{ finish_reason: "abort" }] } },
	{
		quirk: "refuses-reasoning-content",
		earlier: { reasoning_content: "Hm" },
		want: { error: { type: "invalid_request_error" } },
	},
	{ quirk: "cuts-prompt", earlier: { content: "word".repeat(9000) }, want: { usage: { prompt_tokens: 3501 } } },
])("the quirk $quirk shows only when it is on", async ({ quirk, earlier, want }) => {
	const body = { ...chat, messages: earlier ? [{ role: "assistant", ...earlier }, hi] : [hi] };
	expect(await (await open({ quirks: [quirk] })).post(CHAT, body)).toMatchObject(want);
	expect(await (await open()).post(CHAT, body)).not.toMatchObject(want);
});

test.each([
	{ quirk: "stays-open", last: "[DONE]", status: "completed" },
	{ quirk: "only-pings", last: ": ping", status: "aborted" },
])("under $quirk a stream does not end", async ({ quirk, last, status }) => {
	const { sim, send } = await open({ policy: () => ({ ...ANSWER, quirks: [quirk] }) });
	const reader = (await send(CHAT, { ...chat, stream: true })).body.pipeThrough(new TextDecoderStream()).getReader();
	while (!(await reader.read()).value.includes(last));
	const next = await Promise.race([reader.read(), new Promise((resolve) => setTimeout(resolve, 80, { done: false }))]);
	expect(next.done).toBe(false);
	await reader.cancel();
	await sim.idle();
	expect(sim.ledger()).toMatchObject([{ status }]);
});

test.each([
	{ path: RESPONSES, body: responses, piece: "response.function_call_arguments.delta\n" },
	{ path: CHAT, body: chat, piece: '"function":{"arguments"' },
	{ path: "/v1/messages", body: { ...chat, max_tokens: 99 }, piece: "input_json_delta" },
])("$path streams a call's input in pieces", async ({ path, body, piece }) => {
	const stream = await (await (await open()).send(path, { ...body, stream: true })).text();
	expect(stream.split(piece).length - 1).toBe(4);
});
