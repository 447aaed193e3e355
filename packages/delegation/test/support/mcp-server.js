import { McpServer } from "@modelcontextprotocol/server";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import * as z from "zod";

const server = new McpServer({ name: "test", version: "1" });
const text = (value) => ({ content: [{ type: "text", text: `${value}` }] });
let cancelled = 0;

const sum = { inputSchema: z.object({ a: z.number(), b: z.number() }), annotations: { readOnlyHint: true } };
server.registerTool("add", { description: "Adds", ...sum }, ({ a, b }) => text(a + b));
server.registerTool("fail", {}, () => ({ ...text("no such row"), isError: true }));
server.registerTool("photo.take", {}, () => ({ content: [{ type: "image", data: "AA==", mimeType: "image/png" }] }));
server.registerTool("state", {}, () => text(JSON.stringify({ pid: process.pid, cancelled })));
server.registerTool("exit", {}, () => process.exit(1));
server.registerTool("hang", {}, ({ mcpReq: { signal } }) => {
	if (signal.aborted) cancelled++;
	return new Promise(() => signal.addEventListener("abort", () => cancelled++));
});

if (process.argv[2] === "2026") serveStdio(() => server, { legacy: "reject" });
else await server.connect(new StdioServerTransport());
