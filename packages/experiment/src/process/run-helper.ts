import { randomUUID } from "node:crypto";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import type { Context } from "./context.js";
import { readEnd } from "./output.js";
import { type Job, supervise } from "./supervise.js";

export interface HelperResult {
	/** Null on success. */
	failure: string | null;
	/** Null unless it ended by itself. */
	exitCode: number | null;
	/** The end of what it printed: on stdout alone, and on both streams. */
	stdout: string;
	output: string;
}

export type Helper = Pick<Job, "command" | "cwd" | "timeoutSeconds"> & Partial<Pick<Job, "env" | "input">>;

/** Runs a command that is no part of the measurement, such as a setup or a check, and collects what it prints. */
export async function runHelper(helper: Helper, context: Context): Promise<HelperResult> {
	const { scratch, signal, env } = context;
	const [stdoutPath, stderrPath] = [join(scratch, randomUUID()), join(scratch, randomUUID())];
	const outcome = await supervise({ env, input: "", ...helper, stdoutPath, stderrPath, keep: [] }, context);
	signal.throwIfAborted();
	const [stdout, stderr] = await Promise.all([readEnd(stdoutPath), readEnd(stderrPath)]);
	await Promise.all([rm(stdoutPath), rm(stderrPath)]);
	// Some systems' timers run on while the machine sleeps, which is no fault of the command's.
	if (outcome.ending === "timed-out" && outcome.suspended) return runHelper(helper, context);
	return {
		failure: outcome.ending === "timed-out" ? `it did not end within ${helper.timeoutSeconds} s` : outcome.failure,
		exitCode: outcome.ending === "exited" ? outcome.exitCode : null,
		stdout,
		output: [stdout.trimEnd(), stderr].filter(Boolean).join("\n"),
	};
}
