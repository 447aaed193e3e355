import type { Dirent } from "node:fs";
import { copyFile, lstat, mkdir, readdir, readFile, readlink, realpath, rm, rmdir, symlink } from "node:fs/promises";
import { dirname, join, relative, resolve } from "node:path";
import { isInside } from "../paths.js";

/** The paths, of those that `wanted` accepts, that differ between two folders. No link is followed. Parents come first. */
export async function listChanges(before: string, after: string, wanted: (path: string) => boolean): Promise<string[]> {
	const [old, now] = await Promise.all([listEntries(before), listEntries(after)]);
	const changes: string[] = [];
	for (const path of [...new Set([...old.keys(), ...now.keys()])].filter(wanted).sort()) {
		const isSame = old.has(path) && now.has(path) && (await areAlike(join(before, path), join(after, path)));
		if (!isSame) changes.push(path);
	}
	return changes;
}

/** Makes those paths of `copy` what they are in `work`, as far as that touches nothing else in it or outside it. */
export async function applyChanges(work: string, copy: string, changes: string[]): Promise<void> {
	const entries = await listEntries(work);
	for (const path of changes.toReversed()) {
		const target = join(copy, path);
		if (!(await hasRealParent(target))) continue;
		// A folder that still holds something holds guarded files, and stays.
		if ((await lstat(target).catch(() => null))?.isDirectory()) await rmdir(target).catch(() => {});
		else await rm(target, { force: true });
	}
	for (const path of changes) {
		const [entry, source, target] = [entries.get(path), join(work, path), join(copy, path)];
		if (!entry || !(await hasRealParent(target)) || (await lstat(target).catch(() => null))) continue;
		if (entry.isDirectory()) await mkdir(target);
		else if (entry.isFile()) await copyFile(source, target);
		else if (entry.isSymbolicLink()) {
			const end = resolve(dirname(source), await readlink(source));
			if (isInside(end, work)) await symlink(relative(dirname(source), end) || ".", target);
		}
	}
}

const hasRealParent = async (path: string): Promise<boolean> =>
	(await realpath(dirname(path)).catch(() => null)) === dirname(path) && (await lstat(dirname(path))).isDirectory();

async function listEntries(root: string, folder = "", found = new Map<string, Dirent>()): Promise<Map<string, Dirent>> {
	// An agent may have removed its own folder, or made one unreadable.
	for (const entry of await readdir(join(root, folder), { withFileTypes: true }).catch(() => [])) {
		found.set(folder + entry.name, entry);
		if (entry.isDirectory()) await listEntries(root, `${folder}${entry.name}/`, found);
	}
	return found;
}

async function areAlike(one: string, other: string): Promise<boolean> {
	const [a, b] = await Promise.all([lstat(one), lstat(other)]);
	if (a.isDirectory() || b.isDirectory()) return a.isDirectory() && b.isDirectory();
	if (a.mode !== b.mode || a.size !== b.size) return false;
	if (a.isSymbolicLink()) return (await readlink(one)) === (await readlink(other));
	return a.isFile() && (await readFile(one)).equals(await readFile(other));
}
