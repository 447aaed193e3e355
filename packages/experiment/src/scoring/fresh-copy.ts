import { cp, mkdtemp, rm } from "node:fs/promises";
import { join } from "node:path";
import { applyOverlay } from "../file/snapshot.js";
import { type Commit, copyFromCommit, listCommitChanges } from "../git.js";
import type { Context } from "../process/context.js";
import type { Snapshot } from "../setup/experiment.js";
import { applyChanges, listChanges } from "./changes.js";
import type { Guard } from "./guard.js";

/** What an agent started from, and what it is judged by. */
export interface Ground {
	template: string;
	overlay?: Snapshot;
	commit?: Commit;
	/** Of the commit. */
	tests: string[];
	guard: Guard;
	context: Context;
}

/** An agent's folder, the commit's own solution, or no change at all. */
export type Attempt = { work: string } | "solution" | "nothing";

/** Lends a new copy of the starting point, with the commit's guarded files and only the attempt's other changes. */
export function inFreshCopy<Result>(
	ground: Ground,
	attempt: Attempt,
	use: (copy: string) => Promise<Result>,
): Promise<Result> {
	const { commit, tests, guard, context } = ground;
	return inStartingCopy(ground, async (copy) => {
		if (typeof attempt === "object")
			await applyChanges(attempt.work, copy, await listChanges(copy, attempt.work, (path) => !guard.covers(path)));
		if (commit) {
			const changed = (await listCommitChanges(commit, context)).filter(
				({ path }) => attempt === "solution" || guard.covers(path),
			);
			const kept = changed.flatMap(({ path, gone }) => (gone ? [] : path));
			await takeFromCommit(
				ground,
				copy,
				[...kept, ...tests],
				changed.map(({ path }) => path),
			);
		}
		return use(copy);
	});
}

/** The agent's changes that a fresh copy lacks, but for those to the commit's own tests, which always replace them. */
export function listLeftOut(ground: Ground, work: string): Promise<string[]> {
	const { guard, tests } = ground;
	return inStartingCopy(ground, (start) =>
		listChanges(start, work, (path) => guard.covers(path) && !tests.includes(path)),
	);
}

/** Writes the commit's `files` into a folder that an agent has shaped, and removes the rest of `paths`. */
export async function takeFromCommit(
	{ commit, context }: Ground,
	folder: string,
	files: string[],
	paths: string[] = [],
): Promise<void> {
	if (!commit) return;
	await inNewFolder(context, async (taken) => {
		await copyFromCommit(commit, [...new Set(files)], taken, context);
		await applyChanges(taken, folder, paths.filter((path) => !files.includes(path)).sort());
		await applyOverlay({ folder: taken }, folder);
	});
}

function inStartingCopy<Result>(ground: Ground, use: (copy: string) => Promise<Result>): Promise<Result> {
	return inNewFolder(ground.context, async (folder) => {
		// Under the name that the agent's copy had, since some tools go by it.
		const copy = join(folder, "work");
		await cp(ground.template, copy, { recursive: true, verbatimSymlinks: true });
		if (ground.overlay) await applyOverlay(ground.overlay, copy);
		return use(copy);
	});
}

async function inNewFolder<Result>({ workspace }: Context, use: (folder: string) => Promise<Result>): Promise<Result> {
	const folder = await mkdtemp(join(workspace, "copy-"));
	try {
		return await use(folder);
	} finally {
		await rm(folder, { recursive: true, force: true, maxRetries: 3 });
	}
}
