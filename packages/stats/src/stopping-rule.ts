import { checkPositive } from "./check.js";
import type { Verdict } from "./paired-ratio.js";

export const MAX_AUTO_ROUNDS = 20;

// Together, the three looks give a verdict 4.2% of the time when there is no true difference.
const LOOKS = [
	{ rounds: 6, agreeing: 6 },
	{ rounds: 12, agreeing: 11 },
	{ rounds: MAX_AUTO_ROUNDS, agreeing: 16 },
];

export interface StopDecision {
	stop: boolean;
	verdict: Verdict;
	/** The look that decided, or the next one. */
	rounds: number;
}

/** Whether to stop, given each round's ratio in the order they ran. Rounds after the deciding look change nothing. */
export function stoppingRule(ratios: readonly number[]): StopDecision {
	checkPositive(ratios, "ratios");
	for (const { rounds, agreeing } of LOOKS) {
		if (ratios.length < rounds) return { stop: false, verdict: "undecided", rounds };
		const seen = ratios.slice(0, rounds);
		if (seen.filter((ratio) => ratio > 1).length >= agreeing) return { stop: true, verdict: "higher", rounds };
		if (seen.filter((ratio) => ratio < 1).length >= agreeing) return { stop: true, verdict: "lower", rounds };
	}
	return { stop: true, verdict: "undecided", rounds: MAX_AUTO_ROUNDS };
}
