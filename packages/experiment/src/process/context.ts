import { mkdtemp, realpath, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import type { Environment } from "../options.js";

/** What every step of one experiment shares. */
export interface Context {
	/** A private temporary folder, gone when the experiment ends. */
	scratch: string;
	/** Another, where agents and their code work. It lies apart, so that no folder above theirs holds a solution or an overlay. */
	workspace: string;
	signal: AbortSignal;
	/** The user's environment. This Node stands at the end of its PATH, so that a command can count on `node`. */
	env: Environment;
}

export async function inContext<Result>(
	{ env, signal = new AbortController().signal }: { env: Environment; signal?: AbortSignal },
	work: (context: Context) => Promise<Result>,
): Promise<Result> {
	const PATH = [env.PATH, dirname(process.execPath)].filter(Boolean).join(delimiter);
	// Tools report real paths, and the temporary folder is behind a link on macOS.
	const makeFolder = async (prefix: string): Promise<string> => realpath(await mkdtemp(join(tmpdir(), prefix)));
	const [scratch, workspace] = [await makeFolder("fanmeter-"), await makeFolder("work-")];
	try {
		return await work({ scratch, workspace, signal, env: { ...env, PATH } });
	} finally {
		for (const folder of [scratch, workspace]) await rm(folder, { recursive: true, force: true, maxRetries: 3 });
	}
}
