import { groupBy } from "@fanmeter/events";
import type { Pricer } from "@fanmeter/metering";
import { unloggedUsd } from "../replay/outputs.js";
import type { Step } from "../replay/steps.js";
import { nextRestart, type Thread } from "../replay/threads.js";
import { findThreadWindow } from "../replay/window.js";
import { total } from "../sums.js";
import { type InlinedSpawns, planInline } from "./plan-inline.js";
import { keptFloor, Rebill } from "./rebill.js";
import type { ReviewedSpawn } from "./review.js";
import type { Order } from "./work.js";

/** Clients compact by themselves at about this share of their window. */
const FULL_SHARE = 0.835;

/** What doing some spawns inline adds to the bill and to the wait. Every field can be summed. */
export interface InlineReplay {
	batched_usd: number;
	serial_usd: number;
	/** What the requests that the replay stands in for really cost. */
	replaced_usd: number;
	/** How far what the record leaves open could move the dollars. */
	uncertain_down_usd: number;
	uncertain_up_usd: number;
	/** The dollars that rest on what a history can test: later rebuilds of the work, added compactions, and re-reads. */
	rebuilds_usd: number;
	compactions_usd: number;
	rereads_usd: number;
	/** How many of the spawns the times are of. */
	timed: number;
	batched_ms: number;
	serial_ms: number;
	least_wait_ms: number;
	most_wait_ms: number;
	compactions: number;
}

export function emptyInlineReplay(): InlineReplay {
	return {
		batched_usd: 0,
		serial_usd: 0,
		replaced_usd: 0,
		uncertain_down_usd: 0,
		uncertain_up_usd: 0,
		rebuilds_usd: 0,
		compactions_usd: 0,
		rereads_usd: 0,
		timed: 0,
		batched_ms: 0,
		serial_ms: 0,
		least_wait_ms: 0,
		most_wait_ms: 0,
		compactions: 0,
	};
}

/** One replay in each order, with all of these spawns done inline. `fitted` is a prompt that is known to have fitted elsewhere. */
export function replayInline(spawns: ReviewedSpawn[], pricer: Pricer, fitted = 0): InlineReplay {
	const replay = emptyInlineReplay();
	const chosen: InlinedSpawns = new Map();
	for (const [parent, own] of groupBy(spawns, ({ parent }) => parent))
		chosen.set(parent, new Map(own.map((spawn) => [spawn.index, spawn])));
	const inlined = new Set<unknown>(spawns);
	for (const [thread, own] of chosen) {
		if (inlined.has(thread.spawnedBy)) continue;
		const batched = replayThread(thread, chosen, "batched", pricer, fitted);
		const serial = replayThread(thread, chosen, "serial", pricer, fitted);
		replay.batched_usd += batched.extraUsd;
		replay.serial_usd += serial.extraUsd;
		replay.compactions += serial.compactions;
		replay.compactions_usd += serial.compactionsUsd;
		replay.rebuilds_usd += serial.rebuildsUsd;
		replay.replaced_usd += serial.childrenUsd;
		for (const spawn of own.values()) {
			const { wait, waitedForUser } = spawn;
			const [fast = null, slow = null] = [batched.inlineMs.get(spawn), serial.inlineMs.get(spawn)];
			if (wait === null || fast === null || slow === null || waitedForUser) continue;
			replay.timed++;
			replay.batched_ms += fast;
			replay.serial_ms += slow;
			replay.least_wait_ms += wait.least;
			replay.most_wait_ms += wait.most;
		}
	}
	for (const spawn of spawns) {
		const { down, up } = spawn.uncertain;
		replay.rereads_usd += total(spawn.rereads, ({ cost_usd }) => cost_usd);
		replay.uncertain_down_usd += down;
		replay.uncertain_up_usd += up;
	}
	return replay;
}

function replayThread(thread: Thread, chosen: InlinedSpawns, order: Order, pricer: Pricer, fitted: number) {
	const indexes = [...(chosen.get(thread)?.keys() ?? [])].sort((a, b) => a - b);
	const start = indexes[0] as number;
	const end = Math.min(thread.steps.length, nextRestart(thread, indexes.at(-1) as number) + 1);
	const { requests, childrenUsd, inlineMs } = planInline(thread, chosen, order, start, end);
	const first = thread.steps[start] as Step;
	const limit = findLimit(thread, order, fitted);
	const bill = new Rebill(
		{ pricer, limit, floor: thread.floor, restored: thread.compacted ? measureRestored(thread) : undefined },
		first,
	);
	let [extraUsd, rebuildsUsd] = [-childrenUsd, 0];
	for (const request of requests) {
		// Only a request that carries none of the work can lack a price.
		if (!request.step.rates) continue;
		const before = bill.compactions;
		const extra = bill.extraUsd(request) - (request.added ? 0 : unloggedUsd(request.step));
		if (!request.added && request.cold !== null && bill.compactions === before) rebuildsUsd += Math.max(0, extra);
		// Whether a forced compaction would have left the thread better off is luck, so one order counts it and one does not.
		extraUsd += order === "serial" && !request.added && bill.isShorter(request) ? Math.max(0, extra) : extra;
		if (request.absorbed && request.cold === null) extraUsd -= (bill.lastRead * request.step.rates.cache_read) / 1e6;
	}
	return {
		extraUsd,
		childrenUsd,
		inlineMs,
		rebuildsUsd,
		compactions: bill.compactions,
		compactionsUsd: bill.compactionsUsd,
	};
}

/** The size at which the thread would have compacted. A client may be set to do so well short of the window. */
function findLimit({ steps, peak, compacted }: Thread, order: Order, fitted: number): number {
	if (compacted && order === "batched") return peak;
	return Math.max(peak, FULL_SHARE * findThreadWindow(steps, Math.max(peak, fitted)));
}

function measureRestored({ steps, floor }: Thread): number | undefined {
	const after = steps.filter(({ compacted, previous }) => compacted && previous > 0);
	return after.length > 0
		? Math.round(total(after, ({ prompt }) => Math.max(0, prompt - keptFloor(floor))) / after.length)
		: undefined;
}
