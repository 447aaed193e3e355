import { median, type Pair, type PairedRatio, pairedRatio, stoppingRule, type Verdict } from "@fanmeter/stats";
import { intervalLevel, plannedLooks } from "../corpus/looks.js";
import { type Contest, countRounds, observe, type PairedRound, readMetric } from "../corpus/pairs.js";
import { roundTo } from "../corpus/results.js";
import type { Design, Metric, Run } from "../corpus/schema.js";

/** A ratio is given to three decimals, and one that reads 1.000 is a tie. Two like arms can differ that much in every round. */
const RESOLUTION = 0.0005;

export interface Subject {
	n: number;
	unit_size?: number;
	/** In a suite, how many tasks were compared. Each is one observation, however many rounds it ran. */
	tasks?: number;
	treatment: string;
	baseline: string;
}

export interface RatioComparison extends Subject, PairedRatio {
	metric: Metric;
	treatment_median: number;
	baseline_median: number;
	decided_by: "interval" | "stopping-rule";
}

export function describeSubject({ n, unitSize, treatment, baseline, rounds }: Contest): Subject {
	const tasks = new Set(rounds.flatMap((round) => round.treatment.task ?? [])).size;
	return {
		n,
		...(unitSize !== undefined && { unit_size: unitSize }),
		...(tasks > 0 && { tasks }),
		treatment,
		baseline,
	};
}

export function compareRatio(
	contest: Contest,
	metric: Metric,
	design: Design | undefined,
): RatioComparison | undefined {
	const rounds = withRatio(contest.rounds, (run) => readMetric(run, metric));
	const pairs = observe(rounds, (run) => readMetric(run, metric) ?? 0);
	if (pairs.length === 0) return undefined;
	// Looking after each round spends some of the error rate, and only the stopping rule allows for that.
	const byRule =
		design?.rounds === "auto" &&
		!design.crossover &&
		!plannedLooks(design) &&
		metric === (design.primary_metric ?? "wall");
	return {
		...describeSubject({ ...contest, rounds }),
		metric,
		...summariseRatio(pairs, design),
		rounds: countRounds(rounds),
		...(byRule && { verdict: applyStoppingRule(rounds, metric).verdict }),
		decided_by: byRule ? "stopping-rule" : "interval",
		treatment_median: median(pairs.map(({ treatment }) => treatment)),
		baseline_median: median(pairs.map(({ baseline }) => baseline)),
	};
}

export function summariseRatio(pairs: Pair[], design: Design | undefined): PairedRatio {
	const summary = pairedRatio(pairs, intervalLevel(design));
	const touchesOne = [summary.low, summary.high].some((bound) => bound !== null && isTie(bound));
	return touchesOne ? { ...summary, verdict: "undecided" } : summary;
}

/** The rule's verdict so far, and how many more rounds its next look needs. */
export function applyStoppingRule(paired: PairedRound[], metric: Metric): { verdict: Verdict; missing: number } {
	const read = (run: Run): number => readMetric(run, metric) ?? 0;
	const ratios = withRatio(paired, read).map(({ treatment, baseline }) => read(treatment) / read(baseline));
	const { stop, verdict, rounds } = stoppingRule(ratios.map((ratio) => (isTie(ratio) ? 1 : ratio)));
	return { verdict, missing: stop ? 0 : rounds - ratios.length };
}

const isTie = (ratio: number): boolean => Math.abs(ratio - 1) <= RESOLUTION;

/** A free or unpriced run gives its round no ratio. */
export function withRatio(rounds: PairedRound[], read: (run: Run) => number | null): PairedRound[] {
	return rounds.filter(({ treatment, baseline }) => (read(treatment) ?? 0) > 0 && (read(baseline) ?? 0) > 0);
}

/** Only for output. Text is rounded from the exact figure, since rounding twice would turn 2.0546 into 2.06. */
export function toThreeDecimals<Figures extends PairedRatio>(exact: Figures): Figures {
	const rounded = (bound: number | null): number | null => (bound === null ? null : roundTo(bound, 3));
	return { ...exact, ratio: roundTo(exact.ratio, 3), low: rounded(exact.low), high: rounded(exact.high) };
}
