import type { SessionStart } from "@fanmeter/events";
import { hashAll, type Outline } from "../digest/outline.js";
import { listRecords } from "../export/merge.js";
import { type ExportEntry, listExport, type StoredSession, warnDamaged } from "../export/read-export.js";
import { listSessions, type ScannedUnit } from "./gather.js";
import { sortIntoGroups } from "./groups.js";
import type { Run } from "./run.js";
import type { Warning } from "./warnings.js";

/** Exported sessions that share a session or a request, with whatever else among the inputs does. */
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

export function listExported(files: { path: string; outline: Outline }[], warnings: Warning[]): ExportEntry[] {
	return files.flatMap(({ path, outline: { whole } }) => {
		if (whole?.format !== "export") return [];
		const { entries, damaged } = listExport(path, whole.piped);
		warnings.push(...damaged.slice(0, 20).map(warnDamaged));
		return entries;
	});
}

/**
 * Sorts exported sessions into groups that share nothing, without unpacking them. Those that add nothing to the other
 * inputs are left out, so that a history and its own export are read as fast as the history alone.
 */
export function planMerges(
	exported: ExportEntry[],
	groups: ScannedUnit[][],
	eventGroups: Run[][],
): { groups: ScannedUnit[][]; eventGroups: Run[][]; merges: MergeGroup[] } {
	const live = [
		...groups.map(
			(units): Member => ({ units, runs: [], keys: Int32Array.from(units.flatMap(({ keys }) => [...keys])) }),
		),
		...eventGroups.map((runs): Member => ({ units: [], runs, keys: hashAll(runs.flatMap(listIds)) })),
	];
	const held = new Set(live.flatMap(({ keys }) => joinWords(keys)));
	const present = new Set([
		...groups.flat().flatMap(listPresent),
		...eventGroups.flat().map(({ session }) => session.id),
	]);
	const adds = ({ id, user, ends }: ExportEntry): boolean =>
		user !== null || !present.has(id) || joinWords(hashAll(ends)).some((hash) => !held.has(hash));
	const stored = exported
		.filter(adds)
		.map((entry): Member => ({ units: [], runs: [], entry, keys: hashAll([entry.id, ...entry.ties]) }));
	const sets = sortIntoGroups([...live, ...stored]);
	const isMerge = (members: Member[]): boolean =>
		members.some(({ entry }) => entry) ||
		(members.some(({ units }) => units[0]) && members.some(({ runs }) => runs[0]));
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
	return [session.id, ...listRecords(session).map(({ request_id }) => request_id)];
}

/** As much of each hash's two words as one number holds. */
function joinWords(words: Int32Array): number[] {
	return Array.from(
		{ length: words.length / 2 },
		(_, at) => (words[at * 2] as number) * 2 ** 21 + ((words[at * 2 + 1] as number) >>> 11),
	);
}
