import { plural } from "@fanmeter/metering/figures";
import { detectableDifference } from "@fanmeter/stats";
import type { Subject } from "../../compare/ratios.js";
import { isUnfinished } from "../../compare/schedule.js";
import { intervalLevel } from "../../corpus/looks.js";
import { type Contest, groupRuns, isCompared, isSame, listDue, readMetric } from "../../corpus/pairs.js";
import { type Corpus, METRICS, type Run } from "../../corpus/schema.js";
import { MAX_TASKS } from "../../options.js";
import { hasCacheSplit } from "../cost-mechanism.js";
import { armName, listSome, runName } from "../wording.js";
import type { Finding } from "./finding.js";

const ROUNDS_FOR_AN_INTERVAL = 6;

export function tooFewRounds(corpus: Corpus, contests: Contest[]): Finding[] {
	const short = listDue(corpus).flatMap((due) => {
		const rounds = contests.find((contest) => isSame(contest, due))?.rounds.length ?? 0;
		return rounds < ROUNDS_FOR_AN_INTERVAL ? `${armName(due.treatment)} at ${plural(due.n, "unit")} has ${rounds}` : [];
	});
	if (short.length === 0 && contests.length > 0) return [];
	const planned = corpus.design?.rounds ?? 0;
	// Starting again would pay a second time for the rounds that are done.
	const remedy =
		isUnfinished(corpus) && (planned === "auto" || planned >= ROUNDS_FOR_AN_INTERVAL)
			? "Resume the experiment to get them."
			: `Run it again with --rounds ${ROUNDS_FOR_AN_INTERVAL} or more, in a new --out folder.`;
	const message = `An interval and a verdict need ${ROUNDS_FOR_AN_INTERVAL} whole rounds: ${listSome(short) || "there are none"}. ${remedy}`;
	return [{ code: "too-few-rounds", message }];
}

/** No number of rounds makes up for tasks. */
export function tooFewTasks(corpus: Corpus, comparisons: Subject[]): Finding[] {
	const needed = detectableDifference(MAX_TASKS, intervalLevel(corpus.design))?.wins ?? 0;
	const short = listDue(corpus).flatMap((due) => {
		const tasks = comparisons.find((one) => isSame(one, due))?.tasks ?? 0;
		return tasks < needed ? `${armName(due.treatment)} has ${tasks}` : [];
	});
	if (short.length === 0) return [];
	const remedy =
		(corpus.design?.tasks?.length ?? 0) < needed
			? "Add tasks: more rounds of the same ones do not help."
			: "Resume the experiment, or mend the runs that failed.";
	return [
		{
			code: "too-few-tasks",
			message: `A verdict needs ${needed} tasks that both arms did: ${listSome(short)}. ${remedy}`,
		},
	];
}

export function unpairedRounds({ runs }: Corpus, arms: string[]): Finding[] {
	const incomplete = groupRuns(
		runs.filter(({ orphaned }) => !orphaned),
		({ n, round, task }) => `${n} ${round} ${task}`,
	).flatMap((group) => {
		const missing = arms.filter((arm) => !group.some((run) => run.arm === arm && isCompared(run)));
		return missing.map((arm) => runName({ ...(group[0] as Run), arm }));
	});
	const orphans = runs.filter(({ orphaned }) => orphaned).map(runName);
	const blank = runs
		.filter((run) => isCompared(run) && run.metered !== false)
		.flatMap((run) =>
			METRICS.filter((metric) => !readMetric(run, metric)).map((metric) => `${metric} of ${runName(run)}`),
		);
	return [
		blank.length > 0 && `A figure that is zero or unknown gives its round no ratio. Left out: ${listSome(blank)}.`,
		incomplete.length > 0 &&
			`A round that lacks an arm's finished run is left out of that arm's ratios. Missing: ${listSome(incomplete)}.`,
		orphans.length > 0 &&
			`Kept on record but not compared, because the round was cut short: ${plural(orphans.length, "run")} (${listSome(orphans)}).`,
	].flatMap((message) => (message ? { code: "unpaired-round", message } : []));
}

export function missingCacheSplit({ runs }: Corpus): Finding[] {
	const scored = runs.filter((run) => isCompared(run) && run.metered !== false);
	const missing = scored.filter((run) => !hasCacheSplit(run)).length;
	if (missing === 0) return [];
	const message = `${missing} of ${plural(scored.length, "run")} have no priced split of their tokens by cache class, so their dollars cannot be explained or repriced. Arms that write to the cache with different lifetimes pay different prices for the same token.`;
	return [{ code: "cache-split-missing", message }];
}
