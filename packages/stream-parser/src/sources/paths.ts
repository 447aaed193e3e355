import type { CallMeaning } from "./facts.js";
import { asText } from "./json.js";

/** Where a search looks, as one path: its folder, or a glob there. A filter with no slash matches at any depth. */
export function locateSearch(folder: string | null, filter: string | null): string[] {
	if (filter === null) return folder === null ? [] : [folder];
	const glob = filter.includes("/") ? filter : `**/${filter}`;
	return [folder === null || glob.startsWith("/") ? glob : `${folder.replace(/[\\/]$/, "")}/${glob}`];
}

/** The files of a patch in the format that OpenAI's models write. */
export function listPatchedFiles(patch: string): string[] {
	const headers = patch.matchAll(/\*\*\* (?:(?:Add|Update|Delete) File|Move to): ([^\r\n]+)/g);
	return Array.from(headers, ([, path]) => path as string);
}

export function describeShell(command: unknown, folder: unknown): CallMeaning {
	const path = asText(folder);
	return { kind: "shell", command: asText(command) ?? "", ...(path && { paths: [path] }) };
}
