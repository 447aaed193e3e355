import type { ToolCall, ToolKind } from "@fanmeter/events";
import { readProgram } from "./programs.js";
import { listSteps } from "./shell.js";

/** What a call did, whether through a tool of its own or through a shell. */
export interface CallAction {
	/** A command line that only reads, only searches or writes a file has that kind, and not `shell`. */
	kind: ToolKind;
	/** A command's program and subcommand, such as "git status". It never holds an argument. */
	program: string | null;
	/** The files that it read or edited, from the root where the folder that it ran in is known. */
	files: string[];
}

const ABSOLUTE = /^([a-z]:)?[\\/]|^~/i;
/** A name with one of these is known only to the shell that expanded it. */
const UNEXPANDED = /[$*?`{]/;

export function describeCall(
	call: Pick<ToolCall, "kind" | "action" | "paths" | "command">,
	project: string | null,
): CallAction {
	if (call.action) return call.action;
	const { kind, paths = [], command } = call;
	if (kind === "shell" && command !== undefined)
		return describeLine(command, paths[0] ? resolve(paths[0], project) : project);
	const files = kind === "read" || kind === "edit" ? paths.map((path) => resolve(path, project)) : [];
	return { kind, program: null, files };
}

export function isReading({ kind }: CallAction): boolean {
	return kind === "read" || kind === "search";
}

/** A line goes by its first step that does more than look, or else by the first that looks. */
function describeLine(line: string, start: string | null): CallAction {
	let folder = start;
	let looking: CallAction | undefined;
	let fallback: string | undefined;
	for (const { words, writes, piped, guards } of listSteps(line)) {
		const step = readProgram(words);
		if (step.role === "shell") return describeLine(step.script, folder);
		const { role, name, operands } = step;
		const locate = (files: string[]): string[] =>
			files.filter((file) => !UNEXPANDED.test(file)).map((file) => resolve(file, folder));
		// An unknown word with one path, which a chain starts with, sets the scene as `source` does.
		const prepares = role === "unknown" && !fallback && guards && words.length === 2 && operands[0]?.includes("/");
		fallback = name;
		if (prepares) continue;
		if (role === "unknown" || role === "other") return { kind: "shell", program: name, files: [] };
		if (role === "edit" || writes.length > 0)
			return { kind: "edit", program: name, files: locate(step.role === "edit" ? step.files : writes) };
		if (name === "cd" && operands[0]) folder = resolve(operands[0], folder);
		if (role === "incidental" || (piped && looking)) continue;
		looking ??= { kind: role, program: name, files: [] };
		if (step.role !== "read") continue;
		looking.kind = "read";
		looking.files = [...new Set([...looking.files, ...locate(step.files)])];
	}
	return looking ?? { kind: "shell", program: fallback ?? "shell", files: [] };
}

function resolve(path: string, folder: string | null): string {
	if (folder === null || ABSOLUTE.test(path) || !ABSOLUTE.test(folder)) return path;
	const separator = folder.includes("\\") ? "\\" : "/";
	const segments = folder.replace(/[\\/]$/, "").split(separator);
	for (const segment of path.split(/[\\/]/)) {
		if (segment === "..") segments.length = Math.max(1, segments.length - 1);
		else if (segment !== "." && segment !== "") segments.push(segment);
	}
	return segments.join(separator);
}
