import { cp, lstat, mkdtemp, readdir, readlink, realpath, rm, stat, symlink } from "node:fs/promises";
import { basename, join, relative, sep } from "node:path";
import { measureFixture } from "@fanmeter/fixtures";
import { RUNS_FOLDER } from "../options.js";
import type { Context } from "../process/context.js";
import type { Snapshot } from "../setup/experiment.js";

/** Copies the user's folder once, so that every run starts from the same bytes whatever is edited meanwhile. */
export async function takeSnapshot(
	given: string | undefined,
	leftOut: string[],
	{ scratch }: Context,
): Promise<Snapshot> {
	const folder = await mkdtemp(join(scratch, "snapshot-"));
	if (given !== undefined) await copyFolder(given, folder, leftOut);
	return { folder, digest: (await measureFixture(folder)).digest };
}

/** Folders are merged. Anything else is replaced, so that nothing is written through a link in the work. */
export async function applyOverlay({ folder }: Pick<Snapshot, "folder">, work: string): Promise<void> {
	const isFolder = async (path: string): Promise<boolean> =>
		(await lstat(path).catch(() => null))?.isDirectory() ?? false;
	const makeRoom = async (from: string, to: string): Promise<boolean> => {
		if (!(await isFolder(from)) || !(await isFolder(to))) await rm(to, { recursive: true, force: true });
		return true;
	};
	await cp(folder, work, { recursive: true, verbatimSymlinks: true, filter: makeRoom });
}

async function copyFolder(given: string, copy: string, leftOut: string[]): Promise<void> {
	if (!(await stat(given)).isDirectory()) throw new Error("it is not a folder");
	const source = await realpath(given);
	const skipped = await Promise.all(leftOut.map((path) => realpath(path).catch(() => undefined)));
	const filter = (path: string): boolean =>
		path === source || (!skipped.includes(path) && basename(path) !== RUNS_FOLDER);
	await cp(source, copy, { recursive: true, verbatimSymlinks: true, filter });
	await keepLinksInside(source, copy);
}

/** An absolute link into the original would let an agent change it, so each is made to point into the copy. */
async function keepLinksInside(source: string, copy: string, subfolder = ""): Promise<void> {
	for (const entry of await readdir(join(copy, subfolder), { withFileTypes: true })) {
		const name = join(subfolder, entry.name);
		if (entry.isDirectory()) await keepLinksInside(source, copy, name);
		const target = entry.isSymbolicLink() ? await readlink(join(copy, name)) : "";
		if (!`${target}${sep}`.startsWith(`${source}${sep}`)) continue;
		await rm(join(copy, name));
		await symlink(relative(join(source, subfolder), target) || ".", join(copy, name));
	}
}
