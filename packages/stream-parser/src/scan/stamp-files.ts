import { statSync } from "node:fs";
import { dirname } from "node:path";
import { SOURCES } from "../sources/sources.js";
import { takeStamp } from "./stamps.js";

/**
 * A text that changes when one of the files does, or one that they rest on, or when a file joins their folders.
 * Null while one is being written, or if one was after `now`. It reads no file, so it suits a poll.
 */
export function stampFiles(files: { path: string; source: string | null }[], now = Date.now()): string | null {
	const paths = new Set<string>();
	for (const { path, source: name } of files) {
		const source = SOURCES.find((one) => one.name === name);
		for (const one of [path, dirname(path), source?.familyFolder?.(path), ...(source?.companions?.(path) ?? [])]) {
			if (one) paths.add(one);
		}
	}
	const stamps = Array.from(paths, (path) => {
		const stats = statSync(path, { throwIfNoEntry: false });
		return stats ? takeStamp(stats, now) : [];
	});
	return stamps.includes(null) ? null : stamps.join(" ");
}
