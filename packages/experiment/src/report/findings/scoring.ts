import { hasScore } from "../../corpus/pairs.js";
import type { Corpus } from "../../corpus/schema.js";
import type { Finding } from "./finding.js";

/** A scorer with a mistake in it exits as a failed test does, and one that checks nothing passes everything. */
export function uniformScores({ runs, simulated }: Corpus): Finding[] {
	const scores = runs.filter((run) => hasScore(run) && run.status === "ok").map(({ score }) => score);
	if (scores.length < 2 || new Set(scores).size > 1) return [];
	const tooHard = simulated ? "beyond the simulated model, which only looks things up," : "too hard";
	const doubt =
		scores[0] === 0
			? `Either the tasks are ${tooHard} or the scorer is broken: see each run's score_output in the corpus.`
			: "Either the tasks are too easy or the scorer checks too little.";
	return [
		{
			code: "uniform-scores",
			message: `Every run scored ${scores[0]}, so the score cannot tell the arms apart. ${doubt}`,
		},
	];
}
