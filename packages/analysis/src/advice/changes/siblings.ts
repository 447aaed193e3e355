import { groupBy } from "@fanmeter/events";
import { findRepeatedReads, listReads } from "../../causes/reads.js";
import type { Step } from "../replay/steps.js";
import type { Thread } from "../replay/threads.js";

const SMALLEST_PREFIX_TOKENS = 1024;

/** What a subagent has in common with the others of its type and model. */
export interface Siblings {
	/** The start of their prompts that is the same, and whether any of them was seen to read that much. */
	prefix: number;
	seen: boolean;
	/** The seconds since one of them last made a request. */
	gap: number | null;
	/** It wrote the prefix although a sibling that started with it wrote it too. */
	wroteCold: boolean;
	/** Its share of the parent's request more that it takes to start one sibling ahead of the rest. */
	waitUsd: number;
	/** The files that most of its siblings read: their size, and its own reads of them by the step that brought each. */
	pack: { tokens: number; own: Record<number, number>; repeated: number; writes: boolean } | null;
	/** What its floor was billed, and the tools that it called. */
	floorUsd: number;
	tools: string[];
}

export function findSiblings(threads: Thread[]): Map<Thread, Siblings> {
	const found = new Map<Thread, Siblings>();
	const fresh = threads.filter(({ agent, steps }) => agent.thread === "subagent" && !agent.forked && steps.length > 0);
	const kinds = groupBy(fresh, (thread) => `${first(thread).record.model} ${thread.agent.agent_type}`);
	for (const kin of kinds.values()) {
		const seen = kin.reduce((most, thread) => Math.max(most, first(thread).record.usage.cache_read_tokens), 0);
		const gaps = measureGaps(kin);
		for (const [spawn, siblings] of groupBy(kin, ({ spawnedBy }) => spawnedBy)) {
			const spawner = spawn?.parent?.steps[spawn.index];
			const smallest = siblings.reduce((least, thread) => Math.min(least, thread.floor), Infinity);
			const brief = (spawner?.record.usage.output_tokens ?? 0) / siblings.length;
			const prefix = Math.round(seen > 0 ? Math.min(seen, smallest) : smallest - brief);
			const cold = spawner?.rates ? siblings.filter((thread) => isCold(first(thread), prefix)).slice(1) : [];
			const waitUsd = ((spawner?.prompt ?? 0) * (spawner?.rates?.cache_read ?? 0)) / 1e6;
			const packs = spawner ? findPacks(siblings) : [];
			siblings.forEach((thread, index) => {
				const wroteCold = cold.includes(thread);
				const share = wroteCold ? waitUsd / cold.length : 0;
				const gap = gaps.get(thread) ?? null;
				const { floorUsd, agent } = thread;
				const tools = [...new Set(agent.calls.map(({ name }) => name))];
				const pack = packs[index] ?? null;
				found.set(thread, { prefix, seen: seen > 0, gap, wroteCold, waitUsd: share, pack, floorUsd, tools });
			});
		}
	}
	return found;
}

function isCold({ caching, record }: Step, prefix: number): boolean {
	const unread = prefix - record.usage.cache_read_tokens;
	return caching !== "off" && unread >= SMALLEST_PREFIX_TOKENS && unread > prefix / 2;
}

function measureGaps(kin: Thread[]): Map<Thread, number> {
	const gaps = new Map<Thread, number>();
	const timed = kin.filter((thread) => first(thread).record.time !== null);
	const start = (thread: Thread): number => first(thread).record.time as number;
	let busyUntil = -Infinity;
	for (const thread of timed.sort((a, b) => start(a) - start(b))) {
		if (busyUntil > -Infinity) gaps.set(thread, Math.max(0, start(thread) - busyUntil) / 1000);
		busyUntil = Math.max(busyUntil, thread.steps.at(-1)?.record.time ?? -Infinity);
	}
	return gaps;
}

/** A file is packed when more than half of the siblings read it, since all of them would carry it. */
function findPacks(siblings: Thread[]): Siblings["pack"][] {
	if (siblings.length < 2) return [];
	const packs = siblings.map((_, index): Siblings["pack"] & object => ({
		tokens: 0,
		own: {},
		repeated: 0,
		writes: index === 0,
	}));
	for (const { tokens, reads } of findRepeatedReads(siblings.map(({ spans }) => listReads(spans)))) {
		if (reads.length * 2 <= siblings.length) continue;
		for (const pack of packs) pack.tokens += tokens;
		reads.forEach(({ sibling, span }, order) => {
			const pack = packs[sibling] as (typeof packs)[number];
			pack.own[span.first] = (pack.own[span.first] ?? 0) + tokens;
			if (order > 0) pack.repeated += tokens;
		});
	}
	return packs.map((pack) => (pack.tokens > 0 ? pack : null));
}

function first({ steps }: Thread): Step {
	return steps[0] as Step;
}
