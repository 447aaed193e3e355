// The least MCP server: one tool, over stdio.
import { createInterface } from "node:readline";

const methods = {
	initialize: ({ protocolVersion }) => ({ protocolVersion, capabilities: { tools: {} }, serverInfo: { name: "shouter", version: "1" } }),
	"tools/list": () => ({ tools: [{ name: "shout", annotations: { readOnlyHint: true }, inputSchema: { type: "object", properties: { text: { type: "string" } } } }] }),
	"tools/call": (params) => ({ content: [{ type: "text", text: params.arguments.text.toUpperCase() }] }),
};

for await (const line of createInterface({ input: process.stdin })) {
	const { id, method, params } = JSON.parse(line);
	const answer = methods[method] ? { result: methods[method](params) } : { error: { code: -32601, message: "Unknown" } };
	if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, ...answer }));
}
