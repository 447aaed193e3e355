import { closeSync, existsSync, openSync, readSync, statSync } from "node:fs";
import { crc32 } from "node:zlib";
import type { Ledger, Session } from "@fanmeter/events";
import { InputError } from "../limits.js";
import type { Warning } from "../scan/warnings.js";
import { findFileFormat, findWholeFormat } from "../scan/whole-files.js";
import type { Label } from "./label.js";
import { EXPORT_VERSION, type ExportHeader, readLabel, readSessionLine } from "./lines.js";
import { mergeSessions } from "./merge.js";

/** Where a line lies. */
export interface Place {
	path: string;
	line: number;
	offset: number;
	length: number;
	/** The line itself, where it came through a pipe. */
	piped?: Uint8Array;
}

/** A session in an export, not yet unpacked. It is plain data. */
export interface ExportEntry extends Label, Place {
	/** Of its line. */
	checksum: number;
}

/** All that is needed to unpack it. */
export type StoredSession = Place & Pick<ExportEntry, "key" | "id" | "checksum">;

export interface ExportListing {
	/** Files that were joined end to end have several. */
	headers: ExportHeader[];
	entries: ExportEntry[];
	damaged: Place[];
}

const CHUNK_BYTES = 1 << 20;
const NEWLINE = 0x0a;

export function listExport(path: string, piped?: Uint8Array): ExportListing {
	const listing: ExportListing = { headers: [], entries: [], damaged: [] };
	let line = 0;
	for (const { offset, bytes } of piped ? splitBytes(Buffer.from(piped), 0, true) : splitFile(path)) {
		line += 1;
		if (bytes.length < 8 && bytes.toString().trim() === "") continue;
		const place = { path, line, offset, length: bytes.length, ...(piped && { piped: new Uint8Array(bytes) }) };
		try {
			if (findWholeFormat(bytes) === "export") listing.headers.push(JSON.parse(new TextDecoder().decode(bytes)));
			else listing.entries.push({ ...readLabel(bytes), ...place, checksum: crc32(bytes) });
		} catch {
			listing.damaged.push(place);
		}
	}
	const newer = listing.headers.find(({ fanmeter_export }) => fanmeter_export !== EXPORT_VERSION);
	if (!newer) return listing;
	const message = `${path} is an export of version ${JSON.stringify(newer.fanmeter_export)}, and this fanmeter reads version ${EXPORT_VERSION}. Upgrade fanmeter.`;
	throw new InputError("newer_version", message);
}

/** The ledger of one of `planMerges`' groups. `live` are the sessions of the history's own ledgers in it. */
export function readExported(entries: StoredSession[], live: Session[] = []): { ledger: Ledger; warnings: Warning[] } {
	const warnings: Warning[] = [];
	const sessions = entries.flatMap((entry) => {
		const session = readEntry(entry) ?? readEntry(findMoved(entry));
		if (!session) warnings.push(warnDamaged(entry));
		return session ?? [];
	});
	return { ledger: mergeSessions([...live, ...sessions]), warnings };
}

/** Every session of one export, as it is stored. */
export function* readSessions(path: string, warnings: Warning[]): Iterable<Session> {
	const { entries, damaged } = listExport(requireExport(path));
	warnings.push(...damaged.map(warnDamaged));
	for (const entry of entries) {
		const session = readEntry(entry);
		if (session) yield session;
		else warnings.push(warnDamaged(entry));
	}
}

export function requireExport(path: string): string {
	if (findFileFormat(path) === "export") return path;
	throw new InputError("unreadable", `${path} ${existsSync(path) ? "is no export" : "does not exist"}.`);
}

export function readEntry(entry: StoredSession | undefined): Session | undefined {
	try {
		const session = entry && readSessionLine(readPlace(entry));
		return session?.id === entry?.id ? session : undefined;
	} catch {
		return undefined;
	}
}

let relisted: { stamp: string; byKey: Map<string, ExportEntry> } | undefined;

/** An export is replaced whole, which the plugin may do between our listing it and our reading it. */
function findMoved({ path, key }: StoredSession): ExportEntry | undefined {
	const stats = statSync(path, { throwIfNoEntry: false });
	if (!stats) return undefined;
	const stamp = `${path} ${stats.ino} ${stats.mtimeMs}`;
	if (relisted?.stamp !== stamp)
		relisted = { stamp, byKey: new Map(listExport(path).entries.map((one) => [one.key, one])) };
	return relisted.byKey.get(key);
}

export function warnDamaged({ path, line }: Place): Warning {
	return {
		code: "bad-line",
		message: `${path}:${line} is damaged, so one session is left out. Export it again.`,
	};
}

export function readPlace({ path, offset, length, piped }: Place): Buffer {
	if (piped) return Buffer.from(piped);
	const file = openSync(path, "r");
	try {
		const bytes = Buffer.allocUnsafe(length);
		return bytes.subarray(0, readSync(file, bytes, 0, length, offset));
	} finally {
		closeSync(file);
	}
}

/** Each line's bytes are good only until the next is asked for. */
function* splitFile(path: string): Iterable<{ offset: number; bytes: Buffer }> {
	const file = openSync(path, "r");
	try {
		let buffer = Buffer.allocUnsafe(CHUNK_BYTES);
		for (let offset = 0; ; ) {
			const chunk = buffer.subarray(0, readSync(file, buffer, 0, buffer.length, offset));
			const isLast = chunk.length < buffer.length;
			yield* splitBytes(chunk, offset, isLast);
			if (isLast) return;
			const used = chunk.lastIndexOf(NEWLINE) + 1;
			if (used === 0) buffer = Buffer.allocUnsafe(buffer.length * 2);
			offset += used;
		}
	} finally {
		closeSync(file);
	}
}

function* splitBytes(chunk: Buffer, offset: number, isLast: boolean): Iterable<{ offset: number; bytes: Buffer }> {
	let start = 0;
	for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
		yield { offset: offset + start, bytes: chunk.subarray(start, end) };
		start = end + 1;
	}
	if (isLast) yield { offset: offset + start, bytes: chunk.subarray(start) };
}
