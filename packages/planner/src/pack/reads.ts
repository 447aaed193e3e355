import type { ToolCallNode } from "@fanmeter/events";
import { describeAction } from "../calls.js";

const PLAIN_CAT = /^cat\s+(["']?)([^\s"'|;&<>$*`-][^"'|;&<>$*`]*)\1$/;

/** Clients append notes of their own to a tool's result. */
const TRAILING_REMINDER = /\n*<system-reminder>(?:(?!<system-reminder>)[\s\S])*<\/system-reminder>\s*$/;

/** What a client may answer, in place of the text, when an agent reads a file again. */
const UNCHANGED = "File unchanged since last read";

/** Something that an agent looked at without changing it. */
export interface Read {
	kind: "file" | "search";
	/** A file's path, or a search's tool and input. */
	path: string;
	text: string;
}

export function findRead(call: ToolCallNode): Read | undefined {
	const text = call.is_error ? "" : (call.output ?? "").replace(TRAILING_REMINDER, "");
	if (text.trim() === "" || text.startsWith(UNCHANGED)) return undefined;
	const { kind, paths, command } = describeAction(call);
	if (kind === "search") return { kind, path: `${call.name} ${JSON.stringify(call.input)}`, text };
	const path = kind === "read" && paths.length === 1 ? paths[0] : command?.trim().match(PLAIN_CAT)?.[2];
	return path === undefined ? undefined : { kind: "file", path, text };
}

export function nameRead({ kind, path }: Read): string {
	return kind === "file" ? (splitPath(path).at(-1) ?? path) : path;
}

/** A shell command names a file from its working folder, where an edit gives the whole path. */
export function isAmong(path: string, wholePaths: string[]): boolean {
	const ending = `/${splitPath(path)
		.filter((segment) => !/^\.*$/.test(segment))
		.join("/")}`;
	return wholePaths.some((whole) => whole === path || `/${splitPath(whole).join("/")}`.endsWith(ending));
}

/** Agents in separate worktrees know one file by different paths, which end alike. */
export function sharedEnding(paths: string[]): string {
	const [first = "", ...others] = new Set(paths);
	if (others.length === 0) return first;
	const ending = splitPath(first).reverse();
	for (const other of others.map((path) => splitPath(path).reverse())) {
		const differs = ending.findIndex((segment, index) => segment !== other[index]);
		if (differs >= 0) ending.length = differs;
	}
	return ending.reverse().join("/");
}

function splitPath(path: string): string[] {
	return path.split(/[\\/]/);
}
