import { lstat, realpath } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { isInside } from "./paths.js";

/** Where a path that a model named really leads. Throws if that is outside `root`. */
export async function confine(root: string, path: string): Promise<string> {
	const real = await followLinks(resolve(root, path));
	if (!isInside(real, await realpath(root))) throw new Error(`${path} is outside the working folder.`);
	return real;
}

/** Follows links, also for a file that does not exist yet. A link that leads nowhere is an error. */
async function followLinks(path: string): Promise<string> {
	const exists = await lstat(path).catch(() => null);
	return exists ? realpath(path) : join(await followLinks(dirname(path)), basename(path));
}
