import { groupBy } from "@fanmeter/events";
import type { SessionThreads } from "../replay/spawns.js";
import type { Step } from "../replay/steps.js";
import type { Thread } from "../replay/threads.js";

const SMALLEST_PREFIX_TOKENS = 1024;

/** What a subagent has in common with the others of its type and model. */
export interface Kinship {
	/** The start of their prompts that is the same, and whether any of them was seen to read that much. */
	prefix: number;
	seen: boolean;
	/** The milliseconds since one of them last made a request. */
	gap: number | null;
	/** It wrote the prefix although a sibling that started with it wrote it too. */
	wroteCold: boolean;
	/** Its share of the parent's request more that it takes to start one sibling ahead of the rest. */
	waitUsd: number;
	/** The files that most of its siblings read: their size, and its own reads of them by the step that brought each. */
	pack: { tokens: number; own: Map<number, number>; repeated: number; writes: boolean } | null;
}

export function findKinships({ threads }: SessionThreads): Map<Thread, Kinship> {
	const kinships = new Map<Thread, Kinship>();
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
				kinships.set(thread, { prefix, seen: seen > 0, gap, wroteCold, waitUsd: share, pack: packs[index] ?? null });
			});
		}
	}
	return kinships;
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
		if (busyUntil > -Infinity) gaps.set(thread, Math.max(0, start(thread) - busyUntil));
		busyUntil = Math.max(busyUntil, thread.steps.at(-1)?.record.time ?? -Infinity);
	}
	return gaps;
}

/** A file is packed when more than half of the siblings read it, since all of them would carry it. */
function findPacks(siblings: Thread[]): Kinship["pack"][] {
	if (siblings.length < 2) return [];
	const byPath = groupBy(siblings.flatMap(listReads), ({ path }) => path);
	const packs = siblings.map((_, index) => ({ tokens: 0, own: new Map(), repeated: 0, writes: index === 0 }));
	for (const reads of byPath.values()) {
		if (reads.length * 2 <= siblings.length) continue;
		const tokens = reads.reduce((least, read) => Math.min(least, read.tokens), Infinity);
		for (const pack of packs) pack.tokens += tokens;
		reads.forEach(({ sibling, index }, order) => {
			const pack = packs[sibling] as (typeof packs)[number];
			pack.own.set(index, (pack.own.get(index) ?? 0) + tokens);
			if (order > 0) pack.repeated += tokens;
		});
	}
	return packs.map((pack) => (pack.tokens > 0 ? pack : null));
}

/** Its first read of each file. The reads of one reply share the next prompt's growth equally. */
function listReads({ agent, steps }: Thread, sibling: number) {
	const byRequest = groupBy(
		agent.calls.flatMap(({ kind, request_id, paths = [] }) =>
			kind === "read" ? paths.map((path) => ({ request_id, path })) : [],
		),
		({ request_id }) => request_id,
	);
	const reads = steps.flatMap(({ record, prompt }, at) => {
		const [own = [], next] = [byRequest.get(record.request_id), steps[at + 1]];
		const growth = next ? Math.max(0, next.prompt - prompt - record.usage.output_tokens) : 0;
		return own.map(({ path }) => ({ path, sibling, index: at + 1, tokens: Math.floor(growth / own.length) }));
	});
	return [...groupBy(reads, ({ path }) => path).values()].map(([read]) => read);
}

function first({ steps }: Thread): Step {
	return steps[0] as Step;
}
