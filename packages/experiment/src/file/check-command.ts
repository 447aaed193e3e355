import { existsSync, statSync } from "node:fs";
import { extname, normalize, resolve } from "node:path";
import which from "which";
import { ExperimentError } from "../error.js";
import type { Environment } from "../options.js";

const isPath = (program: string): boolean => /[/\\]/.test(program);

/** A mistyped command would otherwise show only after a run had been paid for. */
export async function checkCommand(field: string, words: string[], here: string, env: Environment): Promise<void> {
	const [program] = words;
	if (program !== undefined && !isPath(program) && !(await which(program, { path: env.PATH, nothrow: true })))
		throw new ExperimentError(
			"bad-file",
			`${field}: there is no program "${program}" on the PATH. Give the program and each argument as a word of its own.`,
		);
	const missing = words.find((word) => word.startsWith(here) && !existsSync(word));
	if (missing)
		throw new ExperimentError(
			"bad-file",
			`${field}: ${missing} does not exist. {here} is the experiment file's folder.`,
		);
}

/** What can be told only from the folder that the command will run in, to which `setup` may have added. */
export async function checkCommandIn(folder: string, field: string, words: string[], here: string): Promise<void> {
	// An argument that names no file may be one that the agent will write, or no path at all.
	const misplaced = words
		.slice(0, 2)
		.find((word) => extname(word) && isFile(resolve(here, word)) && !existsSync(resolve(folder, word)));
	if (misplaced)
		throw new ExperimentError(
			"bad-file",
			`${field}: ${misplaced} lies beside the experiment file, but the command runs in a copy of the work. Write "{here}/${normalize(misplaced)}".`,
		);
	const [program = ""] = words;
	if (isPath(program) && !(await which(resolve(folder, program), { nothrow: true })))
		throw new ExperimentError(
			"bad-file",
			`${field}: ${program} is missing or not executable. Give its path in the work, or put its interpreter first.`,
		);
}

const isFile = (path: string): boolean => existsSync(path) && statSync(path).isFile();
