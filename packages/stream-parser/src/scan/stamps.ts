import type { Stats } from "node:fs";

/** Numbers that change whenever the files that they were taken from do. No program can set ctime back, as it can mtime. */
export type Stamp = number[];

/** Null for a pipe, and for a file written within the clock's last tick, which could be written again unnoticed. */
export function stampOf(stats: Stats, now: number): Stamp | null {
	const { ino, size, mtimeMs, ctimeMs } = stats;
	const settled = stats.isFile() && now - ctimeMs > (ctimeMs % 1000 === 0 ? 2000 : 20);
	return settled ? [ino, size, mtimeMs, ctimeMs] : null;
}

export function sameStamp(a: Stamp, b: Stamp): boolean {
	return a.length === b.length && a.every((number, at) => number === b[at]);
}
