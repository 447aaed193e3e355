import { readFileSync, statSync } from "node:fs";
import { dirname, isAbsolute, join, resolve } from "node:path";
import type { RepositoryFinder } from "../link/link-sessions.js";
import { SOURCES } from "../sources/sources.js";

const MAX_POINTER_BYTES = 8192;
/** The usual folders for worktrees inside a checkout, for when git's own files are not on this machine. */
const WORKTREES = /^(.+?)[/\\]\.(?:worktrees?|trees)[/\\][^/\\]/;

/** A client's own worktrees show in their paths, even once they are gone. Of any other, git's files tell. */
export function createRepositoryFinder(): RepositoryFinder {
	const found = new Map<string, string | null>();
	return (folder) => {
		if (!found.has(folder)) {
			const named = SOURCES.map((source) => source.repository?.(folder)).find(Boolean);
			// A history may name another machine's share, which is not for us to reach.
			const isLocal = isAbsolute(folder) && !/^[/\\]{2}/.test(folder);
			found.set(folder, named ?? (isLocal ? askGit(folder) : null) ?? WORKTREES.exec(folder)?.[1] ?? null);
		}
		return found.get(folder) ?? null;
	};
}

/** A worktree's `.git` is a file that points into the main checkout's. */
function askGit(start: string): string | null {
	try {
		for (let folder = start; folder !== dirname(folder); folder = dirname(folder)) {
			const pointer = join(folder, ".git");
			const stats = statSync(pointer, { throwIfNoEntry: false });
			if (!stats) continue;
			if (!stats.isFile() || stats.size > MAX_POINTER_BYTES) return null;
			const main = /^gitdir: (.+?)([/\\]\.git)?[/\\]worktrees[/\\][^/\\]+\s*$/.exec(readFileSync(pointer, "utf8"))?.[1];
			return main === undefined ? null : resolve(folder, main);
		}
	} catch {
		// A folder that cannot be looked into stays a project of its own.
	}
	return null;
}
