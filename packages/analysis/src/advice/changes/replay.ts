import type { AdviceCode, Change } from "../recommend/types.js";
import { compactAgain } from "./compaction.js";
import { isInScope } from "./evidence.js";
import { AGENT_FLOOR } from "./kinds/agent-floor.js";
import { CACHE_LIFETIME } from "./kinds/cache-lifetime.js";
import { CHEAPER_MODEL } from "./kinds/cheaper-model.js";
import { COLD_RETURN } from "./kinds/cold-return.js";
import { DELEGATE_READING } from "./kinds/delegate-reading.js";
import { EFFORT } from "./kinds/effort.js";
import { FAST_MODE } from "./kinds/fast-mode.js";
import { LONG_CONTEXT } from "./kinds/long-context.js";
import { MAIN_MODEL } from "./kinds/main-model.js";
import { PREFIX } from "./kinds/prefix.js";
import { SHARED_PREFIX } from "./kinds/shared-prefix.js";
import { SHARED_READS } from "./kinds/shared-reads.js";
import { WORK_INLINE } from "./kinds/work-inline.js";
import type { PackedThread } from "./packed.js";
import { billRequests, unpackRequests } from "./requests.js";
import type { ChangeKind, History, Outcome, Replay } from "./types.js";

/** In the order in which a set is made: what a context holds, then its model, then who reads, and when it is cached. */
export const KINDS: Record<AdviceCode, ChangeKind> = {
	prefix: PREFIX,
	effort: EFFORT,
	"shared-prefix": SHARED_PREFIX,
	"agent-floor": AGENT_FLOOR,
	"shared-reads": SHARED_READS,
	"main-model": MAIN_MODEL,
	"cheaper-model": CHEAPER_MODEL,
	"fast-mode": FAST_MODE,
	"delegate-reading": DELEGATE_READING,
	"cache-lifetime": CACHE_LIFETIME,
	"cold-return": COLD_RETURN,
	"long-context": LONG_CONTEXT,
	"work-inline": WORK_INLINE,
};
const ORDER = Object.keys(KINDS);

export function createHistory(parts: Omit<History, "replay">): History {
	/** Each thread's dollars and added compactions under a set of changes. Most sets leave most threads as a smaller one did. */
	const known = new Map<string, Float64Array>();
	const resultsOf = (changes: Change[], caution: number): Float64Array => {
		const key = JSON.stringify([changes.map(({ scope, ...change }) => change), changes.length > 0 && caution]);
		const results = known.get(key) ?? new Float64Array(2 * parts.threads.length).fill(Number.NaN);
		known.set(key, results);
		return results;
	};
	const history: History = {
		...parts,
		replay(changes, caution = 1) {
			const ordered = changes.toSorted((a, b) => ORDER.indexOf(a.code) - ORDER.indexOf(b.code));
			const asRun = resultsOf([], caution);
			const bySet = new Map<string, Float64Array>();
			const outcome: Outcome = { saves_usd: 0, compactions: 0 };
			history.threads.forEach((thread, at) => {
				const own = ordered.filter((change) => isAltered(thread, change));
				if (own.length === 0) return;
				const set = own.length === ordered.length ? "all" : own.map((change) => ordered.indexOf(change)).join();
				if (!bySet.has(set)) bySet.set(set, resultsOf(own, caution));
				const results = bySet.get(set) as Float64Array;
				if (Number.isNaN(results[2 * at])) {
					const replay = startReplay(thread, history, caution);
					if (Number.isNaN(asRun[2 * at])) asRun[2 * at] = bill(replay);
					for (const change of own) KINDS[change.code].make(replay, change);
					results[2 * at + 1] = compactAgain(replay, false);
					results[2 * at] = bill(replay);
				}
				outcome.saves_usd += (asRun[2 * at] as number) - (results[2 * at] as number);
				outcome.compactions += results[2 * at + 1] as number;
			});
			return outcome;
		},
	};
	return history;
}

export function isAltered(thread: PackedThread, change: Change): boolean {
	return thread.requests !== null && isInScope(thread, change) && KINDS[change.code].alters(thread, change);
}

/** What a change saved in sessions that ran with it, from a replay without it. Null where none can tell. */
export function replayUndone(since: History, change: Change): number | null {
	const { undo, realised } = KINDS[change.code];
	if (!undo) return realised?.(since) ?? null;
	let saved = 0;
	for (const thread of since.threads) {
		if (thread.requests === null || !isInScope(thread, change)) continue;
		const replay = startReplay(thread, since, 1);
		saved -= bill(replay);
		undo(replay, change);
		compactAgain(replay, true);
		saved += bill(replay);
	}
	return saved;
}

function startReplay(thread: PackedThread, history: History, caution: number): Replay {
	const requests = unpackRequests(thread, history.range);
	return { thread, requests, history, caution, asideUsd: 0, scale: 1, limit: Infinity, pauseLimit: Infinity };
}

function bill({ requests, history, asideUsd }: Replay): number {
	return billRequests(requests, history.pricer) + asideUsd;
}
