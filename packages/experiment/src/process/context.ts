import { mkdtemp, realpath, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import type { Environment } from "../options.js";

/** What every step of one experiment shares. */
export interface Context {
	/** A private temporary folder, gone when the experiment ends. */
	scratch: string;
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
	const scratch = await realpath(await mkdtemp(join(tmpdir(), "fanmeter-")));
	try {
		return await work({ scratch, signal, env: { ...env, PATH } });
	} finally {
		await rm(scratch, { recursive: true, force: true, maxRetries: 3 });
	}
}
