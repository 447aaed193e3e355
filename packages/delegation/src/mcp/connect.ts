import type { Client } from "@modelcontextprotocol/client";
import { describeIssues, SetupError } from "../setup/error.js";
import type { Tool } from "../tools/tool.js";
import { type McpServers, mcpServersSchema } from "./servers.js";

export interface McpConnection {
	/** Named `SERVER__tool`. Any number of runs may share them. */
	tools: Record<string, Tool>;
	/** Disconnects, and ends the processes that were started. */
	close(): Promise<void>;
}

/** Connects to every server, or to none: when one fails, the others are closed again. */
export async function connectMcp(servers: McpServers): Promise<McpConnection> {
	const { data, error } = mcpServersSchema.safeParse(servers);
	if (!data) throw new SetupError("invalid_option", `Cannot connect to MCP servers. ${describeIssues(error)}.`);
	const clients: Client[] = [];
	const close = async (): Promise<void> => void (await Promise.allSettled(clients.map((client) => client.close())));
	if (Object.keys(data).length === 0) return { tools: {}, close };
	// The official client is slow to load, and most programs that offer MCP run with no server.
	const { createClient, toolsOf } = await import("./client.js");
	const attempts = await Promise.allSettled(
		Object.entries(data).map(([name, server]) => {
			const client = createClient();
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
