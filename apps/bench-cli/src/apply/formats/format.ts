export type KeyPath = readonly string[];

/**
 * A kind of settings file. Its parser gives each value's place, and only that place is rewritten, so that the rest of
 * the file keeps its comments and layout to the byte.
 */
export interface Format {
	/** The file's values. Throws if it is broken. */
	parse: (text: string) => unknown;
	/** A value as the file spells it. */
	spell: (value: unknown) => string;
	read: (text: string, path: KeyPath) => string | undefined;
	/** Adds the sections that the path lacks. */
	write: (text: string, path: KeyPath, spelled: string) => string;
	remove: (text: string, path: KeyPath) => string;
}

export function splice(text: string, start: number, end: number, inserted = ""): string {
	return text.slice(0, start) + inserted + text.slice(end);
}

export function lineBreakOf(text: string): string {
	return text.includes("\r\n") ? "\r\n" : "\n";
}

export function lineStart(text: string, offset: number): number {
	return text.slice(0, offset).lastIndexOf("\n") + 1;
}

/** Where the line's break begins. */
function lineEnd(text: string, offset: number): number {
	return offset + text.slice(offset).search(/\r?\n|$/);
}

export function indentAt(text: string, offset: number): string {
	return /^[ \t]*/.exec(text.slice(lineStart(text, offset)))?.[0] ?? "";
}

export function addLineAfter(text: string, offset: number, line: string): string {
	const end = lineEnd(text, offset);
	return splice(text, end, end, lineBreakOf(text) + line);
}

/** Takes out the lines that hold a range, with one line break. */
export function removeLines(text: string, start: number, end: number): string {
	const [before, after] = [text.slice(0, lineStart(text, start)), text.slice(lineEnd(text, end))];
	return before === "" ? after.replace(/^\r?\n/, "") : before.replace(/\r?\n$/, "") + after;
}
