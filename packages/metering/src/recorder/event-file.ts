import { appendFileSync, mkdirSync } from "node:fs";
import { dirname, resolve } from "node:path";

/**
 * Gives a function that appends a line to a file that its owner alone can read. Each line is one write to the file's
 * end, so a kill loses none, processes can share the file, and it can be rotated or deleted while they run.
 */
export function openEventFile(given: string): (line: string) => void {
	const path = resolve(given);
	const append = (line: string): void => appendFileSync(path, line, { mode: 0o600 });
	mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
	append("");
	return append;
}
