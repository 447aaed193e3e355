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
	const asRun = new Map<PackedThread, number>();
	const history: History = {
		...parts,
		replay(changes, caution = 1) {
			const ordered = changes.toSorted((a, b) => ORDER.indexOf(a.code) - ORDER.indexOf(b.code));
			const outcome: Outcome = { saves_usd: 0, compactions: 0 };
			for (const thread of history.threads) {
				const own = ordered.filter((change) => isAltered(thread, change));
				if (own.length === 0) continue;
				const replay = startReplay(thread, history, caution);
				const usd = asRun.get(thread) ?? bill(replay);
				asRun.set(thread, usd);
				for (const change of own) KINDS[change.code].make(replay, change);
				outcome.compactions += compactAgain(replay, false);
				outcome.saves_usd += usd - bill(replay);
			}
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
