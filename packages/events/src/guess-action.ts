import type { ToolCall } from "./session.js";

const USUAL_NAMES: [ToolCall["kind"], RegExp][] = [
	["edit", /(^|__)(Edit|MultiEdit|Write|NotebookEdit|(edit|write|create)_?[fF]ile|apply_patch|str_replace\w*)$/],
	["read", /(^|__)(Read|read_?[fF]ile|read_text_file)$/],
	["search", /^([Gg]rep|[Gg]lob)$/],
];

/** What a call does, for an application's or an MCP server's tool, which states no kind. Its name is the guide. */
export function guessAction(name: string, input: unknown): Pick<ToolCall, "kind" | "paths" | "command"> {
	const { file_path, filePath, notebook_path, path, command } = (input ?? {}) as Record<string, unknown>;
	const kind = USUAL_NAMES.find(([, names]) => names.test(name))?.[0];
	if (!kind) return typeof command === "string" ? { kind: "shell", command } : { kind: "other" };
	return { kind, paths: [file_path, filePath, notebook_path, path].filter((value) => typeof value === "string") };
}
