import { assessLenses, DEFAULT_LENS_RULES, type LensReport, type LensSelection } from "@fanmeter/planner";
import { stringify } from "yaml";
import { UsageError } from "../../cli/failure.js";
import { readText } from "../../cli/read-file.js";
import { printJson, printText } from "../../output/text.js";
import { type PrintFlags, printResult } from "../print.js";
import { selectForDiff } from "./read-diff.js";
import { parseReviewLog } from "./read-log.js";
import { viewLog, viewSelection } from "./view.js";

interface LensesFlags extends PrintFlags {
	diff?: string;
	rules?: string;
	printRules?: boolean;
}

interface LensesResult extends LensReport {
	diff: LensSelection | null;
}

export async function lenses(logPath: string | undefined, flags: LensesFlags): Promise<void> {
	if (flags.printRules) return printRules(flags);
	if (flags.diff === undefined && logPath === undefined)
		throw new UsageError("Give a review log, or --diff FILE, or both.");
	if (flags.diff === undefined && flags.rules !== undefined)
		throw new UsageError("--rules applies to a diff. Add --diff FILE.");
	const log = logPath === undefined ? { records: [], warnings: [] } : parseReviewLog(logPath, await readText(logPath));
	const report = assessLenses(log.records);
	const logged = report.lenses.map(({ name }) => name);
	const diff = flags.diff === undefined ? null : await selectForDiff(flags.diff, flags.rules, logged);
	const result: LensesResult = { ...report, diff, warnings: [...log.warnings, ...report.warnings] };
	printResult(
		result,
		() => [...(diff ? viewSelection(diff) : []), ...(logPath === undefined ? [] : viewLog(report))],
		flags,
	);
}

function printRules({ format }: PrintFlags): void {
	if (format === "json") printJson(DEFAULT_LENS_RULES);
	else printText(stringify(DEFAULT_LENS_RULES, { lineWidth: 0 }));
}
