import { posix } from "node:path";
import type { Touching, Trace } from "@fanmeter/analysis";
import type { ToolCallNode } from "@fanmeter/events";
import { groupBy } from "@fanmeter/events";
import { touchedUnits } from "@fanmeter/fixtures";
import picomatch from "picomatch";

const WILDCARD = /[*?[{]/;

/** The disk may have changed since the run, so the files that count are those that the run's own calls name. */
export function touchingOf({ runs, agents, tool_calls }: Trace, glob: string): Touching {
	const runOf = new Map(agents.map(({ id, run_id }) => [id, run_id]));
	const byRun = groupBy(tool_calls, ({ agent_id }) => runOf.get(agent_id));
	const calls = runs.flatMap(({ run_id, project }) => {
		const own = byRun.get(run_id) ?? [];
		const root = withSlashes(project ?? "/");
		// As in .gitignore, a pattern with no slash matches at any depth. So does any, where the run names no folder.
		const anywhere = !glob.startsWith("/") && (project === null || !glob.includes("/"));
		const pattern = posix.resolve(root, glob);
		const loose = anywhere
			? `**/${posix.normalize(glob)}`
			: posix.resolve(root.replace(/[()[\]{}*?!+@]/g, "\\$&"), glob);
		const matches = picomatch([loose, posix.join(loose, "**")], { dot: true });
		const named = [...new Set(own.flatMap(namesIn).map((name) => posix.resolve(root, withSlashes(name))))].filter(
			(path) => matches(path),
		);
		const example = exampleOf(pattern);
		return own.flatMap(({ id, name, input, agent_id, by }) => {
			const touched = touchedUnits(
				{ name, input },
				{ root, units: [...named, ...(named.includes(example) ? [] : [example])] },
			);
			return touched.length === 0
				? []
				: { id, name, agent_id, by, paths: touched.filter((path) => named.includes(path)) };
		});
	});
	return { glob, parent_touched: calls.some(({ by }) => by === "parent"), calls };
}

function withSlashes(path: string): string {
	return path.replace(/^[a-z]:\\.*/is, (windows) => windows.slice(2).replaceAll("\\", "/"));
}

function namesIn({ input }: ToolCallNode): string[] {
	const { file_path, notebook_path, path, command } = (input ?? {}) as Record<string, unknown>;
	const words = typeof command === "string" ? command.split(/[\s"'`;|&<>()=]+/) : [];
	// Of a command's words, only those that look like paths: any word at all would match a glob such as `**`.
	const paths = words.filter((word) => /[./]\w/.test(word) && !WILDCARD.test(word));
	return [file_path, notebook_path, path, ...paths].filter((name) => typeof name === "string");
}

/** A path that the pattern matches, which stands for the files that no call names. */
function exampleOf(pattern: string): string {
	return pattern
		.replaceAll("**/", "")
		.replace(/\{([^,}]*)[^}]*\}/g, "$1")
		.replace(/\[(.)[^\]]*\]/g, "$1")
		.replace(/[*?]+/g, "x");
}
