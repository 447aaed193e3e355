import { serialize } from "node:v8";
import type { Ledger, Session } from "@fanmeter/events";
import type { SessionDigest } from "../digest/digest.js";
import type { StoredSession } from "../export/read-export.js";
import { linkSessions, type RepositoryFinder } from "../link/link-sessions.js";
import type { Linked } from "../link/linked.js";
import type { FoundFile } from "./find-files.js";
import { readUnit, recallUnit, type Unit, type UnitReading } from "./units.js";
import { type Warning, warnTooDeep, warnUnreadable } from "./warnings.js";

/** A thread's share of a scan: a unit to read, or units that have been read and belong together. */
export type Task = { read: Unit; summarises: boolean } | { group: Unit[]; merge?: Merge };

/** Exported sessions, and those of event files, that belong with a group. */
export interface Merge {
	entries: StoredSession[];
	sessions: Session[];
	isIndexed?: boolean;
}

export interface Finished {
	reading?: UnitReading;
	summary?: Summary;
}

/** `value` does not cross threads, and `bytes` are made only where they are needed. */
export interface Summary {
	value?: unknown;
	bytes?: Uint8Array;
	warnings: Warning[];
}

/** What a thread works with. */
export interface Tools {
	summarise?: (ledger: Ledger) => unknown;
	/** Which summaries are needed as bytes. All of a worker's are. */
	serialises: "all" | "indexed" | "none";
	findRepository: RepositoryFinder;
}

/** Tasks that several threads share out, each taking the next when it is free. */
export interface TaskQueue {
	tasks: Task[];
	next: Int32Array;
}

export type Batch = [position: number, finished: Finished][];

const BATCH_BYTES = 16e6;

export async function workThrough(
	{ tasks, next }: TaskQueue,
	tools: Tools,
	deliver: (batch: Batch) => unknown,
): Promise<void> {
	let batch: Batch = [];
	let bytes = 0;
	for (let at = Atomics.add(next, 0, 1); at < tasks.length; at = Atomics.add(next, 0, 1)) {
		const task = tasks[at] as Task;
		batch.push([at, await runTask(task, tools)]);
		bytes += weigh(task);
		if (bytes < BATCH_BYTES) continue;
		await deliver(batch);
		[batch, bytes] = [[], 0];
	}
	await deliver(batch);
}

/** In bytes of lines to read. A database takes three times as long, and linking what was read before a quarter. */
export function weigh(task: Task): number {
	const units = "read" in task ? [task.read] : task.group;
	let bytes = 0;
	for (const { files } of units) for (const { size, part } of files) bytes += part ? 3 * size : size;
	return "read" in task ? bytes : bytes / 4 + weighExported(task.merge);
}

/** An export is a hundredth of the history that it stands for. */
function weighExported(merge: Merge | undefined): number {
	return merge?.entries.reduce((sum, { length }) => sum + length * 100, 0) ?? 0;
}

/** Most units are a whole session, so each is summarised at once, in the hope that it proves to share nothing. */
export async function runTask(task: Task, tools: Tools): Promise<Finished> {
	if ("group" in task) {
		if (!tools.summarise) return {};
		return { summary: summarise(await joinGroup(task.group, task.merge, tools), tools, task.merge?.isIndexed ?? true) };
	}
	const { sessions, ...reading } = await readUnit(task.read);
	if (!task.summarises || !tools.summarise || !mayStandAlone(sessions)) return { reading };
	return { reading, summary: summarise(link(sessions, tools), tools, true) };
}

/** Not a fork, nor a subagent apart from its parent, nor a lone file that started agents which run elsewhere, as Codex's do. */
function mayStandAlone(sessions: SessionDigest[]): boolean {
	const [first, second] = sessions;
	if (!first || (!second && first.threads.length === 1 && first.spawns.some(({ background }) => background)))
		return false;
	const ids = new Set(sessions.map(({ id }) => id));
	return sessions.every(({ parent, copied }) => !copied && (parent === null || ids.has(parent)));
}

type LinkedGroup = Linked & { warnings: Warning[] };

/** `origins` has the file that each digest came from. */
async function linkUnits(
	units: Unit[],
	tools: Pick<Tools, "findRepository">,
): Promise<LinkedGroup & { origins: Map<SessionDigest, FoundFile> }> {
	const origins = new Map<SessionDigest, FoundFile>();
	const lost: Warning[] = [];
	for (const unit of units) {
		for (const { file, outcome } of await recallUnit(unit)) {
			if ("digest" in outcome) for (const session of outcome.digest.sessions) origins.set(session, file);
			else lost.push(warnUnreadable(file.path, outcome.problem));
		}
	}
	const linked = link([...origins.keys()], tools);
	linked.warnings.unshift(...lost);
	return { origins, ...linked };
}

/** `sessions` and the rest stay those of the units alone. */
export async function joinGroup(
	units: Unit[],
	merge: Merge | undefined,
	tools: Pick<Tools, "findRepository">,
): ReturnType<typeof linkUnits> {
	const linked = await linkUnits(units, tools);
	if (!merge) return linked;
	const { readExported } = await import("../export/read-export.js");
	const { ledger, warnings } = readExported(merge.entries, [...linked.ledger, ...merge.sessions]);
	return { ...linked, ledger, warnings: [...linked.warnings, ...warnings] };
}

function link(sessions: SessionDigest[], { findRepository }: Pick<Tools, "findRepository">): LinkedGroup {
	const linked = linkSessions(sessions, findRepository);
	const flattened = linked.sessions.filter((one) => one.flattened);
	return { warnings: flattened.map(({ session }) => warnTooDeep(session.id)), ...linked };
}

function summarise({ ledger, warnings }: LinkedGroup, tools: Tools, isIndexed: boolean): Summary {
	const value = tools.summarise?.(ledger);
	const serialises = tools.serialises === "all" || (tools.serialises === "indexed" && isIndexed);
	return { value, bytes: serialises ? serialize(value) : undefined, warnings };
}
