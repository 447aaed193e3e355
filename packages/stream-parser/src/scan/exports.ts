import type { Session, SessionStart } from "@fanmeter/events";
import { isClient } from "../clients.js";
import { hashAll, type Outline } from "../digest/outline.js";
import { listEnds } from "../export/label.js";
import { listBranches } from "../export/merge.js";
import { type ExportEntry, listExport, type StoredSession, warnDamaged } from "../export/read-export.js";
import { listRecords } from "../export/versions.js";
import { listSessions, type ScannedUnit } from "./gather.js";
import { sortIntoGroups } from "./groups.js";
import type { Run } from "./run.js";
import type { Warning } from "./warnings.js";

/** Exported sessions and runs that share a session or a request, with whatever else among the inputs does. */
export interface MergeGroup {
	entries: StoredSession[];
	units: ScannedUnit[];
	runs: Run[];
	/** Whose they are. An empty name stands for sessions that carry none. */
	users: string[];
}

interface Member extends Pick<MergeGroup, "units" | "runs"> {
	entry?: ExportEntry;
	keys: Int32Array;
}

/** Spans name no requests, so nothing but this key ties them to a fork that copied some. */
const UNNAMED = "unnamed requests";

export function listExported(files: { path: string; outline: Outline }[], warnings: Warning[]): ExportEntry[] {
	return files.flatMap(({ path, outline: { whole } }) => {
		if (whole?.format !== "export") return [];
		const { entries, damaged } = listExport(path, whole.piped);
		warnings.push(...damaged.slice(0, 20).map(warnDamaged));
		return entries;
	});
}

/**
 * Sorts exported sessions and runs into groups that share nothing, without unpacking them. Those that add nothing to the
 * other inputs are left out, so that a history and its own export are read as fast as the history alone.
 */
export function planMerges(
	exported: ExportEntry[],
	groups: ScannedUnit[][],
	eventGroups: Run[][],
): { groups: ScannedUnit[][]; eventGroups: Run[][]; merges: MergeGroup[] } {
	const held = new Set(groups.flat().flatMap(({ keys }) => joinWords(keys)));
	const present = new Set(groups.flat().flatMap(listPresent));
	const countHeld = (ids: string[]): number => joinWords(hashAll(ids)).filter((hash) => held.has(hash)).length;

	function runAdds({ session }: Run): boolean {
		if (!isClient(session.source) || !present.has(session.id)) return true;
		// Some streams name their requests otherwise than the stored history does, and would count twice.
		if (countHeld(listRequestIds(session)) === 0) return false;
		const ends = listEnds(session);
		return countHeld(ends) < ends.length || session.statements.some(({ kind }) => kind === "run");
	}
	const told = eventGroups
		.map((runs) => runs.filter(runAdds))
		.map((runs): Member => ({ units: [], runs, keys: hashAll(runs.flatMap(listIds)) }));
	for (const { session } of told.flatMap(({ runs }) => runs)) present.add(session.id);
	for (const hash of told.flatMap(({ keys }) => joinWords(keys))) held.add(hash);

	const stored = exported
		.filter(({ id, user, ends }) => user !== null || !present.has(id) || countHeld(ends) < ends.length)
		.map((entry): Member => ({ units: [], runs: [], entry, keys: hashAll([entry.id, ...entry.ties]) }));
	const hasSpans = eventGroups.flat().some(({ session }) => session.source === "otlp");
	const live = [...groups.map((units): Member => ({ units, runs: [], keys: listKeys(units, hasSpans) })), ...told];
	const sets = sortIntoGroups([...live, ...stored]);
	const merged = new Set(sets.filter(isMerge).flat());
	const apart = live.filter((member) => !merged.has(member));
	return {
		groups: apart.flatMap(({ units }) => (units.length > 0 ? [units] : [])),
		eventGroups: apart.flatMap(({ runs }) => (runs.length > 0 ? [runs] : [])),
		merges: sets.filter(isMerge).map((members) => ({
			entries: members.flatMap(({ entry }) => (entry ? locate(entry) : [])),
			units: members.flatMap(({ units }) => units),
			runs: members.flatMap(({ runs }) => runs),
			users: [...new Set(members.map(({ entry }) => entry?.user ?? ""))],
		})),
	};
}

function isMerge(members: Member[]): boolean {
	if (members.some(({ entry }) => entry)) return true;
	const sessions = members.flatMap(({ runs }) => runs.map(({ session }) => session));
	if (members.some(({ units }) => units[0])) return sessions.length > 0;
	return sessions.length > 1 && sessions.some(({ source }) => isClient(source));
}

export type PersonStart = SessionStart & { user: string; source: string | null };

export function listStarts(entries: ExportEntry[]): PersonStart[] {
	const distinct = new Map(entries.map((entry) => [entry.key, entry]));
	return [...distinct.values()].flatMap(({ user, source, start }) =>
		user !== null && start ? { user, source, ...start } : [],
	);
}

/** The sessions whose own transcripts these are. Subagents may outlast theirs, and a fork's may have rows under its original's id. */
function listPresent({ outlines }: ScannedUnit): string[] {
	return outlines.map(listSessions).flatMap((sessions) => {
		const isFork = sessions.some(({ copied }) => copied);
		return sessions.filter(({ hasMain, copied }) => hasMain && copied === isFork).map(({ id }) => id);
	});
}

/** The rest of a label would only be copied to every thread. */
function locate({ key, id, checksum, path, line, offset, length, piped }: ExportEntry): StoredSession {
	return { key, id, checksum, path, line, offset, length, piped };
}

function listIds({ session }: Run): string[] {
	const ids = [session.id, ...listBranches(session), ...listRequestIds(session)];
	return session.source === "otlp" ? [...ids, UNNAMED] : ids;
}

function listKeys(units: ScannedUnit[], hasSpans: boolean): Int32Array {
	const mayCopySpans =
		hasSpans && units.some(({ outlines }) => outlines.flatMap(listSessions).some(({ copied }) => copied));
	return Int32Array.from([...units.flatMap(({ keys }) => [...keys]), ...hashAll(mayCopySpans ? [UNNAMED] : [])]);
}

function listRequestIds(session: Session): string[] {
	return listRecords(session).map(({ request_id }) => request_id);
}

/** As much of each hash's two words as one number holds. */
function joinWords(words: Int32Array): number[] {
	return Array.from(
		{ length: words.length / 2 },
		(_, at) => (words[at * 2] as number) * 2 ** 21 + ((words[at * 2 + 1] as number) >>> 11),
	);
}
