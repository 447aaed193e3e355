import { groupBy, isRunning, isStandIn } from "@fanmeter/events";
import type { PricedTree, Pricer } from "@fanmeter/metering";
import type { CannotSay } from "../types.js";
import { findRereads } from "./rereads.js";
import { nextRestart, readThreads, type Spawn, type Thread } from "./threads.js";

const MAX_DEPTH = 100;

export interface SessionThreads {
	threads: Thread[];
	spawns: Spawn[];
}

export function readSession(tree: PricedTree, pricer: Pricer): SessionThreads {
	const threads = readThreads(tree, pricer);
	const byId = new Map<string | undefined, Thread>(threads.map((thread) => [thread.agent.id, thread]));
	for (const thread of threads) thread.depth = (byId.get(thread.agent.parent_id)?.depth ?? -1) + 1;
	const subagents = threads.filter(({ agent }) => agent.thread === "subagent");
	const families = groupBy(subagents, ({ agent, depth }) => {
		const parent = byId.get(agent.parent_id);
		return parent && parent.depth < depth ? parent : null;
	});
	// An index keeps the answer, so it goes by the session's own clock.
	const now = threads.reduce((latest, { steps }) => Math.max(latest, steps.at(-1)?.record.time ?? 0), 0);
	return { threads, spawns: [...families].flatMap(([parent, children]) => readSpawns(parent, children, now)) };
}

function readSpawns(parent: Thread | null, family: Thread[], now: number): Spawn[] {
	const indexes = new Map<string | undefined, number>();
	parent?.steps.forEach(({ record }, index) => {
		indexes.set(record.request_id, index);
	});
	// One that never ran stands apart, so that its siblings can be replayed.
	const replies = [...groupBy(family, neverRan).values()].flatMap((alike) => [
		...groupBy(alike, ({ agent }) => indexes.get(agent.spawn?.request_id) ?? -1),
	]);
	const spawns = replies.map(([index, children]) => {
		const [{ agent }] = children;
		const time = parent?.steps[index]?.record.time ?? agent.started_at ?? agent.records[0]?.time ?? null;
		const cannotSay = findObstacle(parent, index, children, now);
		const spawn: Spawn = {
			parent,
			index,
			children,
			time,
			cannotSay,
			readTokens: 0,
			rereads: [],
			knownReads: new Map(),
		};
		for (const child of children) child.spawnedBy = spawn;
		return spawn;
	});
	if (parent) findRereads(parent, spawns);
	return spawns;
}

function findObstacle(parent: Thread | null, index: number, children: Thread[], now: number): CannotSay | null {
	if (children.every(neverRan)) return "never-ran";
	if (!parent || index < 0) return "no-spawn";
	if (children.some(({ agent }) => isRunning(agent, now))) return "running";
	if (children.some(lacksUsage)) return "missing-usage";
	if (parent.depth >= MAX_DEPTH) return "too-deep";
	const carried = parent.steps.slice(index, nextRestart(parent, index) + 1);
	if (children.some(({ priced }) => !priced) || carried.some(({ rates }) => !rates)) return "unpriced";
	if (carried.some(({ record, prompt }) => record.estimated || prompt === 0)) return "missing-usage";
	// Only the parent's next prompt bounds an answer whose size was not logged.
	const unbounded = carried.length === 1 && children.some(({ steps }) => steps.at(-1)?.mostOutput === Infinity);
	return unbounded ? "missing-usage" : null;
}

/** Its first call was refused, or it was stopped before that. */
function neverRan({ agent: { records, incomplete, status } }: Thread): boolean {
	return records.length === 0 && !incomplete && (status === "failed" || status === "cancelled" || status === "limit");
}

function lacksUsage({ agent: { incomplete }, steps }: Thread): boolean {
	const [first] = steps;
	if (!first || incomplete || isStandIn(first.record.request_id)) return true;
	return steps.some(({ record, prompt }) => record.estimated || prompt === 0);
}
