import type { Design } from "./schema.js";

const SUITE_LOOKS = [1, 2, 4];
const SCORE_LOOKS = [7, 12, 20];
const ERROR_RATE = 0.05;

/**
 * After how many rounds `rounds: "auto"` looks at a suite, or at a score. Undefined for any other design: a ratio on one
 * piece of work has the stopping rule of `@fanmeter/stats`.
 */
export function plannedLooks(design: Design | undefined): number[] | undefined {
	if (design?.rounds !== "auto" || design.crossover) return undefined;
	if (design.tasks) return SUITE_LOOKS;
	return design.primary_metric === "score" ? SCORE_LOOKS : undefined;
}

/** The looks share the error rate equally, so an interval holds at whichever of them the experiment stops. */
export function intervalLevel(design: Design | undefined): { level: number } {
	return { level: 1 - ERROR_RATE / (plannedLooks(design)?.length ?? 1) };
}
