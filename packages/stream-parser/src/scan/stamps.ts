import { readdirSync, type Stats, statSync } from "node:fs";
import { sep } from "node:path";
import { crc32 } from "node:zlib";

/** Numbers that change whenever the files that they were taken from do. No program can set ctime back, as it can mtime. */
export type Stamp = number[];

/** Null for a file written within the clock's last tick, which could be written again unnoticed. */
export function takeStamp({ ino, size, mtimeMs, ctimeMs }: Stats, now: number): Stamp | null {
	return now - ctimeMs > (ctimeMs % 1000 === 0 ? 2000 : 20) ? [ino, size, mtimeMs, ctimeMs] : null;
}

/** Of files, and of the files in folders. They need not exist. */
export function stampPaths(paths: string[], now: number): Stamp | null {
	const stamp: Stamp = [];
	try {
		for (const path of paths) {
			const stats = statSync(path, { throwIfNoEntry: false });
			const inside = stats?.isDirectory() && readdirSync(path).map((name) => path + sep + name);
			const own = inside ? stampPaths(inside, now) : stats ? takeStamp(stats, now) : [0];
			if (own === null) return null;
			for (const number of own) stamp.push(number);
		}
	} catch {
		return null;
	}
	return stamp;
}

export function sameStamp(a: Stamp | null, b: Stamp | null): boolean {
	return a !== null && b !== null && a.length === b.length && a.every((number, at) => number === b[at]);
}

export function joinStamps(a: Stamp | null, b: Stamp | null | undefined): Stamp | null {
	return a && b ? a.concat(b) : null;
}

/** One number for some files' names and stamps. Null if any was being written. */
export function sign(names: string, stamps: (Stamp | null)[]): number | null {
	const numbers: number[] = [];
	for (const stamp of stamps) {
		if (stamp === null) return null;
		for (const number of stamp) numbers.push(number);
	}
	return crc32(new Float64Array(numbers), crc32(names));
}
