import { type Command, InvalidArgumentError, Option } from "commander";
import { addExamples, addFormatOptions, type FormatFlags, wholeNumberIn } from "../cli/options.js";

const FORMATS = ["table", "json", "markdown", "csv", "html"] as const;
const TRACE_FORMATS = [...FORMATS, "perfetto"] as const;
const SPLITS = ["agent-type", "thread", "model", "day", "project", "session", "agent"] as const;
const PRICES = ["--prices <file>", "your own prices, as JSON or YAML"] as const;

const DETAIL = [
	"--detail",
	"put paths, prompts and tool output in a page or a Perfetto file, which is then not safe to share",
] as const;

export type SplitName = (typeof SPLITS)[number];

export interface MeterFlags extends FormatFlags<(typeof FORMATS)[number]> {
	since?: string;
	until?: string;
	by?: SplitName;
	top: number;
	prices?: string;
	cache: boolean;
	detail?: boolean;
}

export interface TraceFlags extends FormatFlags<(typeof TRACE_FORMATS)[number]> {
	detail?: boolean;
	touching?: string;
	prices?: string;
}

export interface RecordFlags {
	log: string;
	prices?: string;
}

export function addHistoryCommands(program: Command): void {
	const meter = program
		.command("meter")
		.description("show which agents spent the tokens and dollars in your Claude Code history, or in any run")
		.argument("[path...]", "streams, transcripts, event files, cost logs, folders of them, or - for standard input")
		.option("--since <day>", "the first local day to count, as YYYY-MM-DD", parseDay)
		.option("--until <day>", "the last local day to count", parseDay)
		.addOption(new Option("--by <split>", "show this split alone, in full").choices(SPLITS))
		.option("--top <rows>", "how many rows to show of each split", wholeNumberIn(1, 1000), 10)
		.option(...PRICES)
		.option("--no-cache", "neither read nor write the index")
		.action(async (paths, flags) => (await import("./meter/action.js")).runMeter(paths, flags));
	addExamples(
		addFormatOptions(meter, FORMATS).option(...DETAIL),
		"fanmeter meter --since 2026-09-01",
		"fanmeter meter run.jsonl --json",
	);

	const trace = program
		.command("trace")
		.description("show a run's agent tree, its critical path and how parallel it was")
		.argument("<path...>", "streams, transcripts, event files, folders of them, or - to follow standard input live")
		.option("--touching <glob>", "list the calls that touched matching files, and say whether the parent made any")
		.option(...PRICES)
		.action(async (paths, flags) => (await import("./trace/action.js")).runTrace(paths, flags));
	addExamples(
		addFormatOptions(trace, TRACE_FORMATS).option(...DETAIL),
		"claude -p 'Review src' --output-format stream-json --verbose | fanmeter trace -",
		"fanmeter trace ~/.claude/projects/PROJECT/SESSION.jsonl --touching 'src/**'",
	);

	const record = program
		.command("record")
		.description("append a session's cost to a log, from a Claude Code hook")
		.requiredOption("--log <file>", "the cost log, such as cost-metering.jsonl")
		.option(...PRICES)
		// To Claude Code, a hook's exit code 2 means "block".
		.exitOverride(({ exitCode }) => process.exit(Math.min(exitCode, 1)))
		.action(async (flags) => (await import("./record.js")).runRecord(flags));
	addExamples(record, `echo '{"transcript_path":"SESSION.jsonl"}' | fanmeter record --log cost-metering.jsonl`);
}

/** Also takes YYYYMMDD, as ccusage does. */
function parseDay(text: string): string {
	const day = text.replace(/^(\d{4})(\d\d)(\d\d)$/, "$1-$2-$3");
	if (new Date(day).toJSON()?.slice(0, 10) !== day) throw new InvalidArgumentError("Give a day as YYYY-MM-DD.");
	return day;
}
