import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";

export const run = promisify(execFile);
export const REPOSITORY = join(import.meta.dirname, "../../../..");

/** A program from conda-forge, which is installed the first time that it is needed. */
export async function fromCondaForge(program, spec) {
	const prefix = join(REPOSITORY, "node_modules/.cache/conda", program);
	const path = join(prefix, "bin", program);
	if (existsSync(path)) return path;
	await run("micromamba", ["create", "--yes", "--quiet", "--prefix", prefix, "--channel", "conda-forge", spec]).catch(
		(cause) => {
			throw new Error(`This test needs ${spec}, which it installs with micromamba.`, { cause });
		},
	);
	return path;
}

export function findOnPath(program) {
	return process.env.PATH.split(delimiter)
		.map((folder) => join(folder, program))
		.find(existsSync);
}
