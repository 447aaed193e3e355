import { checkPositive } from "../check.js";
import type { Verdict } from "../paired-ratio.js";
import { type Band, boundary, evenSteps, fitProfile, type Profile } from "./profile.js";

const LEVEL = 0.95;
// Stricter than the interval, because the claim that a crossover exists is tested again after every round.
const EXISTENCE_LEVEL = 0.995;
const SCOUTS = [0, 1, 0.6, 0.4, 0.2, 0.8];
// Not alternating, so that the side of the estimate is not tied to which arm runs first.
const STEPS = [1 / Math.SQRT2, Math.SQRT2, Math.SQRT2, 1 / Math.SQRT2];
const LEAST_ROUNDS = 12;
const CURVE_POINTS = 41;

/** One round: the treatment's measurement over the baseline's, at one unit size. */
export interface CrossoverSample {
	size: number;
	ratio: number;
}

export interface CrossoverOptions {
	range: readonly [low: number, high: number];
	/** The search ends here, whatever it knows. The default is 24. */
	maxRounds?: number;
	/** The search ends once the interval reaches no further than this factor either side of its middle. The default is 1.15. */
	precision?: number;
}

export interface Crossover {
	/** The size at which to run the next round, or null when the search is over. */
	next: number | null;
	/** Whether the ratio is above 1 at one end of the range and below it at the other. */
	found: boolean;
	/** Where the ratio is 1, and its 95% interval. Null unless found. */
	size: number | null;
	low: number | null;
	high: number | null;
	/** Where the treatment stands against the baseline at each end of the range. */
	atLow: Verdict;
	atHigh: Verdict;
}

export interface CrossoverCurvePoint {
	size: number;
	ratio: number;
	low: number;
	high: number;
}

const NOT_FOUND = { found: false, size: null, low: null, high: null } as const;

/** What the rounds so far show, and where to run the next. It keeps no state, so stored rounds resume a search. */
export function searchCrossover(samples: readonly CrossoverSample[], options: CrossoverOptions): Crossover {
	const { range, maxRounds = 24, precision = 1.15 } = options;
	const profile = profileFor(samples, range);
	const [from, to] = [Math.log(range[0]), Math.log(range[1])];
	const rounds = samples.length;
	const nextAt = (size: number): number | null =>
		rounds >= maxRounds ? null : Math.min(range[1], Math.max(range[0], Number(size.toPrecision(3))));
	if (profile === null) {
		const scout = Math.exp(from + (to - from) * (SCOUTS[rounds] as number));
		return { next: nextAt(scout), ...NOT_FOUND, atLow: "undecided", atHigh: "undecided" };
	}
	const strict = profile.band(EXISTENCE_LEVEL);
	const ends = { atLow: verdictAt(strict, from), atHigh: verdictAt(strict, to) };
	const decided = ends.atLow !== "undecided" && ends.atHigh !== "undecided";
	const nearest = nearestToEven(profile, from, to);
	const answer = decided && ends.atLow !== ends.atHigh ? locate(profile.band(LEVEL), nearest, from, to) : NOT_FOUND;
	const settled = answer.found ? Math.sqrt(answer.high / answer.low) <= precision : decided;
	const step = STEPS[rounds % STEPS.length] as number;
	return { next: settled && rounds >= LEAST_ROUNDS ? null : nextAt(Math.exp(nearest) * step), ...answer, ...ends };
}

/** The fitted ratio across the range, with its 95% band. Empty until the scouting rounds are done. */
export function crossoverCurve(
	samples: readonly CrossoverSample[],
	{ range }: Pick<CrossoverOptions, "range">,
): CrossoverCurvePoint[] {
	const profile = profileFor(samples, range);
	if (profile === null) return [];
	const band = profile.band(LEVEL);
	return evenSteps(Math.log(range[0]), Math.log(range[1]), CURVE_POINTS).map((x) => {
		const [low, high] = band(x);
		return { size: Math.exp(x), ratio: Math.exp(profile.best.at(x)), low: Math.exp(low), high: Math.exp(high) };
	});
}

function profileFor(samples: readonly CrossoverSample[], range: CrossoverOptions["range"]): Profile | null {
	checkPositive(range, "range");
	if (range[0] >= range[1]) throw new RangeError(`The range ${range.join(" to ")} is empty. Put the low end first.`);
	for (const [index, { size, ratio }] of samples.entries()) {
		if (!(size > 0 && ratio > 0 && Number.isFinite(size * ratio)))
			throw new RangeError(`samples[${index}] has size ${size} and ratio ${ratio}. Give finite numbers above zero.`);
	}
	if (samples.length < SCOUTS.length) return null;
	const points = samples.map(({ size, ratio }) => ({ x: Math.log(size), y: Math.log(ratio) }));
	return fitProfile(points, Math.log(range[0]), Math.log(range[1]));
}

function verdictAt(band: Band, x: number): Verdict {
	const [low, high] = band(x);
	if (low > 0) return "higher";
	return high < 0 ? "lower" : "undecided";
}

/** Where the best curve crosses a ratio of 1, or else the end at which it comes closest. */
function nearestToEven({ best }: Profile, from: number, to: number): number {
	const [first, last] = [best.at(from), best.at(to)];
	if (first * last < 0) return boundary(from, to, (x) => best.at(x) * first > 0);
	return Math.abs(first) < Math.abs(last) ? from : to;
}

function locate(
	band: Band,
	crossing: number,
	from: number,
	to: number,
): { found: true; size: number; low: number; high: number } {
	const edge = (end: number): number => Math.exp(boundary(crossing, end, (x) => verdictAt(band, x) === "undecided"));
	return { found: true, size: Math.exp(crossing), low: edge(from), high: edge(to) };
}
