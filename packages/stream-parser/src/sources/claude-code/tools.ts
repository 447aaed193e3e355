import { MAX_COMMAND_LENGTH, type ToolKind } from "@fanmeter/events";
import { readStart } from "../../picker/view.js";
import type { CallMeaning } from "../facts.js";
import { asRow, asText, type Row } from "../json.js";
import { locateSearch } from "../paths.js";

/** `TaskCreate` and its kin keep a to-do list, and spawn nothing. */
const KINDS = new Map<unknown, ToolKind>([
	["Read", "read"],
	["NotebookRead", "read"],
	["Grep", "search"],
	["Glob", "search"],
	["Edit", "edit"],
	["MultiEdit", "edit"],
	["Write", "edit"],
	["NotebookEdit", "edit"],
	["Bash", "shell"],
	["PowerShell", "shell"],
	["Agent", "spawn"],
	["Task", "spawn"],
	["TaskOutput", "wait"],
	["AgentOutputTool", "wait"],
]);

/** What a digest keeps of a command takes no more than this in UTF-8. */
const COMMAND_BYTES = 3 * MAX_COMMAND_LENGTH + 1;

export function isSpawnTool(name: unknown): boolean {
	return KINDS.get(name) === "spawn";
}

/** What a call of one of Claude Code's tools does, and to which files. */
export function describeCall(name: string, input: unknown): CallMeaning {
	const kind = KINDS.get(name) ?? "other";
	const fields = asRow(input);
	if (kind === "spawn") return { kind, spawn: describeSpawn(fields) };
	// A skill with `context: fork` runs as an agent, which only the call's result tells.
	if (name === "Skill") {
		const skill = asText(fields.skill ?? fields.command) ?? "";
		return { kind, skill, spawn: { description: `/${skill}` } };
	}
	if (kind === "search") {
		return { kind, paths: locateSearch(asText(fields.path), asText(name === "Glob" ? fields.pattern : fields.glob)) };
	}
	const command = kind === "shell" ? readStart(fields, "command", COMMAND_BYTES) : "";
	if (command !== "") return { kind, command };
	const path = asText(fields.file_path ?? fields.notebook_path ?? fields.path);
	return path === null ? { kind } : { kind, paths: [path] };
}

function describeSpawn(input: Row): CallMeaning["spawn"] {
	const agentType = asText(input.subagent_type) ?? "general-purpose";
	return {
		agentType,
		description: asText(input.description),
		goal: asText(input.prompt),
		name: asText(input.name),
		forked: agentType === "fork",
		background: input.run_in_background === true,
	};
}
