import { mkdtemp, realpath, rm } from "node:fs/promises";
import { constants, tmpdir } from "node:os";
import { join } from "node:path";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** What every step of one command shares. */
export interface Context {
	/** A private temporary folder, gone when the command ends. */
	scratch: string;
	/** Aborted by Ctrl-C. */
	signal: AbortSignal;
}

/** A signal ends `work` in good order, and sets the exit code that a shell expects for it. */
export async function inContext(work: (context: Context) => Promise<void>): Promise<void> {
	const controller = new AbortController();
	const stop = (name: (typeof SIGNALS)[number]): void => {
		process.exitCode = 128 + constants.signals[name];
		controller.abort();
	};
	for (const name of SIGNALS) process.on(name, stop);
	// Tools report real paths, and the temporary folder is behind a link on macOS.
	const scratch = await realpath(await mkdtemp(join(tmpdir(), "fanmeter-")));
	try {
		await work({ scratch, signal: controller.signal });
	} catch (error) {
		if (!controller.signal.aborted) throw error;
	} finally {
		await rm(scratch, { recursive: true, force: true, maxRetries: 3 });
		for (const name of SIGNALS) process.off(name, stop);
	}
}
