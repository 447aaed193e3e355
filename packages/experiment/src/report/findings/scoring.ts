import { groupBy } from "@fanmeter/events";
import { hasScore } from "../../corpus/pairs.js";
import type { Corpus, Run } from "../../corpus/schema.js";
import type { Finding } from "./finding.js";

/** A scorer with a mistake in it exits as a failed test does, and one that checks nothing passes everything. */
export function uniformScores({ runs, simulated }: Corpus): Finding[] {
	const scored = runs.filter((run) => hasScore(run) && run.status === "ok");
	const [score, ...others] = new Set(scored.map((run) => run.score));
	if (score === undefined || others.length > 0) return [];
	const code = "uniform-scores";
	if (score === 0) {
		const tooHard = simulated ? "beyond the simulated model, which only looks things up" : "too hard";
		const message = `No run of any arm scored, so the scorer may be at fault. If it is not, the tasks are ${tooHard}.`;
		return [{ code, message, output: commonestOutput(scored) }];
	}
	const message = `Every run scored ${score}, so the score cannot tell the arms apart. Either the tasks are too easy or the scorer checks too little.`;
	return scored.length > 1 ? [{ code, message }] : [];
}

function commonestOutput(runs: Run[]): string | undefined {
	const printed = runs.flatMap(({ score_output }) => score_output || []);
	return [...groupBy(printed, (output) => output).values()].sort((a, b) => b.length - a.length)[0]?.[0];
}
