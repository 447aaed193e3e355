import { DEFAULTS, MAX_TASKS } from "@fanmeter/experiment/options";
import { type Command, InvalidArgumentError } from "commander";
import { addExamples, addFormatOptions, wholeNumberIn } from "../cli/options.js";
import { addHistoryOptions, addPeriodOptions } from "../history/flags.js";
import { FORMATS } from "./flags.js";

export function addAdviseCommand(program: Command): void {
	const advise = program
		.command("advise")
		.description("say whether delegating paid in your history, and what to change")
		.argument("[path...]", "transcripts, streams, event files, folders of them, or - for standard input")
		.option("--example", "read a made-up history in place of yours")
		.option("--target <share>", "the least risky changes that save this much of the bill, such as 33%", parseShare)
		.option("--full", "show every change with its edit, each agent type, the break-even and the backtest")
		.option("--compare", "set the period beside the one before it (default: your last week)")
		.option("--top <rows>", "how many agent types, delegations and changes to show", wholeNumberIn(1, 1000))
		.option(
			"--experiment <dir>",
			"write an experiment that tries one change; in a repository, runs the tests of recent commits to make its tasks",
		)
		.option("--item <number or code>", "which change the experiment tries")
		.option("--test <command>", "runs the tests of the experiment's tasks (default: by the manifest)")
		.option("--setup <command>", "installs what those tests need (default: by the lockfile)")
		.option(
			"--tasks <n>",
			`how many commits to make tasks of (default: ${DEFAULTS.gitTasks})`,
			wholeNumberIn(1, MAX_TASKS),
		)
		.action(async (paths, flags) => (await import("./action.js")).runAdvise(paths, flags));
	addPeriodOptions(advise);
	addHistoryOptions(advise);
	addFormatOptions(advise, FORMATS).option(
		"--detail",
		"put what subagents were asked in a page, which is then not safe to share",
	);
	addExamples(
		advise,
		"fanmeter advise",
		"fanmeter advise --target 33%",
		"fanmeter advise --since 7d --compare",
		"fanmeter advise --experiment try-it",
	);
}

/** A bare 0.5 could mean half or half a percent, so it needs its sign. */
function parseShare(text: string): number {
	const percent = Number(text.replace(/%$/, ""));
	if (!(percent > 0 && percent < 100) || (percent <= 1 && !text.endsWith("%")))
		throw new InvalidArgumentError("Give a percentage between 0% and 100%, such as 33%.");
	return percent / 100;
}
