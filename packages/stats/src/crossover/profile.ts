import jStat from "jstat";
import { type Curve, fitAround, type Point } from "./curve.js";

const PARAMETERS = 3;
const CENTRES = 81;
// A curve that is still falling at an end of the range has its centre outside it.
const CENTRE_MARGIN = 3;
// No timing repeats to better than 1%, and below that the grid of centres would show.
const LEAST_NOISE = 0.01;

export type Band = (x: number) => [low: number, high: number];

export interface Profile {
	best: Curve;
	/** At each x, the heights that an F test at this level does not reject. */
	band(level: number): Band;
}

export function fitProfile(points: readonly Point[], from: number, to: number): Profile {
	const centres = evenSteps(from - CENTRE_MARGIN, to + CENTRE_MARGIN, CENTRES);
	const curves = centres.map((centre) => fitAround(centre, points));
	const best = curves.reduce((a, b) => (b.misfit < a.misfit ? b : a));
	const freedom = points.length - PARAMETERS;
	const band = (level: number): Band => {
		// F(1, freedom) / freedom, by way of the beta distribution.
		const beta = jStat.beta.inv(level, 0.5, freedom / 2);
		const limit = best.misfit + (Math.max(best.misfit, freedom * LEAST_NOISE ** 2) * beta) / (1 - beta);
		const plausible = curves.filter(({ misfit }) => misfit <= limit);
		return (x) => {
			let [low, high] = [Infinity, -Infinity];
			for (const curve of plausible) {
				const height = curve.at(x);
				const reach = Math.sqrt((limit - curve.misfit) * curve.leverage(x));
				[low, high] = [Math.min(low, height - reach), Math.max(high, height + reach)];
			}
			return [low, high];
		};
	};
	return { best, band };
}

export function evenSteps(from: number, to: number, count: number): number[] {
	return Array.from({ length: count }, (_, index) => from + ((to - from) * index) / (count - 1));
}

/** Where `holds` stops being true, on the way from `start`, where it is, to `end`, where it is not. */
export function boundary(start: number, end: number, holds: (x: number) => boolean): number {
	let [inside, outside] = [start, end];
	while (Math.abs(outside - inside) > 1e-5) {
		const middle = (inside + outside) / 2;
		if (holds(middle)) inside = middle;
		else outside = middle;
	}
	return (inside + outside) / 2;
}
