import { stripVTControlCharacters } from "node:util";
import { sum } from "../corpus/pairs.js";
import type { Context } from "../process/context.js";
import { lastWords } from "../process/output.js";
import { type Helper, runHelper } from "../process/run-helper.js";
import { readScore } from "./read-score.js";

/** How a shell says that it could not start a program, or that the program aborted, was killed or faulted. */
const CRASH_CODES = [126, 127, 134, 137, 139];

/** A test runner's count of the tests that it did not hold to passing. */
const SKIPPED = /(\d+) (?:skipped|pending|xfailed)|skipped[ =](\d+)/g;

export type Score =
	{ score: number; score_output?: string; tests_skipped?: number } | { score: null; score_error: string };

export interface Scorer extends Helper {
	/** The agent's code prints to the same stdout as its tests, so no number there may outweigh their failure. */
	runsTests: boolean;
}

/** A scorer that did not end by itself has judged nothing, so it gives an error and never a zero. */
export async function runScorer({ runsTests, ...scorer }: Scorer, context: Context): Promise<Score> {
	const { failure, exitCode, stdout, output } = await runHelper(scorer, context);
	const printed = lastWords(output);
	if (exitCode === null || CRASH_CODES.includes(exitCode))
		return { score: null, score_error: [failure, printed].filter(Boolean).join(": ") };
	const line =
		stripVTControlCharacters(stdout)
			.trimEnd()
			.split(/[\r\n]/)
			.at(-1)
			?.trim() ?? "";
	const score = runsTests && exitCode !== 0 ? 0 : (readScore(line) ?? Number(exitCode === 0));
	if (score === "unclear")
		return { score: null, score_error: `its last line, ${JSON.stringify(line)}, is not a plain number from 0 to 1` };
	if (score < 1) return { score, score_output: printed };
	const skipped = sum([...printed.matchAll(SKIPPED)].map(([, before, after]) => Number(before ?? after)));
	return runsTests && skipped > 0 ? { score, tests_skipped: skipped } : { score };
}
