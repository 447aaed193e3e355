import { stripVTControlCharacters } from "node:util";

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

export function printJson(value: unknown): void {
	// JSON.stringify leaves DEL and the C1 controls raw, and a terminal obeys some of them.
	const json = JSON.stringify(value, null, 2).replace(
		/[\u007f-\u009f]/g,
		(control) => `\\u00${control.charCodeAt(0).toString(16)}`,
	);
	process.stdout.write(`${json}\n`);
}
