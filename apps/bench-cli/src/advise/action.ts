import { UsageError } from "../cli/failure.js";
import { choosePaths } from "../history/example.js";
import { printWarnings } from "../history/inputs.js";
import { printJson, printNotice, printText } from "../output/text.js";
import type { AdviseFlags } from "./flags.js";
import { readAdvice } from "./read-advice.js";

const MADE_UP = "MADE UP: this history is an example, and says nothing about real models.";

export async function runAdvise(given: string[], flags: AdviseFlags): Promise<void> {
	const { format, example, experiment } = flags;
	const stray = (["item", "test", "setup", "tasks"] as const).find((flag) => flags[flag] !== undefined);
	if (stray && experiment === undefined) throw new UsageError(`--${stray} is for --experiment DIR. Give that too.`);
	const paths = choosePaths(given, flags);
	const report = await readAdvice(paths, flags);

	if (experiment !== undefined) await (await import("./experiment.js")).writeExperiment(experiment, report, flags);
	else if (format === "json") printJson(report);
	else if (format === "csv") (await import("./csv.js")).printAdviceCsv(report);
	else if (format === "html") printText((await import("./page.js")).renderPage(report, paths, flags));
	else
		(await import("./view.js")).printAdvice(report, { ...flags, format, paths, label: example ? MADE_UP : undefined });
	if (example && format !== "table" && format !== "markdown") printNotice(MADE_UP);
	printWarnings(report.warnings);
}
