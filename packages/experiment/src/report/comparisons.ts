import { median, type Pair, type PairedRatio, pairedRatio, stoppingRule } from "@fanmeter/stats";
import { type Contest, readMetric } from "../corpus/pairs.js";
import { roundTo } from "../corpus/results.js";
import { type Design, METRICS, type Metric } from "../corpus/schema.js";

export interface Subject {
	n: number;
	unit_size?: number;
	treatment: string;
	baseline: string;
}

export interface Comparison extends Subject, PairedRatio {
	metric: Metric;
	treatment_median: number;
	baseline_median: number;
	decided_by: "interval" | "stopping-rule";
}

export function describeSubject({ n, unitSize, treatment, baseline }: Contest): Subject {
	return { n, ...(unitSize !== undefined && { unit_size: unitSize }), treatment, baseline };
}

export function compare(contest: Contest, design: Design | undefined): Comparison[] {
	return METRICS.flatMap((metric) => {
		const pairs = contest.rounds
			.map((round) => ({
				treatment: readMetric(round.treatment, metric) ?? 0,
				baseline: readMetric(round.baseline, metric) ?? 0,
			}))
			.filter(hasRatio);
		if (pairs.length === 0) return [];
		// Looking after each round spends some of the error rate, and only the stopping rule allows for that.
		const stoppedByRule =
			design?.rounds === "auto" && !design.crossover && metric === (design.primary_metric ?? "wall");
		const ruled = stoppedByRule && stoppingRule(pairs.map(({ treatment, baseline }) => treatment / baseline));
		return {
			...describeSubject(contest),
			metric,
			...pairedRatio(pairs),
			...(ruled && { verdict: ruled.verdict }),
			decided_by: ruled ? "stopping-rule" : "interval",
			treatment_median: median(pairs.map(({ treatment }) => treatment)),
			baseline_median: median(pairs.map(({ baseline }) => baseline)),
		} as const;
	});
}

/** A free or unpriced run gives its round no ratio. */
export const hasRatio = ({ treatment, baseline }: Pair): boolean => treatment > 0 && baseline > 0;

/** Only for output. Text is rounded from the exact figure, since rounding twice would turn 2.0546 into 2.06. */
export function toThreeDecimals<Figures extends PairedRatio>(exact: Figures): Figures {
	const rounded = (bound: number | null): number | null => (bound === null ? null : roundTo(bound, 3));
	return { ...exact, ratio: roundTo(exact.ratio, 3), low: rounded(exact.low), high: rounded(exact.high) };
}
