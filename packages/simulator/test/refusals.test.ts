import { expect, test } from "vitest";
import { HELLO, start } from "./setup.js";

const NEW = "claude-sonnet-5-6";
const user = (content) => ({ role: "user", content });
const use = (id) => ({ role: "assistant", content: [{ type: "tool_use", id, name: "Read", input: {} }] });
const result = (id) => ({ type: "tool_result", tool_use_id: id, content: "ok" });
const tool = (name, schema) => ({ name, input_schema: { type: "object", ...schema } });
const cached = (ttl) => ({ type: "text", text: "x", cache_control: { type: "ephemeral", ttl } });
const text = { type: "text", text: "Note" };

test.each([
	{
		says: "forced tool choice",
		good: { tool_choice: { type: "any" } },
		bad: { model: NEW, tool_choice: { type: "any" } },
	},
	{
		says: "temperature",
		good: { model: "claude-sonnet-4-6", temperature: 0 },
		bad: { model: "claude-sonnet-5", temperature: 0 },
	},
	...["anyOf", "oneOf", "allOf"].map((word) => ({
		says: `${word} at the top`,
		good: { tools: [tool("a", { properties: { b: { [word]: [] } } })] },
		bad: { tools: [tool("a", { [word]: [] })] },
	})),
	{
		says: "64001 > 64000",
		good: { max_tokens: 64_001 },
		bad: { model: "claude-haiku-4-5-20251001", max_tokens: 64_001 },
	},
	{
		says: "too long",
		good: { system: "word".repeat(200_001) },
		bad: { model: "claude-haiku-4-5", system: "word".repeat(200_001) },
	},
	{ says: "non-whitespace", good: { messages: [user(" a")] }, bad: { messages: [user(" \n")] } },
	{ says: "tools.0.name", good: { tools: [tool("a-b")] }, bad: { tools: [tool("a.b")] } },
	{ says: "must be unique", good: { tools: [tool("a"), tool("b")] }, bad: { tools: [tool("a"), tool("a")] } },
	{
		says: "tool_use.id",
		good: { messages: [user("Hi"), use("a_1"), user([result("a_1")])] },
		bad: { messages: [user("Hi"), use("a:1"), user([result("a:1")])] },
	},
	{
		says: "text may only come after",
		good: { messages: [user("Hi"), use("a"), user([result("a"), text])] },
		bad: { messages: [user("Hi"), use("a"), user([text, result("a")])] },
	},
	{
		says: "text may only come after",
		good: { messages: [user("Hi"), use("a"), user([result("a")]), user([text])] },
		bad: { messages: [user("Hi"), use("a"), user([text]), user([result("a")])] },
	},
	{ says: "ttl='1h'", good: { system: [cached("1h"), cached("5m")] }, bad: { system: [cached("5m"), cached("1h")] } },
])("refuses with $says, and takes its nearest valid request", async ({ says, good, bad }) => {
	const { client } = await start();
	const send = (change) => client.messages.stream({ ...HELLO, ...change }).finalMessage();
	await expect(send(good)).resolves.toMatchObject({ stop_reason: "end_turn" });
	await expect(send(bad)).rejects.toMatchObject({ status: 400, message: expect.stringContaining(says) });
});

test("an unknown model, a wrong key and a small window are refused on request", async () => {
	const refusal = async (options) => (await start(options)).client.messages.create(HELLO).catch(({ status }) => status);
	expect(await refusal({ models: [NEW] })).toBe(404);
	expect(await refusal({ apiKey: "other" })).toBe(401);
	expect(await refusal({ limits: { outputTokens: 999 } })).toBe(400);
});

/** Three replies, each with a thinking block, and a function that sends them to another simulator. */
async function think(model) {
	const policy = ({ messages }) => ({ thinking: `Thought ${messages.length}`, text: "Yes" });
	const { client } = await start({ policy });
	const body = { ...HELLO, model, system: "Be brief.", tools: [tool("a")], messages: [user("One")] };
	for (const next of ["Two", "Three", "Four"]) {
		const { content } = await client.messages.stream(body).finalMessage();
		body.messages.push({ role: "assistant", content }, user(next));
	}
	const other = await start({ policy });
	return {
		body,
		send: () =>
			other.client.messages.create(body).then(
				() => "taken",
				({ message }) => message,
			),
	};
}

const BOUND = "bound to a different conversation";

test.each([
	{ edit: "none", change() {}, want: "taken" },
	{
		edit: "a moved breakpoint",
		change: (body) => (body.tools[0].cache_control = { type: "ephemeral" }),
		want: "taken",
	},
	{ edit: "the oldest thinking dropped", change: (body) => body.messages[1].content.shift(), want: "taken" },
	{ edit: "thinking dropped in the middle", change: (body) => body.messages[3].content.shift(), want: BOUND },
	{ edit: "another system prompt", change: (body) => (body.system = "Be long."), want: BOUND },
	{ edit: "a tool withdrawn", change: (body) => body.tools.pop(), want: BOUND },
	{ edit: "an edited message", change: (body) => (body.messages[2].content = "2"), want: BOUND },
	{
		edit: "an edited message, on an older model",
		model: "claude-opus-5",
		change: (body) => (body.system = "2"),
		want: "taken",
	},
	{
		edit: "edited thinking",
		model: "claude-opus-5",
		change: (body) => (body.messages[1].content[0].thinking = "?"),
		want: "Invalid",
	},
	{ edit: "no signature", change: (body) => delete body.messages[1].content[0].signature, want: "Field required" },
])("signed thinking after $edit: $want", async ({ model = NEW, change, want }) => {
	const { body, send } = await think(model);
	change(body);
	expect(await send()).toContain(want);
});
