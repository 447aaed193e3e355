import { constants } from "node:os";

/** A signal ends `work` in good order, with the exit code that a shell expects for it. */
export async function untilSignal(work: (signal: AbortSignal) => Promise<void>): Promise<void> {
	const controller = new AbortController();
	for (const name of ["SIGINT", "SIGTERM", "SIGHUP"] as const)
		process.on(name, () => {
			process.exitCode = 128 + constants.signals[name];
			controller.abort();
		});
	await work(controller.signal).catch((error) => {
		if (!controller.signal.aborted) throw error;
	});
}
