import {
	type CallToolResult,
	Client,
	type Tool as McpTool,
	ProtocolError,
	SdkError,
	SdkErrorCode,
	SdkHttpError,
	StreamableHTTPClientTransport,
	type Transport,
} from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { describeError, SetupError } from "../setup/error.js";
import type { McpServers } from "./servers.js";

const STDERR_KEPT = 2000;
/** The engine times each call itself, so the client's own 60 s must not cut in first. */
const NO_TIMEOUT = 2 ** 31 - 1;
/** A server that cannot start is not started again for every call of a wide fan-out. */
const RECONNECT_PAUSE_MS = 1000;
/** The protocol says 404 for a session that the server has forgotten. Many servers say 400. */
const SESSION_GONE = [404, 400];

interface Session {
	client: Client;
	ready: Promise<void>;
	users: number;
}

/** The connection to one server. It is made again, when next needed, after the server has exited or forgotten it. */
export class Link {
	readonly #clients = new Set<Client>();
	#session: Session | undefined;
	#isClosed = false;
	/** The probe for the 2026 protocol starts a server twice, and waits a minute for one that ignores it. So it comes second. */
	#mode: "legacy" | "auto" = "legacy";

	constructor(
		readonly name: string,
		private readonly server: McpServers[string],
	) {}

	async listTools(): Promise<McpTool[]> {
		const list = async (client: Client): Promise<McpTool[]> =>
			client.getServerCapabilities()?.tools ? (await client.listTools()).tools : [];
		return this.#use(list, false).catch((error) => {
			throw error instanceof SetupError ? error : this.#cannotConnect(error, "");
		});
	}

	call(
		name: string,
		input: Record<string, unknown>,
		signal: AbortSignal,
		repeatable: boolean,
	): Promise<CallToolResult> {
		return this.#use(
			(client) => client.callTool({ name, arguments: input }, { signal, timeout: NO_TIMEOUT }),
			repeatable,
		);
	}

	async ping(): Promise<void> {
		// The 2026 protocol has no ping.
		await this.#use<unknown>(
			(client) => (client.getProtocolEra() === "modern" ? client.discover() : client.ping()),
			true,
		);
	}

	async close(): Promise<void> {
		this.#isClosed = true;
		await Promise.allSettled([...this.#clients].map((client) => client.close()));
	}

	/** A refused session means that nothing ran. An exit leaves that unknown, so only harmless work is tried again. */
	async #use<Result>(work: (client: Client) => Promise<Result>, repeatable: boolean, isRetry = false): Promise<Result> {
		if (this.#isClosed) throw new Error(`The connection to the MCP server "${this.name}" was closed.`);
		this.#session ??= this.#connect();
		const session = this.#session;
		await session.ready;
		session.users++;
		try {
			return await work(session.client);
		} catch (error) {
			const wasRefused = error instanceof SdkHttpError && SESSION_GONE.includes(error.status);
			const hasExited = error instanceof SdkError && error.code === SdkErrorCode.ConnectionClosed;
			if (!wasRefused && !hasExited) throw error;
			this.#forget(session);
			if (!isRetry && (wasRefused || repeatable)) return this.#use(work, repeatable, true);
			if (wasRefused) throw error;
			throw new Error(`The MCP server "${this.name}" exited during the call, which may or may not have taken effect.`);
		} finally {
			// Closing any sooner would fail other calls before they have heard that nothing ran.
			if (--session.users === 0 && session !== this.#session) session.client.close().catch(() => {});
		}
	}

	#connect(): Session {
		const session = { users: 0 } as Session;
		session.ready = this.#open(session);
		return session;
	}

	async #open(session: Session): Promise<void> {
		let stderr = "";
		const client = new Client({ name: "fanmeter", version: "1" }, { versionNegotiation: { mode: this.#mode } });
		const transport = openTransport(this.server, (text) => (stderr = (stderr + text).slice(-STDERR_KEPT)));
		this.#clients.add(client);
		session.client = client;
		try {
			await client.connect(transport);
			client.onclose = () => {
				this.#clients.delete(client);
				this.#forget(session);
			};
		} catch (error) {
			await client.close().catch(() => {});
			this.#clients.delete(client);
			const wasAnswered = error instanceof ProtocolError || error instanceof SdkHttpError;
			const triesAgain = wasAnswered && this.#mode === "legacy" && !this.#isClosed;
			this.#mode = triesAgain ? "auto" : "legacy";
			if (triesAgain) return this.#open(session);
			setTimeout(() => this.#forget(session), RECONNECT_PAUSE_MS).unref();
			throw this.#cannotConnect(error, stderr.trim());
		}
	}

	#forget(session: Session): void {
		if (this.#session === session) this.#session = undefined;
	}

	#cannotConnect(error: unknown, printed: string): SetupError {
		const remedy = `Check its ${"url" in this.server ? "url and headers" : "command"}.`;
		const message = `Cannot connect to the MCP server "${this.name}": ${describeError(error)}. ${remedy}`;
		return new SetupError("mcp_failed", printed ? `${message}\nIt printed: ${printed}` : message);
	}
}

function openTransport(server: McpServers[string], onStderr: (text: string) => void): Transport {
	if ("url" in server) {
		return new StreamableHTTPClientTransport(new URL(server.url), { requestInit: { headers: server.headers } });
	}
	const transport = new StdioClientTransport({ ...server, stderr: "pipe" });
	transport.stderr?.on("data", (chunk) => onStderr(String(chunk)));
	return transport;
}
