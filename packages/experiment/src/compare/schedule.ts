import { MAX_AUTO_ROUNDS, searchCrossover } from "@fanmeter/stats";
import { plannedLooks } from "../corpus/looks.js";
import { countRounds, pairedRounds } from "../corpus/pairs.js";
import type { Corpus, Design, Run } from "../corpus/schema.js";
import type { RoundPlan } from "../setup/experiment.js";
import { findCrossover } from "./crossover.js";
import { applyStoppingRule, compareRatio } from "./ratios.js";
import { compareScores } from "./scores.js";

/**
 * The rounds still to run, the next one first: in a suite, one for each task. It follows from the runs on record alone,
 * which is how a resume works.
 */
export function roundsLeft(design: Design, runs: Run[]): RoundPlan[] {
	if (design.crossover) return searchRoundsLeft(design, runs);
	return design.units.flatMap((n) => {
		const whole = runs.filter((run) => run.n === n && !run.orphaned);
		const done = new Set(whole.map(({ round, task }) => `${round} ${task}`));
		const due = design.rounds === "auto" ? roundsToNextLook(design, n, whole) : design.rounds;
		return Array.from(
			{ length: due },
			(_, round) => design.tasks?.map((task): RoundPlan => ({ n, round, task })) ?? { n, round },
		)
			.flat()
			.filter(({ round, task }: RoundPlan) => !done.has(`${round} ${task}`));
	});
}

export function isUnfinished({ design, runs }: Corpus): boolean {
	return design !== undefined && roundsLeft(design, runs).length > 0;
}

/** The most runs that the whole design can take. */
export function mostRuns(design: Design): number {
	const rounds = design.rounds === "auto" ? (plannedLooks(design)?.at(-1) ?? MAX_AUTO_ROUNDS) : design.rounds;
	return design.units.length * rounds * (design.tasks?.length ?? 1) * design.arms.length;
}

/** Only the next round's size is known. The rest may never run, and stand at the middle of the range for estimates. */
function searchRoundsLeft(design: Design, runs: Run[]): RoundPlan[] {
	const search = findCrossover({ simulated: false, design, runs });
	if (!search) return [];
	const { n, range, samples } = search;
	const maxRounds = mostRuns(design) / design.arms.length;
	const { next } = searchCrossover(samples, { range, maxRounds });
	const done = countRounds(runs.filter(({ orphaned }) => !orphaned));
	return Array.from({ length: next === null ? 0 : maxRounds - done }, (_, index) => ({
		n,
		round: done + index,
		size: index === 0 ? (next as number) : Math.sqrt(range[0] * range[1]),
	}));
}

function roundsToNextLook(design: Design, n: number, runs: Run[]): number {
	const { arms, tasks, primary_metric: metric = "wall" } = design;
	const baseline = arms.at(-1)?.name ?? "";
	const subjects = arms.slice(0, -1).map(({ name }) => ({ n, treatment: name, baseline }));
	const looks = plannedLooks(design);
	if (!looks && metric !== "score") {
		const missing = subjects.map(
			({ treatment }) => applyStoppingRule(pairedRounds(runs, treatment, baseline), metric).missing,
		);
		// A round with a failed run gives no ratio, and must not keep the experiment going for ever.
		return Math.min(countRounds(runs) + Math.max(...missing), MAX_AUTO_ROUNDS);
	}
	const endsAt = (look: number): boolean => {
		const seen = runs.filter(({ round }) => round < look);
		if (seen.length < look * (tasks?.length ?? 1) * arms.length) return true;
		return subjects.every((subject) => {
			const rounds = pairedRounds(seen, subject.treatment, baseline);
			const found =
				metric === "score"
					? compareScores(subject, seen, design)
					: compareRatio({ ...subject, unitSize: undefined, rounds }, metric, design);
			return found !== undefined && found.verdict !== "undecided";
		});
	};
	return looks?.find(endsAt) ?? looks?.at(-1) ?? MAX_AUTO_ROUNDS;
}
