import type { Command } from "commander";
import { addExamples, wholeNumberIn } from "../cli/options.js";
import { addHistoryOptions, addPeriodOptions } from "../history/flags.js";

export function addViewCommand(program: Command): void {
	const view = program
		.command("view")
		.description("browse your history: spend, advice, each session's agents, and sessions as they run")
		.argument(
			"[path...]",
			"transcripts, streams, event files, cost logs, or folders of them; and the id of a session to open",
		)
		.option("--example", "show a made-up history in place of yours")
		.option("--port <port>", "the loopback port to listen on (default: any free one)", wholeNumberIn(0, 65_535))
		.option("--no-open", "print the link, and open no browser")
		.action(async (paths, flags) => (await import("./action.js")).runView(paths, flags));
	addExamples(addHistoryOptions(addPeriodOptions(view)), "fanmeter view", "fanmeter view --since 7d --no-open");
}
