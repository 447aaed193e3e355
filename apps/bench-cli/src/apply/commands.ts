import type { Command } from "commander";
import { addExamples } from "../cli/options.js";
import { addHistoryOptions, addPeriodOptions } from "../history/flags.js";

export function addApplyCommand(program: Command): void {
	const apply = program
		.command("apply")
		.description("make one of the changes that advise found, or take it back")
		.argument("[path...]", "the same history as you gave advise")
		.option("--item <number or code>", "which change, by its number or its code in advise")
		.option("--undo", "take back the last edit, or that of --item's code")
		.option("--yes", "do not ask")
		.option("--example", "show an edit for the made-up history, and write nothing")
		.action(async (paths, flags) => (await import("./action.js")).runApply(paths, flags));
	addPeriodOptions(apply);
	addHistoryOptions(apply);
	addExamples(
		apply,
		"fanmeter apply --item 1",
		"fanmeter apply --item delegate-reading --yes",
		"fanmeter apply --undo",
	);
}
