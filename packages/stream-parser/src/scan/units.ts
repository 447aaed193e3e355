import { serialize } from "node:v8";
import { groupBy } from "@fanmeter/events";
import type { Digest, SessionDigest } from "../digest/digest.js";
import { decodeDigest, type EncodedDigest, encodeDigest } from "../digest/encoding.js";
import { hashIds, type Outline, outlineDigest } from "../digest/outline.js";
import type { DocumentPart, SourceName } from "../sources/source.js";
import { SOURCES } from "../sources/sources.js";
import { type Blob, readValue } from "./blobs.js";
import type { Checkpoint } from "./checkpoint.js";
import type { FoundFile } from "./find-files.js";
import { type Failure, findSplitDocument, type Reading, readFile, stampCompanions } from "./read-file.js";
import { joinStamps, type Stamp, sameStamp, sign } from "./stamps.js";

/** The files that their paths show to be one session's. One thread reads them, and the index keeps them together. */
export interface Unit {
	key: string;
	files: FoundFile[];
	/** Its files' digests, as an earlier reading left them. */
	digests?: Blob;
}

/** What is known of a unit without its digests. */
export interface UnitOutline {
	/** Null where it must be read again next time. */
	signature: number | null;
	/** Its first time. */
	opened: number;
	/** One for each file. Null repeats the one before, as a session's subagents mostly do. */
	outlines: (Outline | Failure | null)[];
}

export interface UnitReading {
	outline: UnitOutline;
	keys: Int32Array;
	digests: Uint8Array;
}

type KeptFile = { path: string; stamp: Stamp | null; source?: SessionDigest["source"] } & (
	| { digest: EncodedDigest; checkpoint?: undefined }
	| { checkpoint: Checkpoint }
);

export const NEVER = Number.MAX_SAFE_INTEGER;

export async function sortIntoUnits(files: FoundFile[]): Promise<Unit[]> {
	const pieces: FoundFile[] = [];
	for (const file of files) {
		const format = findSplitDocument(file.path)?.format;
		const parts = format ? await format.split?.(file.path) : undefined;
		if (!parts?.length) pieces.push(file);
		else for (const piece of describeParts(file, parts)) pieces.push(piece);
	}
	// In one order however they were named, or the index would take them for another unit.
	const byPath = (a: FoundFile, b: FoundFile): number => (a.path < b.path ? -1 : 1);
	return Array.from(groupBy(pieces, findFamily), ([key, group]) => ({ key, files: group.sort(byPath) }));
}

function describeParts({ path, size }: FoundFile, parts: DocumentPart[]): FoundFile[] {
	const bytes = size / parts.reduce((sum, { weight }) => sum + weight, 0);
	return parts.map(({ stamp, weight, ...part }) => ({ path, size: weight * bytes, stamp, part }));
}

/** A part's own stamp tells of all that it rests on. */
function stampWhole({ path, stamp, part }: FoundFile, source: SourceName | undefined, now?: number): Stamp | null {
	return part ? stamp : joinStamps(stamp, stampCompanions(path, source, now));
}

export function nameFiles(files: FoundFile[]): string {
	return files.map(({ path }) => path).join("\0");
}

export function listOutlines({ outlines }: UnitOutline): (Outline | Failure)[] {
	let last: Outline | Failure;
	return outlines.map((outline) => {
		last = outline ?? last;
		return last;
	});
}

/** Whether the unit's files are as they were when this was read of them. */
export function isCurrent({ files }: Unit, outline: UnitOutline, now: number): boolean {
	if (outline.signature === null || outline.outlines.length !== files.length) return false;
	const outlines = listOutlines(outline) as Outline[];
	const stamps = files.map((file, at) => stampWhole(file, outlines[at]?.sessions[0]?.source, now));
	return sign(nameFiles(files), stamps) === outline.signature;
}

/** Reads the files that have changed, each from where it was left if it has only grown. */
export async function readUnit(unit: Unit): Promise<UnitReading & { sessions: SessionDigest[] }> {
	const earlier = listKept(unit);
	const outcomes: (Reading | Failure)[] = [];
	const kept: KeptFile[] = [];
	for (const file of unit.files) {
		const old = earlier.get(file.path);
		const unchanged = !!old && sameStamp(old.stamp, stampWhole(file, old.source));
		const outcome = await recall(file, old, unchanged, true);
		outcomes.push(outcome);
		if (outcome.problem === undefined) kept.push(unchanged ? old : keepFile(file, outcome));
	}
	return describeUnit(unit.files, outcomes, kept);
}

/** For bytes that are no file, and cannot be read again. */
export function describeBytes(file: FoundFile, outcome: Reading | Failure): UnitReading {
	return describeUnit([file], [outcome], outcome.problem === undefined ? [keepFile(file, outcome)] : []);
}

/** The digests of a unit that this scan has found current. A file is read again only if the index has lost it. */
export async function recallUnit(unit: Unit): Promise<{ file: FoundFile; outcome: { digest: Digest } | Failure }[]> {
	const earlier = listKept(unit);
	const outcomes = [];
	for (const file of unit.files)
		outcomes.push({ file, outcome: await recall(file, earlier.get(file.path), true, false) });
	return outcomes;
}

function recall(
	{ path, size, part }: FoundFile,
	old: KeptFile | undefined,
	unchanged: boolean,
	kept: boolean,
): Reading | Promise<Reading | Failure> {
	if (old && unchanged && !old.checkpoint) return { digest: decodeDigest(old.digest), facts: [] };
	return readFile({
		path,
		size,
		kept,
		seen: !!old,
		earlier: old?.checkpoint,
		unchanged,
		sessions: part && new Set(part.sessions),
	});
}

function listKept({ digests }: Unit): Map<string, KeptFile> {
	return new Map(readValue<KeptFile[]>(digests)?.map((file) => [file.path, file]));
}

function keepFile({ path, stamp: own, part }: FoundFile, { digest, checkpoint, companions }: Reading): KeptFile {
	const stamp = digest.events.length + digest.logRows.length > 0 ? null : joinStamps(own, part ? [] : companions);
	const source = digest.sessions[0]?.source;
	return checkpoint ? { path, stamp, source, checkpoint } : { path, stamp, source, digest: encodeDigest(digest) };
}

function describeUnit(
	files: FoundFile[],
	outcomes: (Reading | Failure)[],
	kept: KeptFile[],
): UnitReading & { sessions: SessionDigest[] } {
	const sessions = outcomes.flatMap((outcome) => (outcome.problem === undefined ? outcome.digest.sessions : []));
	let last = "";
	const outlines = outcomes.map((outcome) => {
		const outline = outcome.problem === undefined ? outlineDigest(outcome.digest) : outcome;
		if (outline.problem === undefined && (outline.own || outline.whole)) {
			last = "";
			return outline;
		}
		const previous = last;
		last = JSON.stringify(outline);
		return last === previous ? null : outline;
	});
	const stamps = kept.length === files.length ? kept.map(({ stamp }) => stamp) : [null];
	const opened = sessions.reduce((first, session) => Math.min(first, session.opened ?? NEVER), NEVER);
	const outline = { signature: sign(nameFiles(files), stamps), opened, outlines };
	return { outline, keys: hashIds(sessions), digests: serialize(kept), sessions };
}

function findFamily({ path, part }: FoundFile): string {
	if (part) return `${path}#${part.name}`;
	for (const source of SOURCES) {
		const family = source.family?.(path);
		if (family) return family;
	}
	return path;
}
