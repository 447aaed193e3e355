import { closeSync, openSync, readSync, statSync } from "node:fs";
import type { Ledger, Session } from "@fanmeter/events";
import { InputError } from "../limits.js";
import type { Warning } from "../scan/warnings.js";
import type { Label } from "./label.js";
import { EXPORT_VERSION, type ExportHeader, isExport, readLabel, readSessionLine } from "./lines.js";
import { mergeSessions } from "./merge.js";

/** Where a line lies. */
export interface Place {
	path: string;
	line: number;
	offset: number;
	length: number;
}

/** A session in an export, not yet unpacked. It is plain data. */
export interface ExportEntry extends Label, Place {}

export interface ExportListing {
	/** Files that were joined end to end have several. */
	headers: ExportHeader[];
	entries: ExportEntry[];
	damaged: Place[];
}

const CHUNK_BYTES = 1 << 20;
const NEWLINE = 0x0a;

export function listExport(path: string): ExportListing {
	const listing: ExportListing = { headers: [], entries: [], damaged: [] };
	let line = 0;
	for (const { offset, bytes } of splitFile(path)) {
		line += 1;
		if (bytes.length < 8 && bytes.toString().trim() === "") continue;
		const place = { path, line, offset, length: bytes.length };
		try {
			if (isExport(bytes)) listing.headers.push(JSON.parse(new TextDecoder().decode(bytes)));
			else listing.entries.push({ ...readLabel(bytes), ...place });
		} catch {
			listing.damaged.push(place);
		}
	}
	const newer = listing.headers.find(({ fanmeter_export }) => fanmeter_export !== EXPORT_VERSION);
	if (!newer) return listing;
	const message = `${path} is an export of version ${newer.fanmeter_export}, and this fanmeter reads version ${EXPORT_VERSION}. Upgrade fanmeter.`;
	throw new InputError("newer_version", message);
}

/** The ledger of one of `planMerges`' groups. `live` are the sessions of the history's own ledgers in it. */
export function readExported(entries: ExportEntry[], live: Session[] = []): { ledger: Ledger; warnings: Warning[] } {
	const warnings: Warning[] = [];
	const sessions = entries.flatMap((entry) => {
		const session = readEntry(entry) ?? readEntry(findMoved(entry));
		if (!session) warnings.push(warnDamaged(entry));
		return session ?? [];
	});
	return { ledger: mergeSessions([...live, ...sessions]), warnings };
}

export function readEntry(entry: ExportEntry | undefined): Session | undefined {
	try {
		const session = entry && readSessionLine(readPlace(entry));
		return session?.id === entry?.id ? session : undefined;
	} catch {
		return undefined;
	}
}

let relisted: { stamp: string; byKey: Map<string, ExportEntry> } | undefined;

/** An export is replaced whole, which the plugin may do between our listing it and our reading it. */
function findMoved({ path, key }: ExportEntry): ExportEntry | undefined {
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

export function readPlace({ path, offset, length }: Place): Buffer {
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
			let start = 0;
			for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
				yield { offset: offset + start, bytes: chunk.subarray(start, end) };
				start = end + 1;
			}
			if (chunk.length < buffer.length) return yield { offset: offset + start, bytes: chunk.subarray(start) };
			if (start === 0) buffer = Buffer.allocUnsafe(buffer.length * 2);
			offset += start;
		}
	} finally {
		closeSync(file);
	}
}
