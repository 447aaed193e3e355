import { statSync } from "node:fs";
import { mayBeClients } from "../clients.js";
import type { Outline } from "../digest/outline.js";
import { InputError } from "../limits.js";
import { type Lineage, traceLineage } from "../link/lineage.js";
import { asText, type Row } from "../sources/json.js";
import { type Candidate, type Choice, chooseSessions, isOfProjects } from "./choose-sessions.js";
import type { MergeGroup, PersonStart } from "./exports.js";
import { gather, type Input, listSessions, type ScannedUnit } from "./gather.js";
import { sortIntoGroups } from "./groups.js";
import { createRepositoryFinder } from "./repositories.js";
import type { Run } from "./run.js";
import { type IndexOptions, ScanIndex } from "./scan-index.js";
import type { Tools } from "./tasks.js";
import { Threads, type WorkerOptions } from "./threads.js";
import { NEVER } from "./units.js";
import { type Warning, warnOfLosses, warnUnreadable, warnUnrecognised } from "./warnings.js";

export interface ReadOptions extends WorkerOptions, Choice {
	/** Only these clients' sessions. The engine's runs are those of `engine`. */
	sources?: readonly string[];
	/** Only these sessions, each by its id or a start of it that no other has. */
	sessions?: readonly string[];
	/** The inputs came from `findHistories`, so one that holds nothing is no error while another holds something. */
	found?: boolean;
	/** Keeps what each file says, so that only what changed is read again. Without it, nothing is kept. */
	index?: IndexOptions;
}

export interface History {
	/**
	 * Every file that was read, by its real path, with the sessions that it is a part of. `forked` marks one that holds
	 * rows copied from another session, and `subagent` one that holds only subagents'.
	 */
	files: { path: string; source: string | null; sessions: string[]; forked: boolean; subagent: boolean }[];
	/** The whole ids of the sessions and runs that were asked for, or else of all. */
	sessions: string[];
	/** How each of those sessions began that an export gives to a person. */
	starts: PersonStart[];
	/** The rows of any cost logs, unchecked, for `@fanmeter/metering` to read. */
	logRows: { path: string; line: number; row: Row }[];
	warnings: Warning[];
}

/** What one scan works with, from its first file to its last summary. */
export interface Scan {
	index: ScanIndex | undefined;
	threads: Threads;
	tools: Tools;
}

/** The inputs, sorted into groups that can be metered alone. */
export interface OpenHistory {
	history: History;
	groups: ScannedUnit[][];
	/** The runs in files of our own events. */
	eventGroups: Run[][];
	/** Exported sessions, and runs that other inputs tell of too. The groups that they overlap are here, and not above. */
	merges: MergeGroup[];
}

interface ScannedFile {
	path: string;
	outline: Outline;
	unit: ScannedUnit;
}

/** A cost log is written by a hook of this client's. */
const LOG_SOURCE = "claude-code";
const MAX_CANDIDATES_NAMED = 5;

/** Saves the index and ends the threads once `use` is done, however it ends. */
export async function withScan<Result>(
	inputs: Input[],
	options: ReadOptions & Pick<Tools, "summarise">,
	use: (scan: Scan) => Promise<Result>,
): Promise<Result> {
	const index = options.index && new ScanIndex(options.index);
	const serialises = options.index?.key === undefined ? "none" : "indexed";
	const tools: Tools = { summarise: options.summarise, serialises, findRepository: createRepositoryFinder() };
	const threads = new Threads(tools, options);
	try {
		return await use({ index, threads, tools });
	} finally {
		threads.close();
		index?.close(inputs.some(isFolder));
	}
}

