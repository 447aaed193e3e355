import { randomUUID } from "node:crypto";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { execa } from "execa";
import type { Context } from "./process/context.js";
import { lastWords } from "./process/output.js";

export interface Commit {
	/** The top of a checkout. */
	repository: string;
	hash: string;
}

export async function git(repository: string, args: string[], context: Context, input = ""): Promise<string> {
	const { env, signal } = context;
	const result = await execa("git", ["-C", repository, ...args], {
		env,
		extendEnv: false,
		cancelSignal: signal,
		input,
		reject: false,
	});
	if (result.failed) throw new Error(lastWords(result.stderr) || result.shortMessage);
	return result.stdout;
}

export const findTop = (folder: string, context: Context): Promise<string> =>
	git(folder, ["rev-parse", "--show-toplevel"], context);

/** Fails unless the repository has the commit's parent, and the commit has each of `paths`. */
export async function findCommit({ repository, hash }: Commit, paths: string[], context: Context): Promise<Commit> {
	await git(repository, ["rev-parse", `${hash}^^{tree}`, ...paths.map((path) => `${hash}:${path}`), "--"], context);
	return { repository: await findTop(repository, context), hash };
}

export async function listCommitChanges(
	{ repository, hash }: Commit,
	context: Context,
): Promise<{ path: string; gone: boolean }[]> {
	const listing = await git(
		repository,
		["diff-tree", "-r", "-z", "--no-renames", "--name-status", `${hash}^`, hash],
		context,
	);
	return [...listing.matchAll(/(\w)\0([^\0]+)\0/g)].map(([, status, path = ""]) => ({ path, gone: status === "D" }));
}

/** The files alone: with no history, nothing in the folder leads to the commit. */
export function copyParent({ repository, hash }: Commit, folder: string, context: Context): Promise<void> {
	return checkOut({ repository, hash: `${hash}^` }, "all", folder, context);
}

export function copyFromCommit(commit: Commit, paths: string[], folder: string, context: Context): Promise<void> {
	return checkOut(commit, paths, folder, context);
}

/** Through an index of its own, so that the user's checkout is left alone. `git archive` would leave out export-ignored tests. */
async function checkOut(
	{ repository, hash }: Commit,
	paths: string[] | "all",
	folder: string,
	context: Context,
): Promise<void> {
	const index = join(context.scratch, randomUUID());
	const apart = { ...context, env: { ...context.env, GIT_INDEX_FILE: index } };
	await git(repository, ["read-tree", hash], apart);
	const write = ["checkout-index", "--force", `--prefix=${folder}/`];
	if (paths === "all") await git(repository, [...write, "--all"], apart);
	else await git(repository, [...write, "-z", "--stdin"], apart, paths.join("\0"));
	await rm(index);
}
