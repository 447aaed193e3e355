import type { AdviceReport } from "@fanmeter/analysis";
import { adviseFiles } from "@fanmeter/analysis/node";
import { readRecords } from "../apply/records.js";
import { isTaken } from "../apply/taken.js";
import { openHistory } from "../history/inputs.js";
import type { AdviseFlags } from "./flags.js";

export type Selection = Omit<AdviseFlags, "format">;

/** `advise` and `apply` both read this, so that they number the changes alike. */
export async function readAdvice(paths: string[], flags: Selection): Promise<AdviceReport> {
	const { since, until, compare, target, example } = flags;
	const { inputs, options } = await openHistory(paths, flags);
	// The user's settings and edits say nothing of a made-up history.
	if (example) return adviseFiles(inputs, { ...options, since, until, compare, target });
	const { records, warnings } = await readRecords();
	const own = { applied: records, isTaken: isTaken(records) };
	const report = await adviseFiles(inputs, { ...options, since, until, compare, target, ...own });
	return { ...report, warnings: [...warnings, ...report.warnings] };
}

/** The words that make another command read the same sessions. Null where they came through a pipe. */
export function retypeSelection(paths: string[], flags: Selection): string[] | null {
	if (paths.includes("-")) return null;
	const { since, until, source, prices, user, project }: Record<string, unknown> = { ...flags };
	const given = Object.entries({ since, until, source, prices, user, project }).flatMap(([name, values]) =>
		[values ?? []].flat().flatMap((value) => [`--${name}`, String(value)]),
	);
	return [...(flags.example ? ["--example"] : paths), ...given];
}
