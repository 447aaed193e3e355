import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { defineTool, type Tool } from "@fanmeter/delegation";
import { execa } from "execa";
import { parse, quote } from "shell-quote";
import * as z from "zod";
import { confine } from "../../confine.js";
import { KEY_VARIABLES } from "./models.js";

/** File tools that reach nothing outside `root`, and a command tool that runs only `commands`, with no shell. */
export function confinedTools(root: string, commands: string[][]): Record<string, Tool> {
	const file_path = z.string().describe("Relative to the working folder");
	return {
		Read: defineTool({
			description: "Read a whole text file.",
			inputSchema: z.object({ file_path }),
			parallel: true,
			repeatable: true,
			execute: async (input) => (await readFile(await confine(root, input.file_path), "utf8")) || "The file is empty.",
		}),
		LS: defineTool({
			description: "List a folder.",
			inputSchema: z.object({ path: file_path.default(".") }),
			parallel: true,
			repeatable: true,
			execute: async ({ path }) => readdir(await confine(root, path)),
		}),
		Write: defineTool({
			description: "Create or replace a text file.",
			inputSchema: z.object({ file_path, content: z.string() }),
			async execute(input) {
				const path = await confine(root, input.file_path);
				await mkdir(dirname(path), { recursive: true });
				await writeFile(path, input.content);
				return "Written.";
			},
		}),
		// Like Claude Code's Bash, it takes one agent's commands in turn, since a command may change files.
		Bash: defineTool({
			description: "Run one of the task's commands, exactly as given. There is no shell.",
			inputSchema: z.object({ command: z.string() }),
			execute: ({ command }, { signal }) => runListed(root, commands, command, signal),
		}),
	};
}

async function runListed(cwd: string, commands: string[][], line: string, signal: AbortSignal): Promise<string> {
	const words = parse(line);
	const [file, ...args] = commands.find((command) => isDeepStrictEqual(command, words)) ?? [];
	if (file === undefined)
		throw new Error(`That command is not allowed. The commands are: ${commands.map(quote).join("; ") || "none"}.`);
	const { all, failed, shortMessage } = await execa(file, args, {
		cwd,
		// What a command prints goes to the model, so the command must not see a key.
		env: Object.fromEntries(KEY_VARIABLES.map((name) => [name, undefined])),
		stdin: "ignore",
		all: true,
		reject: false,
		cancelSignal: signal,
	});
	if (failed) throw new Error(`${shortMessage}\n${all}`);
	return all || "The command printed nothing.";
}
