import { promptTokens } from "@fanmeter/events";
import OpenAI from "openai";
import { afterAll, beforeAll, expect, test } from "vitest";
import { clientOf } from "./client.js";
import { ledgerCost, type Model, NESTED_LIST, startModel } from "./harness.js";
import { startServer, type TestServer } from "./server.js";

let model: Model;
let server: TestServer;
let openai: OpenAI;
const ask = (content, more) => ({ model: "any", messages: [{ role: "user", content }], ...more });
const TOOL = { type: "function", function: { name: "search_web" } };
const script = {
	"cut me": { text: "This reply will not arrive whole. ".repeat(20), cut: true },
	"talk first": { text: "One moment.", toolCalls: [{ name: "delegate_task", input: { goal: "look" } }] },
};
const onlyOnce = { "cut me once": [script["cut me"]] };
beforeAll(async () => {
	const scripted = ({ text }) => onlyOnce[text]?.shift() ?? script[text];
	model = await startModel({ policy: ({ messages }) => scripted(messages.at(-1)) });
	server = await startServer({ env: model.env, config: { instructions: "Be brief." } });
	openai = new OpenAI({ baseURL: `${server.url}/v1`, apiKey: server.token });
});
afterAll(() => model.close());

test("the list of models says that this one is simulated", async () => {
	expect((await openai.models.list()).data).toMatchObject([{ id: "fanmeter-simulated", object: "model" }]);
	expect(await openai.models.retrieve("any")).toMatchObject({ id: "fanmeter-simulated" });
});

test.each([
	{ how: "whole", complete: () => openai.chat.completions.create(ask(NESTED_LIST)) },
	{
		how: "streamed",
		complete: () =>
			openai.chat.completions
				.stream(ask(NESTED_LIST, { stream_options: { include_usage: true } }))
				.finalChatCompletion(),
	},
])("a $how completion is the root's reply, with the usage of the whole tree", async ({ complete }) => {
	const earlier = model.ledger().length;
	const { choices, usage, run_id } = await complete();
	const billed = model.ledger().slice(earlier);
	expect(billed).toHaveLength(8);
	const { reply } = await clientOf(server).run(run_id);
	expect(choices).toMatchObject([{ finish_reason: "stop", message: { role: "assistant", content: reply } }]);
	const prompt_tokens = billed.reduce((sum, entry) => sum + promptTokens(entry.usage), 0);
	const completion_tokens = billed.reduce((sum, entry) => sum + entry.usage.output_tokens, 0);
	const total_tokens = prompt_tokens + completion_tokens;
	expect(usage).toMatchObject({
		prompt_tokens,
		completion_tokens,
		total_tokens,
		cost_usd: expect.closeTo(ledgerCost(billed), 9),
		exact: true,
	});
});

test.each(["max_completion_tokens", "max_tokens"])("%s caps what is written and billed", async (name) => {
	const { choices, usage, run_id } = await openai.chat.completions.create(ask("[words 3000]", { [name]: 5 }));
	expect([choices[0].finish_reason, usage.completion_tokens]).toEqual(["length", 5]);
	expect(model.ledger().at(-1).usage.output_tokens).toBe(5);
	expect((await clientOf(server).run(run_id)).outcome.limit).toBe("max_completion_tokens");
});

test("a cap too small for a delegation ends as a cut reply, after one call", async () => {
	const { choices, usage } = await openai.chat.completions.create(ask(NESTED_LIST, { max_completion_tokens: 5 }));
	expect([choices[0].finish_reason, usage.completion_tokens]).toEqual(["length", 5]);
});

test("system messages, history and text parts reach the model", async () => {
	const messages = [
		{ role: "system", content: "Speak French." },
		{ role: "user", content: "one" },
		{ role: "assistant", content: "un" },
		// As the client's own stream helper keeps an empty reply.
		{ role: "assistant", content: null },
		{ role: "user", content: [{ type: "text", text: "two" }] },
	];
	await openai.chat.completions.create({ model: "any", messages, temperature: 0.2 });
	const request = model.requests.at(-1);
	expect(request.system).toContain("Be brief.\n\nSpeak French.");
	expect(request.messages.map(({ text }) => text)).toEqual(["one", "un", "two"]);
});

test.each([undefined, "auto", "none"])(
	"a client's own tools are passed over with tool_choice %s",
	async (tool_choice) => {
		const { choices } = await openai.chat.completions.create(ask("hi", { tools: [TOOL], tool_choice }));
		expect(choices[0].finish_reason).toBe("stop");
		expect(model.requests.at(-1).tools.map(({ name }) => name)).toEqual(["delegate_task"]);
	},
);

test("what the root says before it delegates is streamed as a paragraph of its own", async () => {
	expect(await openai.chat.completions.stream(ask("talk first")).finalContent()).toMatch(/^One moment\.\n\n\*\*1 of 1/);
});

test("a failed run is an error that the client does not retry, streamed or not", async () => {
	const earlier = model.requests.length;
	await expect(openai.chat.completions.create(ask("[fail]"))).rejects.toMatchObject({
		status: 502,
		code: "run_failed",
	});
	await expect(openai.chat.completions.stream(ask("[fail]")).done()).rejects.toThrow("asked to fail");
	expect(model.requests.length - earlier).toBe(2);
});

test("a reply that breaks off is an error, rather than its text twice", async () => {
	await expect(openai.chat.completions.stream(ask("cut me")).done()).rejects.toThrow("broke off");
});

test("usage says that it is a lower bound when a call broke off and was made again", async () => {
	expect((await openai.chat.completions.create(ask("cut me once"))).usage.exact).toBe(false);
});

test.each([true, false])("hanging up stops the run, with stream: %s", async (stream) => {
	const hangUp = new AbortController();
	openai.chat.completions.create(ask(`[hold ${stream}]`, { stream }), { signal: hangUp.signal }).catch(() => {});
	await model.holding(`${stream}`);
	hangUp.abort();
	const client = clientOf(server);
	const { conversations } = await client.json("GET", "/api/conversations");
	const { turns } = await client.conversation(conversations.find(({ title }) => title === `[hold ${stream}]`).id);
	expect(await client.finished(turns[0].id)).toMatchObject({ status: "cancelled" });
});

test.each([
	{ param: "tool_choice", request: ask("hi", { tools: [TOOL], tool_choice: "required" }) },
	{ param: "tool_choice", request: ask("hi", { tools: [TOOL], tool_choice: TOOL }) },
	{ param: "function_call", request: ask("hi", { functions: [TOOL.function], function_call: TOOL.function }) },
	{ param: "n", request: ask("hi", { n: 2 }) },
	{ param: "response_format.type", request: ask("hi", { response_format: { type: "json_object" } }) },
	{ param: "messages.0.content", request: ask([{ type: "image_url", image_url: { url: "data:," } }]) },
	{ param: "messages", request: { model: "any", messages: [{ role: "assistant", content: "hi" }] } },
])("what cannot be honoured in $param gets 400 naming it", async ({ param, request }) => {
	await expect(openai.chat.completions.create(request)).rejects.toMatchObject({ status: 400, param });
});
