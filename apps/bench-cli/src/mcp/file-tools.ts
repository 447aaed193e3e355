import { readFile, stat } from "node:fs/promises";
import { join, relative, sep } from "node:path";
import { createContext, Script } from "node:vm";
import { defineTool, type Tool } from "@fanmeter/delegation";
import { confine } from "@fanmeter/experiment/confine";
import { shorten } from "@fanmeter/metering/figures";
import { convertPathToPattern, globby } from "globby";
import * as z from "zod";

const MAX_FILE_BYTES = 10_000_000;
const LINES_A_READ = 1000;
const MAX_LISTED = 500;
const MAX_MATCHES = 200;
const MAX_LINE_LENGTH = 2000;
const MAX_MATCH_MS = 2000;
/** The client's own rules against reading these do not reach our subagents, which may run at another provider. */
const SECRET_NAME = /^(\.git|\.ssh|\.aws|\.netrc|\.npmrc|\.envrc|\.env(\.(?!example$|sample$).*)?|.*\.(pem|key))$/i;

const path = z.string().default(".").describe("A folder or a file, relative to the project's folder");
const name = z
	.string()
	.regex(/^(?!.*\.\.)[^/\\]*$/, "A file's name has no folder in it. Give that as path.")
	.optional()
	.describe("A glob for files' names, such as *.ts");

/** Tools that read under `root` and nowhere else. `root` must be free of links. */
export function fileTools(root: string): Record<string, Tool> {
	const reading = { parallel: true, repeatable: true };
	return {
		read_file: defineTool({
			...reading,
			paths: (input) => [input.path],
			kind: "read",
			description: `Read up to ${LINES_A_READ} lines of a text file.`,
			inputSchema: z.object({ path: z.string(), first_line: z.int().positive().default(1) }),
			execute: async (input) => showLines(await readLines(await locate(root, input.path)), input.first_line),
		}),
		list_files: defineTool({
			...reading,
			paths: (input) => [input.path],
			kind: "search",
			description: "List the files under a folder, without those that git ignores.",
			inputSchema: z.object({ path, name }),
			execute: async (input) => showSome(await listFiles(root, input), MAX_LISTED, "files"),
		}),
		search: defineTool({
			...reading,
			paths: (input) => [input.path],
			kind: "search",
			description: "Find the lines that match a JavaScript regular expression, as FILE:LINE: TEXT.",
			inputSchema: z.object({ pattern: z.string(), path, name, ignore_case: z.boolean().default(false) }),
			async execute(input, { signal }) {
				const pattern = new RegExp(input.pattern, input.ignore_case ? "i" : "");
				return showSome(await search(root, await listFiles(root, input), pattern, signal), MAX_MATCHES, "matches");
			},
		}),
	};
}

async function locate(root: string, path: string): Promise<string> {
	const real = await confine(root, path);
	if (isSecret(relative(root, real))) throw new Error(`${path} may hold secrets, so it cannot be read here.`);
	return real;
}

function isSecret(path: string): boolean {
	return path.split(/[\\/]/).some((part) => SECRET_NAME.test(part));
}

async function readLines(path: string): Promise<string[]> {
	const stats = await stat(path);
	if (!stats.isFile()) throw new Error("That is no file. For a folder, use list_files.");
	if (stats.size > MAX_FILE_BYTES) throw new Error(`The file is larger than ${MAX_FILE_BYTES / 1e6} MB.`);
	const bytes = await readFile(path);
	if (bytes.includes(0)) throw new Error("The file is not UTF-8 text.");
	return new TextDecoder()
		.decode(bytes)
		.replace(/\r?\n$/, "")
		.split(/\r?\n/);
}

function showLines(lines: string[], first: number): string {
	const shown = lines.slice(first - 1, first - 1 + LINES_A_READ);
	const next = first + shown.length;
	const numbered = shown.map((line, index) => `${first + index}\t${cutLine(line)}`);
	if (next <= lines.length) numbered.push(`The file has ${lines.length} lines. Go on with first_line ${next}.`);
	return numbered.join("\n") || `The file has only ${lines.length} lines.`;
}

function cutLine(line: string): string {
	return line.length > MAX_LINE_LENGTH ? shorten(line, MAX_LINE_LENGTH) : line;
}

/** Relative to `root`. Links are passed over: what they lead to is either listed by its own name or outside. */
async function listFiles(root: string, { path, name = "*" }: { path: string; name?: string }): Promise<string[]> {
	const start = await locate(root, path);
	const within = relative(root, start).replaceAll(sep, "/");
	if ((await stat(start)).isFile()) return [within];
	const pattern = [within && convertPathToPattern(within), "**", name].filter(Boolean).join("/");
	const skipping = { gitignore: true, ignore: ["**/.git", "**/node_modules"], followSymbolicLinks: false };
	const files = await globby(pattern, {
		cwd: root,
		dot: true,
		expandDirectories: false,
		suppressErrors: true,
		...skipping,
	});
	return files.filter((file) => !isSecret(file)).sort();
}

/** A model's pattern can backtrack for hours, and only a script can be stopped. */
const FIND_LINES = new Script("lines.flatMap((line, index) => (pattern.test(line) ? [index] : []))");

async function search(root: string, files: string[], pattern: RegExp, signal: AbortSignal): Promise<string[]> {
	const scope = createContext({ pattern, lines: [] });
	const matches: string[] = [];
	for (const file of files) {
		signal.throwIfAborted();
		const lines = await readLines(join(root, file)).catch((): string[] => []);
		scope.lines = lines;
		const found: number[] = FIND_LINES.runInContext(scope, { timeout: MAX_MATCH_MS });
		for (const index of found) matches.push(`${file}:${index + 1}: ${shorten(lines[index] ?? "", 300)}`);
		if (matches.length > MAX_MATCHES) break;
	}
	return matches;
}

function showSome(lines: string[], most: number, what: string): string {
	const more = lines.length > most ? [`There are more ${what}. Narrow the call to see them.`] : [];
	return [...lines.slice(0, most), ...more].join("\n") || `No ${what}.`;
}
