import { createHash } from "node:crypto";
import type { JSONSchema7 } from "@ai-sdk/provider";
import {
	type CallToolResult,
	Client,
	type Tool as McpTool,
	StreamableHTTPClientTransport,
	type Transport,
} from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import * as z from "zod";
import { describeIssues, messageOf, SetupError } from "../setup/error.js";
import { defineTool, type Tool } from "../tools/tool.js";
import { type McpServers, mcpServersSchema } from "./servers.js";

export interface McpConnection {
	/** Named `SERVER__tool`. Any number of runs may share them. */
	tools: Record<string, Tool>;
	/** Disconnects, and ends the processes that were started. */
	close(): Promise<void>;
}

const LONGEST_NAME = 64;
const STDERR_KEPT = 2000;
/** The engine times each call itself, so the client's own 60 s must not cut in first. */
const NO_TIMEOUT = 2 ** 31 - 1;
/** The server checks the arguments, and its complaint goes back to the model. */
const anyObject = z.looseObject({});

/** Connects to every server, or to none: when one fails, the others are closed again. */
export async function connectMcp(servers: McpServers): Promise<McpConnection> {
	const { data, error } = mcpServersSchema.safeParse(servers);
	if (!data) throw new SetupError("invalid_option", `Cannot connect to MCP servers. ${describeIssues(error)}.`);
	const clients: Client[] = [];
	const close = async (): Promise<void> => void (await Promise.allSettled(clients.map((client) => client.close())));
	const attempts = await Promise.allSettled(
		Object.entries(data).map(([name, server]) => {
			const client = new Client({ name: "fanmeter", version: "1" });
			clients.push(client);
			return toolsOf(client, name, server);
		}),
	);
	const failed = attempts.find((attempt) => attempt.status === "rejected");
	if (failed) {
		await close();
		throw failed.reason;
	}
	return { tools: Object.fromEntries(attempts.flatMap((done) => ("value" in done ? done.value : []))), close };
}

async function toolsOf(client: Client, name: string, server: McpServers[string]): Promise<[string, Tool][]> {
	let stderr = "";
	try {
		await client.connect(transportOf(server, (text) => (stderr = (stderr + text).slice(-STDERR_KEPT))));
		const { tools } = client.getServerCapabilities()?.tools ? await client.listTools() : { tools: [] };
		return tools.map((tool) => [safeName(`${name}__${tool.name}`), adapt(client, tool)]);
	} catch (error) {
		const said = stderr.trim() && `\nIt printed: ${stderr.trim()}`;
		const remedy = `Check its ${"url" in server ? "url and headers" : "command"}.`;
		throw new SetupError(
			"mcp_failed",
			`Cannot connect to the MCP server "${name}": ${messageOf(error)}. ${remedy}${said}`,
		);
	}
}

function transportOf(server: McpServers[string], onStderr: (text: string) => void): Transport {
	if ("url" in server) {
		return new StreamableHTTPClientTransport(new URL(server.url), { requestInit: { headers: server.headers } });
	}
	const transport = new StdioClientTransport({ ...server, stderr: "pipe" });
	transport.stderr?.on("data", (chunk) => onStderr(String(chunk)));
	return transport;
}

function adapt(client: Client, { name, description, inputSchema, annotations = {} }: McpTool): Tool {
	return defineTool({
		description,
		inputSchema: anyObject,
		jsonSchema: inputSchema as JSONSchema7,
		parallel: annotations.readOnlyHint,
		repeatable: annotations.readOnlyHint || annotations.idempotentHint,
		async execute(input, { signal }) {
			const result = await client.callTool({ name, arguments: input }, { signal, timeout: NO_TIMEOUT });
			if (result.isError) throw new Error(textOf(result));
			return textOf(result);
		},
	});
}

function textOf({ content, structuredContent }: CallToolResult): string {
	const texts = content.map((part) => {
		if (part.type === "text") return part.text;
		if (part.type === "resource_link") return part.uri;
		if (part.type === "resource" && "text" in part.resource) return part.resource.text;
		return `[${part.type} left out: only text is passed on]`;
	});
	return texts.join("\n") || (JSON.stringify(structuredContent) ?? "");
}

/** MCP allows names that providers refuse. The hash keeps two such names apart once they are cleaned. */
function safeName(name: string): string {
	const clean = name.replace(/[^\w-]/g, "_");
	if (clean === name && name.length <= LONGEST_NAME) return name;
	const hash = createHash("sha256").update(name).digest("hex").slice(0, 6);
	return `${clean.slice(0, LONGEST_NAME - hash.length - 1)}_${hash}`;
}
