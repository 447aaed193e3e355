import { total } from "../sums.js";

/** With fewer on either side, their spread says too little. */
const FEWEST_SESSIONS = 5;
/** Sessions are not independent, since one week's work differs from the next. So this is more than chance alone asks. */
const STANDARD_ERRORS = 3;

/** One session's amount, and what it is counted per. */
export type Rate = [amount: number, per: number];

/** A rate before and after, and the range in which the later one would lie had nothing changed. */
export interface Drift {
	before: number;
	after: number;
	low: number;
	high: number;
}

export function rateOf(rates: Rate[]): number {
	return total(rates, ([amount]) => amount) / total(rates, ([, per]) => per);
}

/** The spread is that of whole sessions about their own side's rate, by the delta method for a ratio of sums. */
export function measureDrift(earlier: Rate[], later: Rate[]): Drift | null {
	const [before, after] = [rateOf(earlier), rateOf(later)];
	if (Math.min(earlier.length, later.length) < FEWEST_SESSIONS || !Number.isFinite(before + after)) return null;
	const squares = (rates: Rate[], rate: number): number => total(rates, ([amount, per]) => (amount - rate * per) ** 2);
	const pooled = (squares(earlier, before) + squares(later, after)) / (earlier.length + later.length - 2);
	// A few sessions may be alike by luck, so a side is never taken to vary less than both together.
	const variance = (rates: Rate[], rate: number): number =>
		(rates.length * Math.max(pooled, squares(rates, rate) / (rates.length - 1))) / total(rates, ([, per]) => per) ** 2;
	const margin = STANDARD_ERRORS * Math.sqrt(variance(earlier, before) + variance(later, after));
	return { before, after, low: Math.max(0, before - margin), high: before + margin };
}
