import { setTimeout as sleep } from "node:timers/promises";
import type { Agent } from "../agent/agent.js";
import { isDiskFailing, isDiskFull, isOutage } from "../store/database.js";
import type { Writer } from "../store/writes.js";
import type { Log } from "./log.js";

const ANSWER_WITHIN_MS = 2000;
const WATCH_MS = 15_000;
/** A nearly full disk takes small writes while it refuses large ones, which are tried again more often than this. */
const FAULT_LASTS_MS = 2000;

type State = "ok" | "unavailable";

export interface Report {
	status: State | "degraded";
	database: State;
	disk: "ok" | "full" | "failing";
	mcp_servers: Record<string, State>;
}

/** What the server depends on. It logs each part once as it fails and once as it returns, whether or not anyone asks. */
export class Health {
	readonly #writer: Writer;
	readonly #agent: Pick<Agent, "mcpServers" | "checkMcp">;
	readonly #log: Log;
	readonly #down = new Set<string>();
	readonly #watch = setInterval(() => this.#checkMcp(), WATCH_MS).unref();
	#fault: { error: unknown; at: number } | undefined;
	#checking: Promise<Report> | undefined;

	constructor(writer: Writer, agent: Pick<Agent, "mcpServers" | "checkMcp">, log: Log) {
		this.#writer = writer;
		this.#agent = agent;
		this.#log = log;
	}

	readonly watchedWriter: Writer = async (name, given) => {
		try {
			const result = await this.#writer(name, given);
			if (this.#fault && Date.now() - this.#fault.at > FAULT_LASTS_MS) {
				this.#fault = undefined;
				this.#log.info("the database takes writes again");
			}
			return result;
		} catch (error) {
			if (!isOutage(error)) throw error;
			if (!this.#fault) this.#log.error({ err: error }, FAULTS[diskState(error)]);
			this.#fault = { error, at: Date.now() };
			throw error;
		}
	};

	/** Anyone may ask, so those who ask together share one write. */
	check(): Promise<Report> {
		this.#checking ??= this.#report().finally(() => (this.#checking = undefined));
		return this.#checking;
	}

	close(): void {
		clearInterval(this.#watch);
	}

	async #report(): Promise<Report> {
		const probe = this.watchedWriter("probeWrite", []).then(
			() => true,
			() => false,
		);
		const [written] = await Promise.all([inTime(probe), inTime(this.#checkMcp())]);
		const database = written && !this.#fault ? "ok" : "unavailable";
		const mcp_servers = Object.fromEntries(this.#agent.mcpServers.map((name) => [name, this.#mcpState(name)]));
		const status = database === "ok" && this.#down.size > 0 ? "degraded" : database;
		return { status, database, disk: diskState(this.#fault?.error), mcp_servers };
	}

	#mcpState(name: string): State {
		return this.#down.has(name) ? "unavailable" : "ok";
	}

	async #checkMcp(): Promise<void> {
		for (const [name, { ok }] of Object.entries(await this.#agent.checkMcp())) {
			if (ok && this.#down.delete(name)) this.#log.info({ mcp_server: name }, "an MCP server is back");
			if (ok || this.#down.has(name)) continue;
			this.#down.add(name);
			this.#log.error({ mcp_server: name }, "an MCP server is down, and calls to its tools fail");
		}
	}
}

const FAULTS: Record<Report["disk"], string> = {
	ok: "the database is unavailable",
	full: "the database's disk is full, so nothing can be stored",
	failing: "the database's disk refuses writes: it may be full, or past a quota",
};

function diskState(error: unknown): Report["disk"] {
	if (isDiskFull(error)) return "full";
	return isDiskFailing(error) ? "failing" : "ok";
}

function inTime<Value>(work: Promise<Value>): Promise<Value | undefined> {
	return Promise.race([work, sleep(ANSWER_WITHIN_MS, undefined, { ref: false })]);
}
