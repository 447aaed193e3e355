import { isAbsolute, relative, sep } from "node:path";

/** Whether `path` is `folder` or lies in it, by their spelling alone. */
export function isInside(path: string, folder: string): boolean {
	const way = relative(folder, path);
	return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

/** The source of a regular expression for `folder` as the start of a path, and not as a part of a longer name. */
export function folderPattern(folder: string): string {
	return String.raw`(?<![\w.~*})-])${folder.replace(/[^\w/]/g, "\\$&")}(?![\w-]|\.\w)`;
}
