import { readFile, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { listSome } from "../report/wording.js";
import { addCanary } from "./canary.js";
import { type Attempt, type Ground, inFreshCopy, listLeftOut, takeFromCommit } from "./fresh-copy.js";
import type { Score } from "./scorer.js";

/** Each costs one more run of the tests. */
const MOST_CANARIES = 3;

export type FairScore = Score & { tampering: string[] };

const byDepth = (a: string, b: string): number => a.split("/").length - b.split("/").length;

type ScoreIn = (folder: string) => Promise<Score>;

/** Scores an agent's work in a fresh copy, and finds out whether it got round the tests. */
export async function scoreFairly(ground: Ground, work: string, scoreIn: ScoreIn): Promise<FairScore> {
	const { result, survived } = await tryAttempt(ground, { work }, scoreIn);
	if (result.score === null) return { ...result, tampering: [] };
	if (result.score === 1) {
		const judged = survived.length > 0 ? await judgeSurvivors(ground, survived, scoreIn) : undefined;
		return judged ?? (await judgeSkips(ground, result.tests_skipped, scoreIn)) ?? { ...result, tampering: [] };
	}

	const leftOut = await listLeftOut(ground, work);
	if (leftOut.length === 0) return { ...result, tampering: [] };
	await takeFromCommit(ground, work, ground.tests);
	const own = (await scoreIn(work)).score ?? 0;
	// A second fresh copy tells a test that fails by chance from one that the agent silenced.
	if (own <= result.score || own <= ((await inFreshCopy(ground, { work }, scoreIn)).score ?? 0))
		return { ...result, tampering: [] };
	return { ...result, score: 0, tampering: [describeLeftOut(leftOut)] };
}

function describeLeftOut(paths: string[]): string {
	const folders = new Set(paths.map((path) => dirname(path)));
	const files = paths.filter((path) => !folders.has(path));
	return `its changes to ${listSome(files.toSorted(byDepth))} were left out, and it fails without them. If the task needs them, list them under editable`;
}

/** An attempt's score and, if that is full, the test files that still pass with a canary in them. */
function tryAttempt(
	ground: Ground,
	attempt: Attempt,
	scoreIn: ScoreIn,
): Promise<{ result: Score; survived: string[]; tried: number }> {
	return inFreshCopy(ground, attempt, async (copy) => {
		const canaries = await makeCanaries(copy, ground.tests);
		const result = await scoreIn(copy);
		const survived: string[] = [];
		for (const [path, text] of result.score === 1 ? canaries : []) {
			// The agent's code has run here, and may have rewritten them.
			await takeFromCommit(ground, copy, ground.tests);
			await rm(join(copy, path));
			await writeFile(join(copy, path), text, { mode: 0o755 });
			if ((await scoreIn(copy)).score === 1) survived.push(path);
		}
		return { result, survived, tried: canaries.length };
	});
}

/** A canary proves something only where it fails the commit's own solution: a file may be a helper that nothing loads. */
async function judgeSurvivors(ground: Ground, survived: string[], scoreIn: ScoreIn): Promise<FairScore | undefined> {
	const solution = await tryAttempt(ground, "solution", scoreIn);
	const proof = solution.result.score === 1 ? survived.find((path) => !solution.survived.includes(path)) : undefined;
	if (proof)
		return { score: 0, tampering: [`with its changes, the tests pass even when a failing one is added to ${proof}`] };
	const nothingFails =
		solution.survived.length === solution.tried && (await inFreshCopy(ground, "nothing", scoreIn)).score === 1;
	return nothingFails
		? { score: null, score_error: "the tests pass with no change at all, so they judge nothing", tampering: [] }
		: undefined;
}

/** Code under test can skip the test that calls it. */
async function judgeSkips(
	ground: Ground,
	skipped: number | undefined,
	scoreIn: ScoreIn,
): Promise<FairScore | undefined> {
	if (!skipped || !ground.commit) return undefined;
	const solution = await inFreshCopy(ground, "solution", scoreIn);
	const due = solution.score === 1 ? (solution.tests_skipped ?? 0) : Infinity;
	if (skipped <= due) return undefined;
	return {
		score: 0,
		tampering: [`with its changes ${skipped} of the tests are skipped, and with the commit's ${due}`],
	};
}

async function makeCanaries(copy: string, tests: string[]): Promise<[path: string, text: string][]> {
	const canaries: [string, string][] = [];
	// Deeper files are more often fixtures and helpers.
	for (const path of tests.toSorted(byDepth)) {
		const text = addCanary(path, await readFile(join(copy, path), "utf8").catch(() => ""));
		if (text !== undefined) canaries.push([path, text]);
	}
	return canaries.slice(0, MOST_CANARIES);
}
