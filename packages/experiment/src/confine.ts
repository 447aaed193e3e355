import { lstat, realpath } from "node:fs/promises";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";

/** Where a path that a model named really leads. Throws if that is outside `root`. */
export async function confine(root: string, path: string): Promise<string> {
	const real = await followLinks(resolve(root, path));
	const inside = relative(await realpath(root), real);
	if (inside.split(sep)[0] === ".." || isAbsolute(inside)) throw new Error(`${path} is outside the working folder.`);
	return real;
}

/** Follows links, also for a file that does not exist yet. A link that leads nowhere is an error. */
async function followLinks(path: string): Promise<string> {
	const exists = await lstat(path).catch(() => null);
	return exists ? realpath(path) : join(await followLinks(dirname(path)), basename(path));
}
