import { median } from "./median.js";

export interface MedianComparison {
	treatment: number;
	baseline: number;
	/** Null when the baseline's median is zero. */
	ratio: number | null;
	/** The treatment's least value minus the baseline's greatest. */
	margin: number;
	/** Whether the two ranges meet. */
	overlap: boolean;
}

/** Two samples side by side, unpaired: the figures of the published fan-out measurement, before rounding. */
export function compareMedians(treatment: readonly number[], baseline: readonly number[]): MedianComparison {
	const medians = { treatment: median(treatment), baseline: median(baseline) };
	const margin = least(treatment) - greatest(baseline);
	return {
		...medians,
		ratio: medians.baseline === 0 ? null : medians.treatment / medians.baseline,
		margin,
		overlap: margin <= 0 && least(baseline) <= greatest(treatment),
	};
}

const least = (values: readonly number[]): number => values.reduce((a, b) => Math.min(a, b));
const greatest = (values: readonly number[]): number => values.reduce((a, b) => Math.max(a, b));
