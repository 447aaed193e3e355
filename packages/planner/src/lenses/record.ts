import * as z from "zod";

const count = z.number().nonnegative().nullish();
const label = z.string().nullish();

/** One line of a review log. Only the fields that are judged are checked, and the others are kept as they are. */
export const reviewRecordSchema = z.looseObject({
	agents_run: z.array(z.string().min(1)),
	outcome: z.enum(["no-op", "fixed", "escalated", "skipped"]),
	complexity: label,
	diff_shape: label,
	issues_found: count,
	findings_new: count,
	issues_fixed: count,
});

export type ReviewRecord = z.infer<typeof reviewRecordSchema>;

/** Any sign of a finding counts, even under the outcome `no-op`: that errs toward keeping a lens. */
export function isHit({ outcome, issues_found, findings_new, issues_fixed }: ReviewRecord): boolean {
	return outcome !== "no-op" || Boolean(issues_found || findings_new || issues_fixed);
}