export async function openHistory(
	inputs: Input[],
	options: ReadOptions,
	scan: Scan,
	detail: boolean,
): Promise<OpenHistory> {
	const { sources, found } = options;
	const { units, warnings } = await gather(inputs, { ...scan, found, detail, summarises: !options.sessions });
	const all = listFiles(units);
	const isWanted = (source: string | undefined): boolean => sources?.includes(source ?? "") ?? true;
	const outlines = units.flatMap(listUnitSessions);
	const lineage = traceLineage(outlines);

	let groups = sortIntoGroups(units.filter((unit) => listUnitSessions(unit).some(({ source }) => isWanted(source))))
		.map((group) => ({ group, opened: group.reduce((first, { outline }) => Math.min(first, outline.opened), NEVER) }))
		.sort((a, b) => a.opened - b.opened)
		.map(({ group }) => group);
	let eventGroups: Run[][] = [];
	if (all.some(({ outline }) => outline.own?.events.length || outline.whole?.format === "otlp")) {
		// Loading the schema takes longer than reading a small transcript does.
		const { readEventFiles } = await import("./event-files.js");
		eventGroups = readEventFiles(all, { isWanted, warnings });
	}

	const hasExports = all.some(({ outline }) => outline.whole?.format === "export");
	const mayOverlap = eventGroups.flat().some(({ session }) => mayBeClients(session.source));
	const exported = hasExports || mayOverlap ? await import("./exports.js") : undefined;
	const entries = exported?.listExported(all, warnings).filter(({ source }) => isWanted(source ?? undefined)) ?? [];

	const finished = [...eventGroups.flat().map(({ session }) => session), ...entries];
	const sessions = findAsked(groups.flat().flatMap(listUnitSessions), finished, lineage, options, scan);
	let merges: MergeGroup[] = [];
	if (exported) ({ groups, eventGroups, merges } = exported.planMerges(entries, groups, eventGroups));
	const narrows = options.sessions || options.users || options.projects;
	if (narrows) {
		const isAsked = ({ id }: { id: string }): boolean => sessions.has(lineage.findRoot(id));
		const holdsUnit = (group: ScannedUnit[]): boolean => group.flatMap(listUnitSessions).some(isAsked);
		const holdsRun = (group: Run[]): boolean => group.some(({ session }) => sessions.has(session.id));
		groups = groups.filter(holdsUnit);
		eventGroups = eventGroups.filter(holdsRun);
		merges = merges.filter(({ units, runs, entries }) => holdsUnit(units) || holdsRun(runs) || entries.some(isAsked));
	} else if (!sources) for (const { path, outline } of all) if (outline.whole) scan.index?.sweep(path);
	const kept = new Set([...groups.flat(), ...merges.flatMap(({ units }) => units)]);
	// What was lost of other sessions is no news to whoever asks for one.
	const asked = new Set(eventGroups.length > 0 ? all.flatMap(({ unit, outline }) => (outline.own ? unit : [])) : []);
	const troubled = options.sessions ? units.filter((unit) => kept.has(unit) || asked.has(unit)) : units;
	const files =
		sources || narrows ? all.filter(({ unit, outline }) => kept.has(unit) || outline.own || outline.whole) : all;
	const logs =
		isWanted(LOG_SOURCE) && !options.sessions && !options.users ? files.filter(({ outline }) => outline.own) : [];
	const logRows = logs.flatMap(({ path, outline }) => outline.own?.logRows.map((row) => ({ path, ...row })) ?? []);
	const history = {
		files: files.map((file) => describeFile(file, lineage)),
		sessions: [...sessions],
		starts: exported?.listStarts(entries.filter(({ id }) => sessions.has(id))) ?? [],
		logRows: logRows.filter(({ row }) => isOfProjects({ project: asText(row.project) }, options.projects)),
		warnings: [...warnings, ...troubled.flatMap(warnOfUnit)],
	};
	return { history, groups, eventGroups, merges };
}

/** The whole ids of the sessions that the options ask for, among transcripts and the sessions of event files and exports. */
function findAsked(
	outlines: Outline["sessions"],
	finished: Candidate[],
	lineage: Lineage,
	options: ReadOptions,
	{ tools }: Scan,
): Set<string> {
	let ids = new Set([...outlines.map(({ id }) => lineage.findRoot(id)), ...finished.map(({ id }) => id)]);
	if (options.sessions) {
		const names = [...ids, ...outlines.map(({ id }) => id)];
		ids = new Set(options.sessions.map((start) => findSession(start, names, lineage)));
	}
	if (!options.users && !options.projects) return ids;
	const located = outlines.map(({ id, project }) => ({
		id,
		project,
		repository: project && tools.findRepository(project),
	}));
	return chooseSessions(ids, [...located, ...finished], options);
}

export function listUnitSessions({ outline }: ScannedUnit): Outline["sessions"] {
	return outline.outlines.flatMap((one) => listSessions(one ?? undefined));
}

/** The files that were read. */
function listFiles(units: ScannedUnit[]): ScannedFile[] {
	const files: ScannedFile[] = [];
	for (const unit of units) {
		unit.outlines.forEach((outline, at) => {
			if (outline.problem === undefined && !outline.unrecognised)
				files.push({ path: unit.files[at]?.path as string, outline, unit });
		});
	}
	return files;
}

/** One for each file that was not read, and each line that was lost. */
function warnOfUnit({ files, outlines }: ScannedUnit): Warning[] {
	return outlines.flatMap((outline, at) => {
		const path = files[at]?.path as string;
		if (outline.problem !== undefined) return warnUnreadable(path, outline.problem);
		return outline.unrecognised ? warnUnrecognised(path) : warnOfLosses(path, outline.losses);
	});
}

function isFolder(input: Input): boolean {
	try {
		return typeof input === "string" && statSync(input).isDirectory();
	} catch {
		// What is gone may have been a folder whose files the index still tells of.
		return true;
	}
}

function findSession(start: string, names: string[], lineage: Lineage): string {
	const matches = names.includes(start) ? [start] : names.filter((name) => name.startsWith(start));
	const [first, ...others] = new Set(matches.map(lineage.findRoot));
	if (first === undefined) throw new InputError("no_session", `No session's id begins with ${start}.`);
	if (others.length === 0) return first;
	const some = [first, ...others].slice(0, MAX_CANDIDATES_NAMED).join(", ");
	const message = `${others.length + 1} sessions' ids begin with ${start}, such as ${some}. Give more of the id.`;
	throw new InputError("ambiguous_session", message);
}

function describeFile({ path, outline: { sessions } }: ScannedFile, lineage: Lineage): History["files"][number] {
	const roots = sessions.map(({ id }) => lineage.findRoot(id));
	return {
		path,
		source: sessions[0]?.source ?? null,
		sessions: roots.length > 1 ? [...new Set(roots)] : roots,
		forked: sessions.some(({ copied }) => copied),
		subagent: sessions.length > 0 && sessions.every((one) => !one.stream && (!one.hasMain || one.parent !== null)),
	};
}
