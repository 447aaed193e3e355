import type { Command } from "commander";

export function addGateOption(command: Command): Command {
	return command.option(
		"--fail-if <condition>",
		"exit 1 if the mean difference in score, the share of tasks won (wins), a ratio (wall, tokens, cost) or a bound of one (.low, .high) meets the condition; may be repeated",
		(condition: string, earlier: string[] = []) => [...earlier, condition],
	);
}
