import { groupBy } from "@fanmeter/events";
import type { Pricer } from "@fanmeter/metering";
import { Rebill } from "../replay/rebill.js";
import type { Step } from "../replay/steps.js";
import { nextRestart, type SoundSpawn, type Thread } from "../replay/threads.js";
import { findWindow } from "../replay/window.js";
import { findArrivals, measureWait } from "./arrivals.js";
import { boundLateWork, boundReports, boundUnloggedOutput } from "./doubts.js";
import { type Chosen, planInline } from "./plan-inline.js";
import type { Order } from "./work.js";

/** What doing some spawns inline adds to the bill and to the wait. Every field can be summed. */
export interface InlineTally {
	batched_usd: number;
	serial_usd: number;
	/** What the requests that the replay stands in for really cost. */
	replaced_usd: number;
	/** How far what the record leaves open could move the dollars. */
	doubt_down_usd: number;
	doubt_up_usd: number;
	/** How many of the spawns the times are of. */
	timed: number;
	batched_ms: number;
	serial_ms: number;
	least_wait_ms: number;
	most_wait_ms: number;
	compactions: number;
}

export function emptyInlineTally(): InlineTally {
	return {
		batched_usd: 0,
		serial_usd: 0,
		replaced_usd: 0,
		doubt_down_usd: 0,
		doubt_up_usd: 0,
		timed: 0,
		batched_ms: 0,
		serial_ms: 0,
		least_wait_ms: 0,
		most_wait_ms: 0,
		compactions: 0,
	};
}

/** One replay in each order, with all of these spawns done inline. */
export function replayInline(spawns: SoundSpawn[], pricer: Pricer): InlineTally {
	const tally = emptyInlineTally();
	const chosen: Chosen = new Map();
	for (const [parent, own] of groupBy(spawns, ({ parent }) => parent))
		chosen.set(parent, new Map(own.map((spawn) => [spawn.index, spawn])));
	const inlined = new Set<unknown>(spawns);
	for (const [thread, own] of chosen) {
		if (inlined.has(thread.spawnedBy)) continue;
		const batched = replayThread(thread, chosen, "batched", pricer);
		const serial = replayThread(thread, chosen, "serial", pricer);
		tally.batched_usd += batched.extraUsd;
		tally.serial_usd += serial.extraUsd;
		tally.compactions += serial.compactions;
		tally.replaced_usd += serial.childrenUsd;
		for (const spawn of own.values()) {
			const wait = measureWait(spawn, findArrivals(spawn));
			const [fast = null, slow = null] = [batched.inlineMs.get(spawn), serial.inlineMs.get(spawn)];
			if (wait === null || fast === null || slow === null) continue;
			tally.timed++;
			tally.batched_ms += fast;
			tally.serial_ms += slow;
			tally.least_wait_ms += wait.least;
			tally.most_wait_ms += wait.most;
		}
	}
	for (const spawn of spawns) {
		const arrivals = findArrivals(spawn);
		for (const bound of [boundUnloggedOutput, boundLateWork, boundReports]) {
			const { down, up } = bound(spawn, arrivals);
			tally.doubt_down_usd += down;
			tally.doubt_up_usd += up;
		}
	}
	return tally;
}

function replayThread(thread: Thread, chosen: Chosen, order: Order, pricer: Pricer) {
	const indexes = [...(chosen.get(thread)?.keys() ?? [])].sort((a, b) => a - b);
	const start = indexes[0] as number;
	const end = Math.min(thread.steps.length, nextRestart(thread, indexes.at(-1) as number) + 1);
	const { moves, childrenUsd, inlineMs } = planInline(thread, chosen, order, start, end);
	const first = thread.steps[start] as Step;
	const limit = findLimit(thread, first, order);
	const bill = new Rebill({ pricer, limit, floor: thread.floor }, first);
	let extraUsd = -childrenUsd;
	for (const move of moves) {
		// Only a request that carries none of the work can lack a price.
		if (!move.step.rates) continue;
		const extra = bill.extraUsd(move);
		// Whether a forced compaction would have left the thread better off is luck, so one order counts it and one does not.
		extraUsd += order === "serial" && !move.added && bill.isShorter(move) ? Math.max(0, extra) : extra;
		if (move.absorbed && move.cold === null) extraUsd -= (bill.lastRead * move.step.rates.cache_read) / 1e6;
	}
	return { extraUsd, childrenUsd, inlineMs, compactions: bill.compactions };
}

/** The size at which the thread would have compacted. A client may be set to do so well short of the window. */
function findLimit({ peak, compacted }: Thread, { record }: Step, order: Order): number {
	if (compacted && order === "batched") return peak;
	const window = findWindow(record.model);
	// A thread that went past its model's listed window had a larger one.
	return peak > window ? Infinity : window;
}
