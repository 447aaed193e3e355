import { speedOfTier } from "@fanmeter/events";
import type { CallMeaning } from "../facts.js";
import { asRow, asText, parseLine } from "../json.js";
import { describeShell, listPatchedFiles, locateSearch } from "../paths.js";

export const SPAWN_TOOL = "spawn_agent";
const READ_TOOLS = new Set(["read_file", "view_image"]);
const SHELL_TOOLS = new Set(["exec_command", "shell", "shell_command", "local_shell", "container.exec"]);

/** A function's arguments are JSON in a string. A custom tool's input is any text. */
export function parseArguments(text: unknown): unknown {
	return typeof text === "string" ? (parseLine(text)?.[0] ?? text) : text;
}

/** `agentPath` is the calling agent's. */
export function describeCall(name: string, input: unknown, agentPath = "/root"): CallMeaning {
	const fields = asRow(input);
	if (name === "exec" && typeof input === "string") return describeScript(input);
	if (name === "apply_patch") return describePatch(asText(input) ?? asText(fields.input) ?? "");
	if (SHELL_TOOLS.has(name)) return describeCommand(fields.cmd ?? fields.command, fields.workdir);
	const path = asText(fields.file_path) ?? asText(fields.path);
	if (READ_TOOLS.has(name)) return { kind: "read", paths: path === null ? [] : [path] };
	if (name === "grep_files") return { kind: "search", paths: locateSearch(path, asText(fields.include)) };
	// A script that is still running is waited for by a tool of the same name, which then takes no agents.
	if (name === "wait_agent" || (name === "wait" && fields.cell_id === undefined)) return { kind: "wait" };
	if (name !== SPAWN_TOOL) return { kind: "other" };

	const task = asText(fields.task_name);
	const message = asText(fields.message);
	const spawn = {
		agentType: asText(fields.agent_type) ?? "default",
		description: task,
		// OpenAI's servers encrypt what one agent tells another.
		goal: message?.startsWith("gAAAA") ? null : message,
		name: task === null ? null : `${agentPath}/${task}`,
		background: true,
		speed: speedOfTier(fields.service_tier),
	};
	return { kind: "spawn", spawn };
}

function describeCommand(words: unknown, folder: unknown): CallMeaning {
	const list = Array.isArray(words) ? words.map(String) : [asText(words) ?? ""];
	const command = list.length === 3 && /^-(l?c|Command)$/.test(list[1] ?? "") ? (list[2] ?? "") : list.join(" ");
	return command.startsWith("apply_patch") ? describePatch(command) : describeShell(command, folder);
}

function describePatch(patch: string): CallMeaning {
	return { kind: "edit", paths: listPatchedFiles(patch) };
}

/** New models call every tool from a script. Only commands that are written out in it can be known. */
function describeScript(script: string): CallMeaning {
	if (script.includes("tools.apply_patch(")) return describePatch(script.replaceAll("\\n", "\n"));
	if (!/tools\.(exec_command|shell_command)\(/.test(script)) return { kind: "other" };
	const literals = script.matchAll(/\b(?:cmd|command)["']?\s*:\s*(["'`])((?:\\.|[^\\]){0,20000}?)\1/gs);
	const commands = Array.from(literals, ([, , text = ""]) => text.replace(/\\(.)/gs, unescapeCharacter));
	return { kind: "shell", command: commands.length > 0 ? commands.join("\n") : script };
}

function unescapeCharacter(_escape: string, letter: string): string {
	return { n: "\n", t: "\t" }[letter] ?? letter;
}
