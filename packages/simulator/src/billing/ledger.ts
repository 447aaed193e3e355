/** The five classes are disjoint: `input_tokens` is fresh input alone. */
export interface Usage {
	input_tokens: number;
	cache_write_5m_tokens: number;
	cache_write_1h_tokens: number;
	cache_read_tokens: number;
	output_tokens: number;
}

export interface LedgerEntry {
	/** The message's id. */
	id: string;
	model: string;
	/** Marks a subagent: Claude Code's `x-claude-code-agent-id` header, or the `thread-id` of a child of Codex. */
	agent_id: string | null;
	/** The client ends an `aborted` request, and the simulator a `cut` one. */
	status: "completed" | "aborted" | "cut" | "error";
	/** Null when the client left before the response began. */
	http_status: number | null;
	started_at: number;
	ended_at: number;
	usage: Usage;
	/** These change the price, and are left out where they are the usual. */
	service_tier?: string;
	inference_geo?: "us";
	web_searches?: number;
}

export interface Totals {
	requests: number;
	usage: Usage;
}

export function noUsage(): Usage {
	return {
		input_tokens: 0,
		cache_write_5m_tokens: 0,
		cache_write_1h_tokens: 0,
		cache_read_tokens: 0,
		output_tokens: 0,
	};
}

export function promptTokens(usage: Usage): number {
	return usage.input_tokens + usage.cache_write_5m_tokens + usage.cache_write_1h_tokens + usage.cache_read_tokens;
}

/** Keeps the newest entries in a ring, and totals of all. */
export class Ledger {
	readonly #ring: LedgerEntry[] = [];
	readonly #totals: Totals = { requests: 0, usage: noUsage() };

	constructor(private readonly limit: number) {}

	add(entry: LedgerEntry): void {
		this.#ring[this.#totals.requests++ % this.limit] = entry;
		for (const name of Object.keys(entry.usage) as (keyof Usage)[]) this.#totals.usage[name] += entry.usage[name];
	}

	entries(): LedgerEntry[] {
		const oldest = this.#totals.requests % this.limit;
		return [...this.#ring.slice(oldest), ...this.#ring.slice(0, oldest)];
	}

	totals(): Totals {
		return structuredClone(this.#totals);
	}
}
