import type { CallMeaning } from "../facts.js";
import { asRow, asText } from "../json.js";
import { describeShell, locateSearch } from "../paths.js";

/** Each agent was once a tool of its own. */
const SPAWN_TOOLS = new Set([
	"invoke_agent",
	"delegate_to_agent",
	"generalist",
	"codebase_investigator",
	"cli_help",
	"browser_agent",
]);
const GREP_TOOLS = new Set(["grep_search", "search_file_content"]);

/** `ranAgent` tells a user's own agent from any other tool. */
export function describeCall(name: string, input: unknown, ranAgent = false): CallMeaning {
	const fields = asRow(input);
	const file = fields.file_path ?? fields.absolute_path;
	if (name === "read_file") return { kind: "read", paths: listPaths(file) };
	if (name === "read_many_files") return { kind: "read", paths: listPaths(fields.paths ?? fields.include) };
	if (name === "replace" || name === "write_file") return { kind: "edit", paths: listPaths(file) };
	if (name === "run_shell_command") return describeShell(fields.command, fields.dir_path);
	if (name === "glob" || GREP_TOOLS.has(name)) {
		const filter = name === "glob" ? fields.pattern : (fields.include_pattern ?? fields.include);
		return { kind: "search", paths: locateSearch(asText(fields.dir_path ?? fields.path), asText(filter)) };
	}
	if (!ranAgent && !SPAWN_TOOLS.has(name)) return { kind: "other" };
	const goal = asText(
		fields.prompt ?? fields.request ?? fields.objective ?? fields.question ?? fields.task ?? fields.query,
	);
	return { kind: "spawn", spawn: { agentType: asText(fields.agent_name) ?? name, goal } };
}

function listPaths(value: unknown): string[] {
	return [value].flat().flatMap((path) => asText(path) ?? []);
}

/** A command's own text, without the lines around it that differ from run to run. */
export function unwrapOutput(text: string): string {
	const inner = /^<untrusted_context[^>]*>\n(.*)\n<\/untrusted_context>$/s.exec(text)?.[1] ?? text;
	return /^Output: (.*)\nProcess Group PGID: \d+$/s.exec(inner)?.[1] ?? inner;
}
