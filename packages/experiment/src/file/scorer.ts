import type { Context } from "../process/context.js";
import { lastWords } from "../process/output.js";
import { type Helper, runHelper } from "../process/run-helper.js";

const NUMBER = /^(\d+\.?\d*|\.\d+)(e-?\d+)?$/i;
/** How a shell says that it could not start a program, or that the program aborted, was killed or faulted. */
const CRASH_CODES = [126, 127, 134, 137, 139];

export type Score = { score: number; score_output?: string } | { score: null; score_error: string };

/** A scorer that did not end by itself has judged nothing, so it gives an error and never a zero. */
export async function runScorer(scorer: Helper, context: Context): Promise<Score> {
	const { failure, exitCode, stdout, output } = await runHelper(scorer, context);
	if (exitCode === null || CRASH_CODES.includes(exitCode))
		return { score: null, score_error: [failure, lastWords(output)].filter(Boolean).join(": ") };
	const last = stdout.trimEnd().split("\n").at(-1)?.trim() ?? "";
	const score = NUMBER.test(last) && Number(last) <= 1 ? Number(last) : Number(exitCode === 0);
	return score === 1 ? { score } : { score, score_output: lastWords(output) };
}
