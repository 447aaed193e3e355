import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { fanmeter } from "../cli.js";
import { folderOf, json, prompt, reply, usage } from "./data.js";

const model = { id: "claude-opus-6", match: { equals: "claude-opus-6" }, prices: { input_mtok: 7, output_mtok: 9 } };
const PUBLISHED = JSON.stringify([{ id: "anthropic", models: [model] }]);
const BODIES = {
	"/data.json": PUBLISHED,
	"/page": "<html>",
	"/wrong": PUBLISHED.replace("7", '"7"'),
	"/huge": " ".repeat(21e6),
};
const folder = folderOf({ "s.jsonl": [reply("m", usage(1e6, 0), { model: model.id })], "data.json": PUBLISHED });
const server = createServer(({ url }, response) => response.writeHead(BODIES[url] ? 200 : 404).end(BODIES[url]));
await once(server.listen(0, "127.0.0.1"), "listening");
const origin = `http://127.0.0.1:${server.address().port}`;
afterAll(() => server.close());

test.each([
	{ from: "a file", place: join(folder, "data.json") },
	{ from: "a URL", place: `${origin}/data.json` },
])("the price library's published data is read from $from", async ({ place }) => {
	const { totals, warnings } = await json(["meter", folder, "--prices", place]);
	expect([totals.cost_usd, totals.estimated, warnings]).toEqual([7, undefined, []]);
});

test.each([
	{ path: "/none", cause: "it answered 404" },
	{ path: "/page", cause: "JSON" },
	{ path: "/wrong", cause: "[0].models[0].prices" },
	{ path: "/huge", cause: "limit of 20 MB" },
])("$path is refused with its cause", async ({ path, cause }) => {
	const { exitCode, stderr } = await fanmeter(["meter", folder, "--prices", origin + path]);
	expect([exitCode, stderr]).toEqual([2, expect.stringContaining(cause)]);
});

test.each(["advise", "trace", "floor", "pack", "plan"])(
	"%s names a model whose price is an estimate",
	async (command) => {
		const child = { agentId: "a", model: model.id };
		const history = folderOf({
			"s.jsonl": [reply("m", usage(10, 1))],
			"s/subagents/agent-a.jsonl": [prompt("Look", { agentId: "a" }), reply("a", usage(10, 1), child)],
			"slices.json": '{"slices":[{"id":"a","tokens":1000,"turns":2,"seconds":9}]}',
		});
		const args = command === "plan" ? [join(history, "slices.json"), "--model", model.id] : [join(history, "s.jsonl")];
		const { stderr } = await fanmeter([command, ...args]);
		expect(stderr).toContain("claude-opus-6 is priced as claude-opus-5-6");
	},
);
