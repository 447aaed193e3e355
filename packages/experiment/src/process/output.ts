import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { text } from "node:stream/consumers";
import { stripVTControlCharacters } from "node:util";

/** Far above any real stream, and well within what one string can hold. */
export const MAX_OUTPUT_MB = 100;
export const MAX_OUTPUT_BYTES = MAX_OUTPUT_MB * 1e6;
const END_BYTES = 64_000;

/** A program's output. Of one that passed the limit, the whole lines before it. */
export async function readOutput(path: string): Promise<string> {
	const start = await text(createReadStream(path, { end: MAX_OUTPUT_BYTES }));
	return (await stat(path)).size > MAX_OUTPUT_BYTES ? start.slice(0, start.lastIndexOf("\n") + 1) : start;
}

export async function readEnd(path: string): Promise<string> {
	return text(createReadStream(path, { start: Math.max(0, (await stat(path)).size - END_BYTES) }));
}

/** The end of a program's output, where the reason for a failure usually stands. */
export function lastWords(output: string): string {
	return stripVTControlCharacters(output).trim().slice(-500);
}
