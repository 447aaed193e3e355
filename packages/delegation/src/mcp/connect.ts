import { setTimeout as sleep } from "node:timers/promises";
import { describeError, describeIssues, SetupError } from "../setup/error.js";
import type { Tool } from "../tools/tool.js";
import type { Link } from "./link.js";
import { type McpServers, mcpServersSchema } from "./servers.js";
import { listTools } from "./tools.js";

const HEALTH_SECONDS = 3;

export interface McpHealth {
	ok: boolean;
	/** It may hold what the server printed, so it is for the operator's eyes. */
	error?: string;
}

export interface McpConnection {
	/** Named `SERVER__tool`. Any number of runs may share them. */
	tools: Record<string, Tool>;
	/** Pings each server, and reconnects to one that has gone. It takes at most 3 s, and never rejects. */
	health(): Promise<Record<string, McpHealth>>;
	/** Disconnects, and ends the processes that were started. */
	close(): Promise<void>;
}

/** Connects to every server, or to none: when one fails, the others are closed again. */
export async function connectMcp(servers: McpServers): Promise<McpConnection> {
	const { data, error } = mcpServersSchema.safeParse(servers);
	if (!data) throw new SetupError("invalid_option", `Cannot connect to MCP servers. ${describeIssues(error)}.`);
	// The official client is slow to load, and most programs that offer MCP run with no server.
	const links = await Promise.all(
		Object.entries(data).map(async ([name, server]) => new (await import("./link.js")).Link(name, server)),
	);
	const close = async (): Promise<void> => void (await Promise.all(links.map((link) => link.close())));
	const attempts = await Promise.allSettled(links.map(listTools));
	const failed = attempts.find((attempt) => attempt.status === "rejected");
	if (failed) {
		await close();
		throw failed.reason;
	}
	return {
		tools: Object.fromEntries(attempts.flatMap((done) => ("value" in done ? done.value : []))),
		health: async () =>
			Object.fromEntries(await Promise.all(links.map(async (link) => [link.name, await probe(link)]))),
		close,
	};
}

function probe(link: Link): Promise<McpHealth> {
	const silent = { ok: false, error: `It did not answer within ${HEALTH_SECONDS} s.` };
	const answered = link.ping().then(
		() => ({ ok: true }),
		(error) => ({ ok: false, error: describeError(error) }),
	);
	return Promise.race([answered, sleep(HEALTH_SECONDS * 1000, silent, { ref: false })]);
}
