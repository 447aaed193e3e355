import { type Command, Option } from "commander";
import { addExamples, addFormatOptions, collect, someOf, wholeNumberIn } from "../cli/options.js";
import { addHistoryOptions, addPeriodOptions, DETAIL_FLAG } from "./flags.js";
import { CAUSE_SPLITS, SPLITS } from "./meter/flags.js";
import { TRACE_FORMATS } from "./trace/flags.js";

export function addHistoryCommands(program: Command): void {
	addMeter(program.command("meter"));
	addTrace(program.command("trace"));
}

function addMeter(command: Command): void {
	const splits = [...SPLITS, ...CAUSE_SPLITS, "request"];
	addHistoryOptions(addPeriodOptions(command))
		.description("show which agents spent the tokens and dollars in your history, or in any run")
		.argument(
			"[path...]",
			"streams, transcripts, event files, exports, cost logs, OTLP JSON, folders of them, or - for standard input",
		)
		.addOption(
			new Option("--by <splits>", "show these splits in full, with commas between")
				.choices(splits)
				.argParser(someOf(splits)),
		)
		.option("--top <rows>", "how many rows to show of each split", wholeNumberIn(1, 1000))
		.option("--fail-if <condition>", "exit 1 if, say, 'cost>50' or 'session:tokens>9000000'; may be repeated", collect)
		.action(async (paths, flags) =>
			flags.by?.includes("request")
				? (await import("./meter/requests.js")).printRequests(paths, flags)
				: (await import("./meter/action.js")).runMeter(paths, flags),
		);
	addExamples(
		addFormatOptions(command, ["table", "json", "markdown", "csv", "html"]).option(...DETAIL_FLAG),
		"fanmeter meter --since 7d",
		"fanmeter meter --by cause,command,file",
		"fanmeter meter team/ --by user,project",
		"fanmeter meter --by request --format csv",
		"fanmeter meter run.jsonl --json --fail-if 'cost>2'",
	);
}

function addTrace(command: Command): void {
	addHistoryOptions(command)
		.description("show a run's agent tree, its critical path and how parallel it was")
		.argument(
			"<path...>",
			"a session's id or its start; streams, transcripts, event files or folders; or - to follow standard input live",
		)
		.option("--touching <glob>", "list the calls that touched matching files, and say whether the parent made any")
		.action(async (paths, flags) => (await import("./trace/action.js")).runTrace(paths, flags));
	addExamples(
		addFormatOptions(command, TRACE_FORMATS).option(...DETAIL_FLAG),
		"fanmeter trace 3f2a9c1e --touching 'src/**'",
		"claude -p 'Review src' --output-format stream-json --verbose | fanmeter trace -",
	);
}
