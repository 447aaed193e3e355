import { closeSync, openSync, readSync } from "node:fs";

/** A file that holds finished sessions or spans, and no client's rows. */
export interface WholeFile {
	format: "export" | "otlp";
	/** All of it, where it came through a pipe. */
	piped?: Uint8Array;
}

const MARK = /^\ufeff?\s*\{[^{[]*?"(fanmeter_export|resourceSpans)"\s*:/;
const head = Buffer.alloc(64);

export function findWholeFormat(start: Uint8Array): WholeFile["format"] | undefined {
	const key = MARK.exec(Buffer.from(start.subarray(0, head.length)).toString())?.[1];
	return key === undefined ? undefined : key === "resourceSpans" ? "otlp" : "export";
}

export function peekWholeFormat(file: number): WholeFile["format"] | undefined {
	return findWholeFormat(head.subarray(0, readSync(file, head, 0, head.length, 0)));
}

/** People name such files as they like. An export that is still being written is none. */
export function findFileFormat(path: string): WholeFile["format"] | undefined {
	if (path.endsWith(".draft")) return undefined;
	try {
		const file = openSync(path, "r");
		try {
			return peekWholeFormat(file);
		} finally {
			closeSync(file);
		}
	} catch {
		return undefined;
	}
}
