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
import { messageOf, SetupError } from "../setup/error.js";
import { defineTool, type Tool } from "../tools/tool.js";
import type { McpServers } from "./servers.js";

const LONGEST_NAME = 64;
const STDERR_KEPT = 2000;
/** The engine times each call itself, so the client's own 60 s must not cut in first. */
const NO_TIMEOUT = 2 ** 31 - 1;
/** The server checks the arguments, and its complaint goes back to the model. */
const anyObject = z.looseObject({});

export const createClient = (): Client => new Client({ name: "fanmeter", version: "1" });

export async function toolsOf(client: Client, name: string, server: McpServers[string]): Promise<[string, Tool][]> {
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
