import { once } from "node:events";
import { fstatSync, writeFileSync } from "node:fs";
import { stripVTControlCharacters } from "node:util";

const BATCH_LENGTH = 65_536;

/** Makes text from a file or a model inert in a terminal. Line breaks stay. */
export function inertText(text: string): string {
	return stripVTControlCharacters(text).replace(/(?!\n)[\p{Cc}\p{Bidi_Control}]/gu, " ");
}

export function inertLine(text: string): string {
	return inertText(text).replace(/\s*\n\s*/g, " ");
}

/** Progress, warnings and errors go to stderr, so that stdout holds results alone. */
export function printNotice(text: string): void {
	process.stderr.write(`${inertText(text)}\n`);
}

/** Node's stream over a file passes over a write that the disk cut short. `writeFileSync` goes on, and so meets the error. */
export function printText(text: string | Uint8Array): void {
	if (fstatSync(process.stdout.fd).isFile()) writeFileSync(process.stdout.fd, text);
	else process.stdout.write(text);
}

/** For a result too large to hold. It waits for a slow reader, so that the text does not pile up. */
export async function printParts(parts: Iterable<string>): Promise<void> {
	let batch = "";
	for (const part of parts) {
		batch += part;
		if (batch.length < BATCH_LENGTH) continue;
		printText(batch);
		batch = "";
		if (process.stdout.writableNeedDrain) await once(process.stdout, "drain");
	}
	printText(batch);
}

/** The same for bytes, after a separator if one is given. */
export async function printBytes(bytes: Uint8Array, separator = ""): Promise<void> {
	if (separator) printText(separator);
	printText(bytes);
	if (process.stdout.writableNeedDrain) await once(process.stdout, "drain");
}

export function printJson(value: unknown): void {
	printText(`${renderJson(value, 2)}\n`);
}

export function renderJson(value: unknown, indent = 0): string {
	// JSON.stringify leaves DEL and the C1 controls raw, and a terminal obeys some of them.
	return JSON.stringify(value, null, indent).replace(
		/[\u007f-\u009f]/g,
		(control) => `\\u00${control.charCodeAt(0).toString(16)}`,
	);
}
