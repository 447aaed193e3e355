import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { connectMcp } from "../src/mcp.js";
import { rootThen } from "./support/model.js";
import { finish, until } from "./support/run.js";

const local = { command: process.execPath, args: [join(import.meta.dirname, "support/mcp-server.js")] };
const { tools, close } = await connectMcp({ local });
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
		[expect.stringContaining("image left out"), false],
	]);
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

test("a server over HTTP gets its headers", async () => {
	const handler = createMcpHandler(({ requestInfo }) => {
		const server = new McpServer({ name: "test", version: "1" });
		server.registerTool("who", {}, () => ({ content: [{ type: "text", text: requestInfo.headers.get("x-user") }] }));
		return server;
	});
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
	await remote.close();
});

test("close ends the server's process", async () => {
	const { pid } = await state();
	await close();
	expect(() => process.kill(pid, 0)).toThrow("ESRCH");
});
