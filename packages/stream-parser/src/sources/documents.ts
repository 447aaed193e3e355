import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { parseLine, type Row } from "./json.js";
import { UnreadableError } from "./source.js";

/** A document is held whole, and Node's strings end at 512 MB. */
const MAX_DOCUMENT_MB = 500;

/** A file that is one JSON object, after the text that `preamble` matches. */
export function readDocument(path: string, preamble = /^/): Row {
	if (statSync(path).size > MAX_DOCUMENT_MB * 1e6) {
		throw new UnreadableError(`it is one JSON document of over ${MAX_DOCUMENT_MB} MB, which is the limit`);
	}
	const document = parseLine(readFileSync(path, "utf8").replace(preamble, ""))?.[0];
	if (document === undefined) throw new UnreadableError("it is not whole JSON");
	return document;
}

/** The paths in a folder whose names match, in order. A folder that is not there has none. */
export function listFolder(folder: string, name: RegExp): string[] {
	const names = existsSync(folder) && statSync(folder).isDirectory() ? readdirSync(folder) : [];
	return names
		.filter((entry) => name.test(entry))
		.sort()
		.map((entry) => join(folder, entry));
}
