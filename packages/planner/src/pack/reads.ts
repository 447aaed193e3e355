import type { ToolCallNode } from "@fanmeter/events";

const READ_TOOL = /(^|__)(Read|read_file|read_text_file)$/;
const SEARCH_TOOL = /^(Grep|Glob)$/;
const PLAIN_CAT = /^cat\s+(["']?)([^\s"'|;&<>$*`-][^"'|;&<>$*`]*)\1$/;

/** Claude Code appends notes of its own to a tool's result. */
const TRAILING_REMINDER = /\n*<system-reminder>(?:(?!<system-reminder>)[\s\S])*<\/system-reminder>\s*$/;

/** What Claude Code answers, in place of the text, when an agent reads a file again. */
const UNCHANGED = "File unchanged since last read";

/** Something that an agent looked at without changing it. */
export interface Read {
	kind: "file" | "search";
	/** A file's path, or a search's tool and input. */
	path: string;
	text: string;
}

export function readOf(call: ToolCallNode): Read | undefined {
	const text = call.is_error ? "" : (call.output ?? "").replace(TRAILING_REMINDER, "");
	if (text.trim() === "" || text.startsWith(UNCHANGED)) return undefined;
	if (SEARCH_TOOL.test(call.name)) return { kind: "search", path: `${call.name} ${JSON.stringify(call.input)}`, text };
	const path = READ_TOOL.test(call.name) ? pathOf(call) : stringField(call, "command")?.trim().match(PLAIN_CAT)?.[2];
	return path === undefined ? undefined : { kind: "file", path, text };
}

export function pathOf(call: ToolCallNode): string | undefined {
	return stringField(call, "file_path") ?? stringField(call, "path") ?? stringField(call, "notebook_path");
}

export function nameOf({ kind, path }: Read): string {
	return kind === "file" ? (segmentsOf(path).at(-1) ?? path) : path;
}

/** A shell command names a file from its working folder, where an edit gives the whole path. */
export function isAmong(path: string, wholePaths: string[]): boolean {
	const ending = `/${segmentsOf(path)
		.filter((segment) => !/^\.*$/.test(segment))
		.join("/")}`;
	return wholePaths.some((whole) => whole === path || `/${segmentsOf(whole).join("/")}`.endsWith(ending));
}

/** Agents in separate worktrees know one file by different paths, which end alike. */
export function sharedEnding(paths: string[]): string {
	const [first = "", ...others] = new Set(paths);
	if (others.length === 0) return first;
	const ending = segmentsOf(first).reverse();
	for (const other of others.map((path) => segmentsOf(path).reverse())) {
		const differs = ending.findIndex((segment, index) => segment !== other[index]);
		if (differs >= 0) ending.length = differs;
	}
	return ending.reverse().join("/");
}

function segmentsOf(path: string): string[] {
	return path.split(/[\\/]/);
}

function stringField({ input }: ToolCallNode, name: string): string | undefined {
	const value = (input as Record<string, unknown> | null | undefined)?.[name];
	return typeof value === "string" ? value : undefined;
}
