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

/** People and models write `Standard` and `standard` for one thing. Each name keeps the spelling that it had first. */
export function unifySpellings(log: readonly ReviewRecord[]): ReviewRecord[] {
	const [lens, complexity, domain] = [firstSpelling(), firstSpelling(), firstSpelling()];
	return log.map((record) => ({
		...record,
		agents_run: record.agents_run.map(lens),
		complexity: record.complexity && complexity(record.complexity),
		diff_shape: record.diff_shape && domain(record.diff_shape),
	}));
}

export function foldName(name: string): string {
	return name.trim().normalize().toLowerCase();
}

function firstSpelling(): (name: string) => string {
	const spellings = new Map<string, string>();
	return (name) => {
		const spelling = spellings.get(foldName(name)) ?? name.trim();
		spellings.set(foldName(name), spelling);
		return spelling;
	};
}
