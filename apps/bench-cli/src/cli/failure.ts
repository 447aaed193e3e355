import type { CommanderError } from "commander";
import { printNotice } from "../output/text.js";

/** Bad usage or input. The message names the file, line or field, then the cause, then the remedy. */
export class UsageError extends Error {
	override readonly name = "UsageError";
}

export function reportFailure(error: unknown): void {
	if (isCommanders(error)) {
		// Commander has already printed its message, or the help that was asked for.
		process.exitCode = error.exitCode === 0 ? 0 : 2;
		return;
	}
	process.exitCode = 2;
	printNotice(`error: ${error instanceof Error ? error.message : String(error)}`);
	if (process.env.FANMETER_DEBUG) console.error(error);
}

/** Known by its code, since the status line starts sooner without loading Commander. */
function isCommanders(error: unknown): error is CommanderError {
	return String((error as CommanderError | null)?.code).startsWith("commander.");
}
