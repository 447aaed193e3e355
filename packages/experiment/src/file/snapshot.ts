import { cp, mkdir, readdir, readlink, realpath, rm, stat, symlink } from "node:fs/promises";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { measureFixture } from "@fanmeter/fixtures";
import { ExperimentError } from "../error.js";
import { RUNS_FOLDER } from "../options.js";
import type { Context } from "../process/context.js";

/** Copies the user's folder once, so that every run starts from the same bytes whatever is edited meanwhile. */
export async function takeSnapshot(
	file: string,
	given: string | undefined,
	out: string | undefined,
	{ scratch }: Context,
): Promise<{ folder: string; digest: string }> {
	const folder = join(scratch, "snapshot");
	await mkdir(folder);
	if (given !== undefined) {
		const source = resolve(dirname(file), given);
		if (out !== undefined && resolve(out) === source)
			throw new ExperimentError(
				"bad-file",
				`--out: ${out} is the folder of ${file}, which is copied for every run. Give another one.`,
			);
		await copyFolder(source, folder, out).catch((error: Error) => {
			throw new ExperimentError(
				"bad-file",
				`${file}: folder: cannot copy ${source} (${error.message}). Give a folder, relative to the file.`,
			);
		});
	}
	return { folder, digest: (await measureFixture(folder)).digest };
}

async function copyFolder(given: string, copy: string, out: string | undefined): Promise<void> {
	if (!(await stat(given)).isDirectory()) throw new Error("it is not a folder");
	const source = await realpath(given);
	// Results may be kept inside the folder, and are no part of the work.
	const results = out && (await realpath(out).catch(() => undefined));
	const filter = (path: string): boolean => path !== results && basename(path) !== RUNS_FOLDER;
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
