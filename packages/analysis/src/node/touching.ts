import { posix } from "node:path";
import type { RunTree, ToolCallNode } from "@fanmeter/events";
import { createTouchMatcher } from "@fanmeter/fixtures";
import picomatch from "picomatch";
import type { Touching } from "../trace/types.js";

const WILDCARD = /[*?[{]/;

/** The disk may have changed since the run, so the files that count are those that the run's own calls name. */
export function findTouching({ project, tool_calls }: RunTree, glob: string): Touching {
	const root = withSlashes(project ?? "/");
	// As in .gitignore, a pattern with no slash matches at any depth. So does any, where the run names no folder.
	const anywhere = !glob.startsWith("/") && (project === null || !glob.includes("/"));
	const loose = anywhere ? `**/${posix.normalize(glob)}` : posix.resolve(root.replace(/[()[\]{}*?!+@]/g, "\\$&"), glob);
	const matches = picomatch([loose, posix.join(loose, "**")], { dot: true });
	const paths = new Set(tool_calls.flatMap(listNames).map((name) => posix.resolve(root, withSlashes(name))));
	const named = new Set([...paths].filter((path) => matches(path)));
	const units = [...new Set([...named, makeExample(posix.resolve(root, glob))])];
	const findTouched = createTouchMatcher({ root, units });
	const calls = tool_calls.flatMap((call) => {
		const touched = findTouched(call);
		const { id, name, agent_id, by } = call;
		return touched.length === 0 ? [] : { id, name, agent_id, by, paths: touched.filter((path) => named.has(path)) };
	});
	return { glob, parent_touched: calls.some(({ by }) => by === "parent"), calls };
}

function withSlashes(path: string): string {
	return path.replace(/^[a-z]:\\.*/is, (windows) => windows.slice(2).replaceAll("\\", "/"));
}

/** An application's or an MCP server's tool states no kind, so any of its arguments may be a path. */
function listNames({ kind = "other", paths = [], command = "", input }: ToolCallNode): string[] {
	const texts = kind === "other" ? Object.values(input ?? {}).filter((value) => typeof value === "string") : [];
	const words = [command, ...texts].flatMap((line) => line.split(/[\s"'`;|&<>()=]+/));
	// Only words that look like paths: any word at all would match a glob such as `**`.
	return [
		...(kind === "shell" ? [] : paths),
		...[...texts, ...words].filter((word) => /[./]\w/.test(word) && !WILDCARD.test(word) && !word.includes("\n")),
	];
}

/** A path that the pattern matches, which stands for the files that no call names. */
function makeExample(pattern: string): string {
	return pattern
		.replaceAll("**/", "")
		.replace(/\{([^,}]*)[^}]*\}/g, "$1")
		.replace(/\[(.)[^\]]*\]/g, "$1")
		.replace(/[*?]+/g, "x");
}
