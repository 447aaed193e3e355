import { constants, deflateSync, inflateSync } from "node:zlib";
import type { Session } from "@fanmeter/events";
import type { Label } from "./label.js";
import { packSession, unpackSession } from "./session-columns.js";

// An export is JSON Lines: a header, and then for each session its label and, in `data`, its columns, deflated.

export const EXPORT_VERSION = 1;

export interface ExportHeader {
	fanmeter_export: number;
	/** What is readable: no names of paths and projects, those names, or commands' arguments too. */
	detail: "none" | "names" | "all";
	/** Tells whether two files were hashed with one key, and nothing of the key. */
	key_id: string;
}

const DATA_START = ',"data":"';
/** Short blocks give each column codes of its own, which makes the file 5% smaller. */
const DEFLATING = { memLevel: 5, strategy: constants.Z_FILTERED };
const MAX_UNPACKED_BYTES = 400_000_000;

export function writeLine(label: Label, session: Session): string {
	const data = deflateSync(JSON.stringify(packSession(session)), DEFLATING).toString("base64");
	return `${JSON.stringify({ ...label, data })}\n`;
}

/** Throws if the line is damaged. */
export function readLabel(line: Buffer): Label {
	const end = line.indexOf(DATA_START);
	const label = JSON.parse(end < 0 ? line.toString() : `${line.toString("utf8", 0, end)}}`);
	const { key, id, source, user, project, repository, start, ties, ends } = label;
	const isWhole = line
		.toString("latin1", line.length - 8)
		.trimEnd()
		.endsWith("}");
	if (!isWhole || typeof key !== "string" || typeof id !== "string" || !Array.isArray(ties) || !Array.isArray(ends))
		throw new TypeError("it is no whole session");
	return { key, id, source, user, project, repository, start, ties, ends };
}

/** Throws if the line is damaged, which deflate's checksum shows. */
export function readSessionLine(line: Buffer): Session {
	const start = line.indexOf(DATA_START);
	const data =
		start < 0
			? JSON.parse(line.toString()).data
			: line.toString("latin1", start + DATA_START.length, line.lastIndexOf('"'));
	const packed = Buffer.from(data, "base64");
	return unpackSession(JSON.parse(inflateSync(packed, { maxOutputLength: MAX_UNPACKED_BYTES }).toString()));
}
