import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { startMcpServer } from "@fanmeter/simulator";
import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { connectMcp } from "../src/mcp.js";
import { rootThen } from "./support/model.js";
import { finish, until } from "./support/run.js";

const local = { command: process.execPath, args: [join(import.meta.dirname, "support/mcp-server.js")] };
const { tools, health, close } = await connectMcp({ local });
const state = async () => JSON.parse(await tools.local__state.execute({}, {}));
afterAll(close);

test("a server's tools reach the model with their schemas, and their results and errors come back", async () => {
	const photo = Object.keys(tools).find((name) => name.startsWith("local__photo_take"));
	const calls = [["local__add", { a: 1, b: 2 }], ["local__add", { a: "1" }], ["local__fail"], [photo]];
	const model = rootThen({ calls });
	const { tree } = await finish({ model, tools });
	expect(model.calls[0].options.tools[0]).toMatchObject({ description: "Adds", inputSchema: { required: ["a", "b"] } });
	expect(tree.tool_calls.map(({ output, is_error }) => [output, is_error])).toEqual([
		["3", false],
		[expect.stringContaining("expected number"), true],
		["local__fail failed: no such row", true],
		["[image/png]", false],
	]);
	expect(model.calls[1].results[3]).toContainEqual({ type: "image-data", data: "AA==", mediaType: "image/png" });
});

test("only a tool that says it is read-only runs side by side, or again after a crash", () => {
	expect(tools.local__add).toMatchObject({ parallel: true, repeatable: true });
	expect(tools.local__fail.parallel || tools.local__fail.repeatable).toBeFalsy();
});

test("a call that runs out of time is cancelled on the server too", async () => {
	await finish({ model: rootThen({ calls: [["local__hang"]] }), tools, limits: { maxToolSeconds: 0.2 } });
	expect(await until(async () => (await state()).cancelled)).toBe(1);
});

test.each([
	{ server: { command: process.execPath, args: ["-e", "console.error('no key')"] }, want: /"broken".*no key/s },
	{ server: { cmd: "node" }, want: /broken: expected \{command/ },
])("a server that cannot start is named, with the cause: $want", async ({ server, want }) => {
	await expect(connectMcp({ broken: server })).rejects.toThrow(want);
});

test.each(["stateless", "reject"])(
	"a server over HTTP gets its headers, where old clients are met by: %s",
	async (legacy) => {
		const handler = createMcpHandler(
			({ requestInfo }) => {
				const server = new McpServer({ name: "test", version: "1" });
				server.registerTool("who", {}, () => ({
					content: [{ type: "text", text: requestInfo.headers.get("x-user") }],
				}));
				return server;
			},
			{ legacy },
		);
		const http = createServer(async (request, response) => {
			const { method, headers } = request;
			const body = (await text(request)) || undefined;
			const answer = await handler.fetch(new Request(`http://${headers.host}`, { method, headers, body }));
			response.writeHead(answer.status, Object.fromEntries(answer.headers)).end(await answer.text());
		});
		await once(http.listen(0, "127.0.0.1"), "listening");
		onTestFinished(() => http.close().closeAllConnections());
		const url = `http://127.0.0.1:${http.address().port}`;
		const remote = await connectMcp({ remote: { url, headers: { "x-user": "me" } } });
		expect((await finish({ model: rootThen({ calls: [["remote__who"]] }), tools: remote.tools })).reply).toBe("me");
		expect(await remote.health()).toEqual({ remote: { ok: true } });
		await remote.close();
	},
);

test("a local server that speaks only the 2026 protocol is reached", async () => {
	const modern = await connectMcp({ local: { ...local, args: [...local.args, "2026"] } });
	onTestFinished(modern.close);
	expect(await modern.tools.local__add.execute({ a: 1, b: 2 }, {})).toBe("3");
	expect(await modern.health()).toEqual({ local: { ok: true } });
});

async function overHttp(offered, port) {
	const server = await startMcpServer({ tools: offered, port });
	const connection = await connectMcp({ web: { url: server.url } });
	onTestFinished(() => Promise.all([connection.close(), server.close()]));
	return { server, ...connection };
}

test("after a forgotten session, calls side by side share one new session and each run once", async () => {
	const ran = [];
	const { server, tools } = await overHttp({ write: { call: ({ n }) => `${ran.push(n)}` } });
	server.forgetSessions();
	await Promise.all([1, 2, 3, 4, 5].map((n) => tools.web__write.execute({ n }, {})));
	expect([ran.sort(), server.sessionsOpened()]).toEqual([[1, 2, 3, 4, 5], 2]);
});

test("health sees a server go and come back", async () => {
	const { server, health } = await overHttp({});
	expect(await health()).toEqual({ web: { ok: true } });
	await server.close();
	expect(await health()).toEqual({ web: { ok: false, error: expect.any(String) } });
	await overHttp({}, Number(new URL(server.url).port));
	expect(await health()).toEqual({ web: { ok: true } });
});

test.each([
	{ beside: "nothing", content: undefined, want: '{"a":1}' },
	{ beside: "blank text", content: [{ type: "text", text: " " }], want: '{"a":1}' },
	{
		beside: "a sound",
		content: [{ type: "audio", data: "AA==", mimeType: "audio/wav" }],
		want: /^\{"a":1\}\n\[audio left out/,
	},
	{ beside: "its own text", content: [{ type: "text", text: "a is 1" }], want: /^a is 1$/ },
])("structured content beside $beside", async ({ content, want }) => {
	const { tools } = await overHttp({ get: { call: () => ({ content, structuredContent: { a: 1 } }) } });
	expect(await tools.web__get.execute({}, {})).toMatch(want);
});

test("a server that exits fails the call in flight, and is started again", async () => {
	const { pid } = await state();
	await expect(tools.local__exit.execute({}, {})).rejects.toThrow("may or may not have taken effect");
	const second = await state();
	expect(second.pid).not.toBe(pid);
	process.kill(second.pid);
	await until(async () => (await health()).local.ok);
	expect((await state()).pid).not.toBe(second.pid);
});

test("close ends the server's process", async () => {
	const { pid } = await state();
	await close();
	expect(() => process.kill(pid, 0)).toThrow("ESRCH");
	await expect(state()).rejects.toThrow("was closed");
});
