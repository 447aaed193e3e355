import { randomUUID } from "node:crypto";
import { readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import type { Context } from "./context.js";
import { type Job, supervise } from "./supervise.js";

export interface HelperResult {
	/** Null on success. */
	failure: string | null;
	output: string;
}

type Helper = Pick<Job, "command" | "cwd" | "timeoutSeconds"> & Partial<Pick<Job, "env" | "input">>;

/** Runs a command that is no part of the measurement, such as a setup or a check, and collects what it prints. */
export async function runHelper(helper: Helper, { scratch, signal, env }: Context): Promise<HelperResult> {
	const log = join(scratch, `${randomUUID()}.log`);
	const { ending, failure } = await supervise(
		{ env, input: "", ...helper, stdoutPath: log, stderrPath: log, scratch },
		signal,
	);
	signal.throwIfAborted();
	const output = await readFile(log, "utf8");
	await rm(log);
	return { failure: ending === "timed-out" ? `it did not end within ${helper.timeoutSeconds} s` : failure, output };
}

/** The end of a program's output, where the reason for a failure usually stands. */
export function lastWords(output: string): string {
	return output.trim().slice(-500);
}
