import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import * as z from "zod";
import { readJson } from "./request/body.js";
import { sendJson } from "./response/send.js";

export interface McpStandInTool {
	description?: string;
	inputSchema?: object;
	annotations?: { readOnlyHint?: boolean; idempotentHint?: boolean };
	/** A string is the result's text. An object is the whole result, such as `{ structuredContent }`. */
	call(input: Record<string, unknown>): string | object | Promise<string | object>;
}

export interface McpStandIn {
	url: string;
	/** As after a restart: the next request of each client gets a 404. */
	forgetSessions(): void;
	/** How many times a client has initialized. */
	sessionsOpened(): number;
	close(): Promise<void>;
}

const messageSchema = z.object({
	id: z.union([z.string(), z.number()]).optional(),
	method: z.string(),
	params: z.looseObject({ name: z.string().optional(), arguments: z.looseObject({}).optional() }).default({}),
});

/** An MCP server over HTTP that keeps sessions, as those of protocol version 2025-06-18 do. */
export async function startMcpServer(options: {
	tools: Record<string, McpStandInTool>;
	port?: number;
}): Promise<McpStandIn> {
	const tools = new Map(Object.entries(options.tools));
	const sessions = new Set<unknown>();
	let opened = 0;

	async function answer({ method, params }: z.infer<typeof messageSchema>): Promise<object> {
		if (method === "ping") return { result: {} };
		if (method === "tools/list") {
			const listed = [...tools].map(([name, tool]) => ({ name, inputSchema: { type: "object" }, ...tool }));
			return { result: { tools: listed } };
		}
		const tool = method === "tools/call" ? tools.get(params.name ?? "") : undefined;
		if (!tool) return { error: { code: -32601, message: `Not found: ${params.name ?? method}` } };
		const result = await tool.call(params.arguments ?? {});
		return { result: typeof result === "string" ? { content: [{ type: "text", text: result }] } : result };
	}

	async function handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
		if (request.method !== "POST") return void response.writeHead(405).end();
		const message = messageSchema.parse(await readJson(request));
		const reply = (status: number, body: object): void =>
			sendJson(response, status, { jsonrpc: "2.0", id: message.id, ...body });
		if (message.method === "initialize") {
			const session = randomUUID();
			sessions.add(session);
			opened++;
			response.setHeader("mcp-session-id", session);
			const serverInfo = { name: "fanmeter-simulator", version: "1" };
			return reply(200, { result: { protocolVersion: "2025-06-18", capabilities: { tools: {} }, serverInfo } });
		}
		const session = request.headers["mcp-session-id"];
		if (!sessions.has(session))
			return reply(session ? 404 : 400, { error: { code: -32000, message: "No such session" } });
		if (message.id === undefined) response.writeHead(202).end();
		else reply(200, await answer(message));
	}

	const server = createServer((request, response) => handle(request, response).catch(() => response.destroy()));
	await once(server.listen(options.port ?? 0, "127.0.0.1"), "listening");
	return {
		url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/mcp`,
		forgetSessions: () => sessions.clear(),
		sessionsOpened: () => opened,
		close: () => new Promise((resolve) => server.close(() => resolve()).closeAllConnections()),
	};
}
