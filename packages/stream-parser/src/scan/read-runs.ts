import { eventsOfSession, groupBy, type Ledger, type RunEvent, type Session } from "@fanmeter/events";
import type { SessionDigest } from "../digest/digest.js";
import { identify } from "../export/merge.js";
import { listRecords } from "../export/versions.js";
import { isTooNested, MAX_DEPTH } from "../limits.js";
import { traceLineage } from "../link/lineage.js";
import type { LinkedSession } from "../link/linked.js";
import { collectText } from "../run/session-text.js";
import type { MergeGroup } from "./exports.js";
import { FactReader, mapTextFiles } from "./fact-reader.js";
import { type Input, listReadable } from "./gather.js";
import {
	type History,
	listUnitSessions,
	type OpenHistory,
	openHistory,
	type ReadOptions,
	withScan,
} from "./history.js";
import { createRepositoryFinder } from "./repositories.js";
import type { Run } from "./run.js";
import { joinGroup } from "./tasks.js";
import { NEVER } from "./units.js";
import type { Warning } from "./warnings.js";

/** Sessions whose totals rest on each other's, as a fork's do on its original's. */
export interface RunGroup {
	/** Price this once. Each run's session is a part of it. */
	ledger: Ledger;
	runs: AsyncIterable<Run>;
}

export interface RunOptions extends ReadOptions {
	/** With false, a transcript is not read again for its text, which is most of the work. */
	text?: boolean;
}

/** All that is needed to read one group. It is plain data, so another thread can take it. */
export interface GroupJob extends MergeGroup {
	/** Its inputs tell of the same sessions or requests, and must be joined. */
	isMerge: boolean;
	wanted: Set<string>;
	text: boolean;
	/** It has fewer where a session is both in an export and elsewhere. */
	mostRuns: number;
	/** Of its transcripts. */
	bytes: number;
}

/** The events of each session or run, read one session at a time. `warnings` is whole once all have been read. */
export async function openRuns(
	inputs: Input[],
	options: RunOptions = {},
): Promise<History & { groups: AsyncIterable<RunGroup>; jobs: GroupJob[] }> {
	const open = await withScan(inputs, options, (scan) => openHistory(inputs, options, scan, true));
	const jobs = listJobs(open, options);
	async function* listGroups(): AsyncIterable<RunGroup> {
		for (const job of jobs) yield readGroup(job, open.history.warnings);
	}
	return { ...open.history, jobs, groups: listGroups() };
}

/** All runs at once, and one ledger of them and of the sessions that they share requests with. All text is in memory. */
export async function readRuns(
	inputs: Input[],
	options: ReadOptions = {},
): Promise<History & { runs: Run[]; ledger: Ledger }> {
	const { groups, jobs, ...history } = await openRuns(inputs, options);
	const runs: Run[] = [];
	const all: RunGroup[] = [];
	for await (const group of groups) {
		all.push(group);
		for await (const run of group.runs) runs.push(run);
	}
	return { ...history, runs, ledger: all.flatMap(({ ledger }) => ledger) };
}

function listJobs({ groups, merges, eventGroups, history }: OpenHistory, { text = true }: RunOptions): GroupJob[] {
	const asked = new Set(history.sessions);
	const empty = { units: [], runs: [], entries: [], users: [], isMerge: false };
	const parts = [
		...groups.map((units) => ({ ...empty, units })),
		...merges.map((merge) => ({ ...merge, isMerge: true })),
		...eventGroups.map((runs) => ({ ...empty, runs })),
	];
	const findStart = ({ units, runs }: MergeGroup): number =>
		units.reduce((first, { outline }) => Math.min(first, outline.opened), runs[0]?.events[0]?.time ?? NEVER);
	return parts
		.sort((a, b) => findStart(a) - findStart(b))
		.map((part) => {
			const outlines = part.units.flatMap(listUnitSessions);
			// A subagent's root is a run even where its own file is gone.
			const { findRoot } = traceLineage(outlines);
			const stored = new Set(outlines.map(({ id }) => findRoot(id)));
			const ids = [
				...stored,
				...part.runs.map(({ session }) => session.id),
				...part.entries.map(({ id }) => id),
			].filter((id) => asked.has(id));
			const bytes = part.units.flatMap(({ files }) => files).reduce((sum, { size }) => sum + size, 0);
			return { ...part, text, wanted: new Set(ids), mostRuns: ids.length, bytes };
		});
}

