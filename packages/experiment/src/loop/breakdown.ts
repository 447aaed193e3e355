import type { OwnCorpus, Run } from "../corpus/schema.js";

/** Twice is enough for a client that has never worked. One that has, and now fails at once, may have met hard tasks. */
const DEATHS = { neverWorked: 2, inARow: 6 };

const AT_ONCE_SECONDS = 10;

/** It ended in an error before its first request. Of a command that shows no requests, only the clock tells. */
const diedAtOnce = ({ status, context, metered, wall }: Run): boolean =>
	(status === "crashed" || status === "failed") &&
	context === null &&
	(metered !== false || (wall ?? 0) < AT_ONCE_SECONDS);

/** The last run of an arm that keeps dying, so that going on would only repeat the error. `runs` are those since the start or the resume. */
export function findBreakdown(runs: Run[], arms: string[]): Run | undefined {
	for (const arm of arms) {
		const own = runs.filter((run) => run.arm === arm && !run.orphaned);
		const streak = own.length - 1 - own.findLastIndex((run) => !diedAtOnce(run));
		if (streak >= (streak === own.length ? DEATHS.neverWorked : DEATHS.inARow)) return own.at(-1);
	}
	return undefined;
}

/** The user has had the chance to mend the client, so the rounds that it spoilt are run again. */
export function reopenBrokenRounds(corpus: OwnCorpus): void {
	if (!corpus.halted) return;
	const own = corpus.runs.filter((run) => run.arm === corpus.halted?.arm && !run.orphaned);
	const spoilt = own.slice(own.findLastIndex((run) => !diedAtOnce(run)) + 1);
	for (const run of corpus.runs)
		if (spoilt.some(({ n, round, task }) => n === run.n && round === run.round && task === run.task))
			run.orphaned = true;
	delete corpus.halted;
}
