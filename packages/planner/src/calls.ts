import type { ToolCallNode, ToolKind } from "@fanmeter/events";

/** For calls that state no kind: an application's or an MCP server's tools, and events stored by release 0.1.0. */
const USUAL_NAMES: [ToolKind, RegExp][] = [
	["edit", /(^|__)(Edit|MultiEdit|Write|NotebookEdit|(edit|write|create)_file|apply_patch|str_replace\w*)$/],
	["read", /(^|__)(Read|read_file|read_text_file)$/],
	["search", /^(Grep|Glob)$/],
];
const USUAL_PATH_FIELDS = ["file_path", "path", "notebook_path"];

/** What a call did, and to which files. A shell's edits cannot be told. */
export interface Action {
	kind: ToolKind;
	paths: string[];
	command?: string;
}

export function describeAction({ name, input, kind = "other", paths = [], command }: ToolCallNode): Action {
	if (kind !== "other") return { kind, paths, command };
	const texts = (...fields: string[]): string[] =>
		fields
			.map((field) => (input as Record<string, unknown> | null)?.[field])
			.filter((value) => typeof value === "string");
	return {
		kind: USUAL_NAMES.find(([, names]) => names.test(name))?.[0] ?? kind,
		paths: texts(...USUAL_PATH_FIELDS),
		command: texts("command")[0],
	};
}
