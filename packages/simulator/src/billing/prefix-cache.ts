import { LRUCache } from "lru-cache";
import type { Usage } from "./ledger.js";
import type { Lifetime, Prefix } from "./prefixes.js";

const LOOKBACK_POSITIONS = 20;
const MAX_ENTRIES = 100_000;
const LIFETIME_MS: Record<Lifetime, number> = { "5m": 300_000, "1h": 3_600_000 };

export interface Quote {
	usage: Usage;
	/** Makes the request's writes readable. Called when its response begins. */
	commit(): void;
}

/** Lifetimes run on the real clock at any speed, since the clients' own time is not scaled either. */
export class PrefixCache {
	readonly #entries = new LRUCache<string, { lifetime: Lifetime; usedAt: number }>({
		maxSize: MAX_ENTRIES,
		sizeCalculation: () => 1,
	});

	constructor(private readonly minTokens: number) {}

	/** Splits a prompt into what is read, what is written for each lifetime, and the fresh rest. */
	quote(prefixes: Prefix[], billsWrites: boolean): Quote {
		const read = this.#readLongest(prefixes);
		const writes = prefixes.filter(({ breakpoint, tokens }) => breakpoint && tokens >= this.minTokens);
		const hourEnd = Math.max(read, writes.findLast(({ breakpoint }) => breakpoint === "1h")?.tokens ?? 0);
		const writeEnd = billsWrites ? Math.max(hourEnd, writes.at(-1)?.tokens ?? 0) : read;
		return {
			usage: {
				input_tokens: (prefixes.at(-1)?.tokens ?? 0) - writeEnd,
				cache_write_5m_tokens: writeEnd - hourEnd,
				cache_write_1h_tokens: hourEnd - read,
				cache_read_tokens: read,
				output_tokens: 0,
			},
			commit: () => {
				for (const { key, breakpoint = "5m" } of writes) {
					if (!this.#renew(key)) this.#entries.set(key, { lifetime: breakpoint, usedAt: Date.now() });
				}
			},
		};
	}

	#readLongest(prefixes: Prefix[]): number {
		let outOfReach = Infinity;
		for (const { key, tokens, position, breakpoint } of prefixes.toReversed()) {
			if (breakpoint) outOfReach = position - LOOKBACK_POSITIONS;
			if (position > outOfReach && this.#renew(key)) return tokens;
		}
		return 0;
	}

	/** Says whether an entry is alive, and if so starts its lifetime again. */
	#renew(key: string): boolean {
		const entry = this.#entries.get(key);
		if (!entry || Date.now() - entry.usedAt >= LIFETIME_MS[entry.lifetime]) return false;
		entry.usedAt = Date.now();
		return true;
	}
}