/** What goes wrong is added to `warnings`, which is whole once all the runs have been read. */
export async function readGroup(
	{ units, runs, entries, isMerge, wanted, text }: GroupJob,
	warnings: Warning[],
): Promise<RunGroup> {
	const sessions = runs.map(({ session }) => session);
	const merge = isMerge ? { entries, sessions } : undefined;
	const linked = await joinGroup(units.map(listReadable), merge, { findRepository: createRepositoryFinder() });
	const ledger = merge ? linked.ledger : [...linked.ledger, ...sessions];
	warnings.push(...linked.warnings);
	const files = mapTextFiles(units);
	const facts = new FactReader(files, warnings);
	const linkedById = groupBy(linked.sessions, ({ session }) => session.id);

	async function readRun(session: Session): Promise<Run> {
		const one = linkedById.get(session.id)?.[0];
		if (!one) {
			const run = runs.find((run) => run.session === session) ?? runs.find((run) => tellsAll(run, session));
			return run ? limitNesting({ ...run, session }, warnings) : withoutText(session, async () => null);
		}
		const withText = async (reader: FactReader, paths?: Set<string | undefined>): Promise<Run> => {
			const events = eventsOfSession(session, collectText(one, await reader.read(one, paths), linked.records));
			return limitNesting({ events, session }, warnings);
		};
		const readAgent = async (agentId: string): Promise<RunEvent[]> => {
			const paths = new Set(findDigests(one, agentId).map((digest) => linked.origins.get(digest)?.path));
			return (await withText(new FactReader(files, warnings), paths)).events;
		};
		return text ? withText(facts) : withoutText(session, readAgent);
	}

	async function* listRuns(): AsyncIterable<Run> {
		for (const session of ledger) if (wanted.has(session.id)) yield readRun(session);
	}
	return { ledger, runs: listRuns() };
}

/** A run's own events have its text, but stand for a merged session only if no other input added to it. */
function tellsAll({ session: told }: Run, session: Session): boolean {
	return identify(told) === identify(session) && listRecords(told).length === listRecords(session).length;
}

/** Its events are made each time that they are asked for, since a reader of the Session alone needs none. */
function withoutText(session: Session, readAgent: Run["readAgent"]): Run {
	return {
		session,
		readAgent,
		get events() {
			return eventsOfSession(session);
		},
	};
}

/** Those that hold an agent's own rows or, if none does, its parent's, which hold its task and its result. */
function findDigests({ byName, parts }: LinkedSession, agentId: string): SessionDigest[] {
	const member = byName.get(agentId);
	const threads = new Set(member?.threads.length === 0 ? member.parent?.threads : member?.threads);
	return parts.flatMap(({ digest }) => (digest.threads.some((thread) => threads.has(thread)) ? digest : []));
}

/** Takes out a call's input that no program could print. */
function limitNesting(run: Run, warnings: Warning[]): Run {
	const calls = run.events.filter((event) => event.type === "tool.called").filter(({ input }) => isTooNested(input));
	if (calls.length === 0) return run;
	const ids = new Set(calls.map(({ tool_call_id }) => tool_call_id));
	for (const id of ids) {
		const message = `In session ${run.session.id}, the input of call ${id} nests more than ${MAX_DEPTH} deep, and is left out.`;
		warnings.push({ code: "too-deep", message });
	}
	const strip = <Part extends object>(part: Part): Part =>
		"input" in part && "tool_call_id" in part && ids.has(part.tool_call_id as string) ? { ...part, input: null } : part;
	const events = run.events.map((event): RunEvent => {
		return event.type === "request.finished" ? { ...event, content: event.content.map(strip) } : strip(event);
	});
	return { ...run, events };
}
