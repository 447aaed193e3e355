import type { CallMeaning } from "../facts.js";
import { asRow, asText } from "../json.js";
import { describeShell, listPatchedFiles, locateSearch } from "../paths.js";

const EDIT_TOOLS = new Set(["edit", "multiedit", "write", "patch", "apply_patch"]);

/** OpenCode 2 renamed `bash` to `shell`, `task` to `subagent`, and some of their fields. */
export function describeCall(name: string, input: unknown): CallMeaning {
	const fields = asRow(input);
	const path = asText(fields.filePath ?? fields.path);
	const paths = path === null ? listPatchedFiles(asText(fields.patchText) ?? "") : [path];
	if (name === "read") return { kind: "read", paths };
	if (EDIT_TOOLS.has(name)) return { kind: "edit", paths };
	if (name === "bash" || name === "shell") return describeShell(fields.command, fields.workdir);
	if (name === "grep") return { kind: "search", paths: locateSearch(path, asText(fields.include)) };
	if (name === "glob") return { kind: "search", paths: locateSearch(path, asText(fields.pattern)) };
	if (name !== "task" && name !== "subagent") return { kind: "other" };
	const spawn = {
		agentType: asText(fields.subagent_type ?? fields.agent),
		description: asText(fields.description),
		goal: asText(fields.prompt),
	};
	return { kind: "spawn", spawn };
}
