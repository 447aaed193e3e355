import { groupBy, isStandIn } from "@fanmeter/events";
import type { PricedAgent, PricedTree, Pricer } from "@fanmeter/metering";
import type { CannotSay } from "../types.js";
import { BYTES_PER_TOKEN, readSteps, type Step } from "./steps.js";

const MAX_DEPTH = 100;

export interface Thread {
	agent: PricedAgent;
	steps: Step[];
	/** Its first prompt, in two parts: the results of calls that its parent named, which are work, and the rest. */
	preloaded: number;
	floor: number;
	/** Its largest prompt. */
	peak: number;
	/** The client marked a compaction in it. */
	compacted: boolean;
	priced: boolean;
	depth: number;
	spawnedBy: Spawn | null;
}

/** A reply that started subagents. Those that no known reply started stand together, with an `index` of -1. */
export interface Spawn {
	parent: Thread | null;
	index: number;
	children: Thread[];
	time: number | null;
	cannotSay: CannotSay | null;
}

/** A spawn that can be replayed. */
export interface SoundSpawn extends Spawn {
	parent: Thread;
}

export interface Session {
	threads: Thread[];
	spawns: Spawn[];
}

export function readSession({ agents }: PricedTree, pricer: Pricer): Session {
	const threads = agents.map((agent) => readThread(agent, pricer));
	const byId = new Map<string | undefined, Thread>(threads.map((thread) => [thread.agent.id, thread]));
	for (const thread of threads) thread.depth = (byId.get(thread.agent.parent_id)?.depth ?? -1) + 1;
	const subagents = threads.filter(({ agent }) => agent.thread === "subagent");
	const families = groupBy(subagents, ({ agent, depth }) => {
		const parent = byId.get(agent.parent_id);
		return parent && parent.depth < depth ? parent : null;
	});
	return { threads, spawns: [...families].flatMap(([parent, children]) => readSpawns(parent, children)) };
}

export function isSound(spawn: Spawn): spawn is SoundSpawn {
	return spawn.cannotSay === null;
}

function readThread(agent: PricedAgent, pricer: Pricer): Thread {
	const steps = readSteps(agent.charges, pricer);
	const peak = steps.reduce((most, { prompt }) => Math.max(most, prompt), 0);
	const compacted = steps.some(({ record }) => record.after_compaction);
	const first = steps[0]?.prompt ?? 0;
	const handed = agent.calls.reduce((sum, call) => sum + (call.preloaded ? (call.result_bytes ?? 0) : 0), 0);
	const preloaded = Math.min(first, Math.round(handed / BYTES_PER_TOKEN));
	const priced = steps.every(({ rates }) => rates);
	return { agent, steps, preloaded, floor: first - preloaded, peak, compacted, priced, depth: 0, spawnedBy: null };
}

function readSpawns(parent: Thread | null, family: Thread[]): Spawn[] {
	const indexes = new Map<string | undefined, number>();
	parent?.steps.forEach(({ record }, index) => {
		indexes.set(record.request_id, index);
	});
	const replies = groupBy(family, ({ agent }) => indexes.get(agent.spawn?.request_id) ?? -1);
	return [...replies].map(([index, children]) => {
		const [{ agent }] = children;
		const time = parent?.steps[index]?.record.time ?? agent.started_at ?? agent.records[0]?.time ?? null;
		const spawn: Spawn = { parent, index, children, time, cannotSay: findObstacle(parent, index, children) };
		for (const child of children) child.spawnedBy = spawn;
		return spawn;
	});
}

function findObstacle(parent: Thread | null, index: number, children: Thread[]): CannotSay | null {
	if (children.some(({ agent }) => agent.status === "running")) return "running";
	if (children.some(lacksUsage)) return "missing-usage";
	if (!parent || index < 0) return "no-spawn";
	if (parent.depth >= MAX_DEPTH) return "too-deep";
	const carried = parent.steps.slice(index, nextRestart(parent, index) + 1);
	if (children.some(({ priced }) => !priced) || carried.some(({ rates }) => !rates)) return "unpriced";
	if (carried.some(({ record }) => record.estimated)) return "missing-usage";
	// Only the parent's next prompt bounds an answer whose size was not logged.
	const unbounded = carried.length === 1 && children.some(({ steps }) => !steps.at(-1)?.record.exact);
	return unbounded ? "missing-usage" : null;
}

function lacksUsage({ agent: { incomplete, records } }: Thread): boolean {
	const [first] = records;
	return !first || incomplete === true || isStandIn(first.request_id) || records.some(({ estimated }) => estimated);
}

/** A child that used no tool did its work in its answer. Any other's answer is a report of its work. */
export function usedTools({ steps, preloaded }: Thread): boolean {
	return steps.length > 1 || preloaded > 0;
}

/** Where the context that holds a step ends: at the next compaction, or past the last step. */
export function nextRestart({ steps }: Thread, index: number): number {
	let end = index + 1;
	while (end < steps.length && !steps[end]?.restarts) end++;
	return end;
}
