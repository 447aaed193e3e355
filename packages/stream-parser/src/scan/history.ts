import type { SessionDigest } from "../digest/digest.js";
import { InputError } from "../limits.js";
import { type Lineage, traceLineage } from "../link/lineage.js";
import { linkSessions, type RepositoryFinder } from "../link/link-sessions.js";
import type { Linked } from "../link/linked.js";
import type { Row } from "../sources/json.js";
import { gather, type Input, type ScannedFile } from "./gather.js";
import { sortIntoGroups } from "./groups.js";
import { readFile } from "./read-file.js";
import { createRepositoryFinder } from "./repositories.js";
import type { Run } from "./run.js";
import { type IndexOptions, ScanIndex } from "./scan-index.js";
import { type Warning, warnTooDeep, warnUnreadable } from "./warnings.js";

export interface ReadOptions {
	/** Only these clients' sessions. The engine's runs are those of `engine`. */
	sources?: readonly string[];
	/** Only these sessions, each by its id or a start of it that no other has. */
	sessions?: readonly string[];
	/** The inputs came from `findHistories`, so one that holds nothing is no error while another holds something. */
	found?: boolean;
	/** Keeps what each file says, so that only what changed is read again. Without it, nothing is kept. */
	index?: IndexOptions;
	/** For a bundled program: where its copy of `@fanmeter/stream-parser/worker` lies. */
	workerUrl?: URL;
}

export interface History {
	/**
	 * Every file that was read, by its real path, with the sessions that it is a part of. `forked` marks one that holds
	 * rows copied from another session, and `subagent` one that holds only subagents'.
	 */
	files: { path: string; source: string | null; sessions: string[]; forked: boolean; subagent: boolean }[];
	/** The whole ids of the sessions and runs that were asked for, or else of all. */
	sessions: string[];
	/** The rows of any cost logs, unchecked, for `@fanmeter/metering` to read. */
	logRows: { path: string; line: number; row: Row }[];
	warnings: Warning[];
}

/** The inputs, sorted into groups that can be metered alone. */
export interface OpenHistory {
	history: History;
	groups: ScannedFile[][];
	/** The runs in files of our own events. */
	eventGroups: Run[][];
	index: ScanIndex | undefined;
	findRepository: RepositoryFinder;
}

/** A cost log is written by a hook of this client's. */
const LOG_SOURCE = "claude-code";
const MAX_CANDIDATES_NAMED = 5;

export async function openHistory(inputs: Input[], options: ReadOptions, detail: boolean): Promise<OpenHistory> {
	const { sources, found, workerUrl } = options;
	const index = options.index && new ScanIndex(options.index);
	const { files: all, warnings } = await gather(inputs, {
		index,
		quick: options.index?.quick,
		found,
		workerUrl,
		detail,
	});
	const isWanted = (source: string | undefined): boolean => sources?.includes(source ?? "") ?? true;
	const outlines = all.flatMap(({ outline }) => outline.sessions);
	const lineage = traceLineage(outlines);

	let groups = sortIntoGroups(all.filter(({ outline }) => outline.sessions.some(({ source }) => isWanted(source))));
	groups = groups
		.map((group) => ({ group, opened: findOpening(group) }))
		.sort((a, b) => a.opened - b.opened)
		.map(({ group }) => group);
	let eventGroups: Run[][] = [];
	if (all.some(({ digest }) => digest?.events.length)) {
		// Loading the schema takes longer than reading a small transcript does.
		const { readEventFiles } = await import("./event-files.js");
		const stored = new Set(outlines.map(({ id }) => id));
		eventGroups = readEventFiles(all, { stored, isWanted, warnings });
	}

	const listRoots = (group: ScannedFile[]): string[] => group.flatMap((file) => findRoots(file, lineage));
	let sessions = [...new Set([...groups.flatMap(listRoots), ...eventGroups.flat().map(({ session }) => session.id)])];
	if (options.sessions) {
		const names = [...sessions, ...groups.flat().flatMap(({ outline }) => outline.sessions.map(({ id }) => id))];
		sessions = [...new Set(options.sessions.map((start) => findSession(start, names, lineage)))];
		groups = groups.filter((group) => listRoots(group).some((id) => sessions.includes(id)));
		eventGroups = eventGroups.filter((group) => group.some((run) => sessions.includes(run.session.id)));
	}
	const kept = new Set(groups.flat());
	const files = all.filter((file) => kept.has(file) || file.outline.hasOwnRows || (!sources && !options.sessions));
	const logs = isWanted(LOG_SOURCE) && !options.sessions ? files : [];
	const history = {
		files: files.map((file) => describeFile(file, lineage)),
		sessions,
		logRows: logs.flatMap(({ path, digest }) => digest?.logRows.map((row) => ({ path, ...row })) ?? []),
		warnings,
	};
	return { history, groups, eventGroups, index, findRepository: createRepositoryFinder() };
}

export async function linkGroup(group: ScannedFile[], open: OpenHistory): Promise<Linked & { warnings: Warning[] }> {
	const digests: SessionDigest[] = [];
	const lost: Warning[] = [];
	for (const file of group) {
		const { path, size } = file;
		const kept = file.digest ?? open.index?.findDigest(path);
		// Another process may have replaced the digest that the outline was kept with.
		const outcome = kept ? { digest: kept, problem: undefined } : await readFile({ path, size });
		if (outcome.problem !== undefined) lost.push(warnUnreadable(path, outcome.problem));
		else for (const session of outcome.digest.sessions) digests.push(structuredClone(session));
	}
	const linked = linkSessions(digests, open.findRepository);
	const warnings = linked.sessions.filter(({ flattened }) => flattened).map(({ session }) => warnTooDeep(session.id));
	return { ...linked, warnings: [...lost, ...warnings] };
}

function findOpening(group: ScannedFile[]): number {
	let first = Number.MAX_SAFE_INTEGER;
	for (const { outline } of group) for (const { opened } of outline.sessions) first = Math.min(first, opened ?? first);
	return first;
}

function findRoots({ outline }: ScannedFile, lineage: Lineage): string[] {
	const roots = outline.sessions.map(({ id }) => lineage.findRoot(id));
	return roots.length > 1 ? [...new Set(roots)] : roots;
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

function describeFile(file: ScannedFile, lineage: Lineage): History["files"][number] {
	const { sessions } = file.outline;
	return {
		path: file.path,
		source: sessions[0]?.source ?? null,
		sessions: findRoots(file, lineage),
		forked: sessions.some(({ copied }) => copied),
		subagent: sessions.length > 0 && sessions.every((one) => !one.stream && (!one.hasMain || one.parent !== null)),
	};
}
