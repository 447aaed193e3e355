import { type Command, Option } from "commander";
import { addExamples, addFormatOptions, collect, numberIn, wholeNumberIn } from "../cli/options.js";
import { addHistoryOptions, PRICES_FLAG } from "../history/flags.js";

const FORMATS = ["table", "json", "markdown"];
const RUN_PATHS = "transcripts, streams, event files or folders of them (default: your history)";
const RULES = ["--rules <file>", "your own path rules, as JSON or YAML"] as const;

export function addPlanningCommands(program: Command): void {
	addFloor(program.command("floor"));
	addPlan(program.command("plan"));
	addPack(program.command("pack"));
	addLenses(program.command("lenses"));
	addLogReview(program.command("log-review"));
}

function addFloor(command: Command): void {
	addHistoryOptions(addFormatOptions(command, FORMATS))
		.description("measure what a fresh subagent costs before it does any work")
		.argument("[paths...]", `cost logs, ${RUN_PATHS}`)
		.action(async (paths, flags) => (await import("./floor/floor.js")).floor(paths, flags));
	addExamples(command, "fanmeter floor ~/.claude/projects/my-project");
}

function addPlan(command: Command): void {
	addFormatOptions(command, FORMATS)
		.description("group slices of work into agents and waves")
		.argument("<slices>", "JSON or YAML: {slices: [{id, tokens, turns, seconds, depends_on?}]}")
		.option("--usd-per-minute <usd>", "what a minute saved is worth (default: nothing)", numberIn(0, 1e6))
		.option("--deadline <seconds>", "finish within this time, or exit 1", numberIn(0.001, 1e9))
		.option("--floor-from <path>", "measure the spawn floor from these runs; may be repeated", collect)
		.option("--agent-type <type>", "take the floor of this type of subagent (default: the commonest)")
		.addOption(
			new Option("--floor-tokens <tokens>", "or state the floor (default: 10000)")
				.argParser(wholeNumberIn(0, 1e7))
				.conflicts("floorFrom"),
		)
		.addOption(
			new Option("--fork-tokens <tokens>", "or fork the agents from a parent's conversation of this size")
				.argParser(wholeNumberIn(0, 1e7))
				.conflicts(["floorFrom", "floorTokens"]),
		)
		.addOption(
			new Option("--spawn-form <form>", "plan for the engine, and compare its forms with not delegating").choices([
				"items",
				"preloaded",
				"direct",
			]),
		)
		.option("--turn-seconds <seconds>", "with a form, the time of a short model call (default: 4)", numberIn(0, 3600))
		.option(
			"--spawn-seconds <seconds>",
			"what each agent adds to the wall clock (default: 2.4, or 0.1 with a form)",
			numberIn(0, 3600),
		)
		.option("--start-seconds <seconds>", "what each wave adds (default: measured exploration, or 0)", numberIn(0, 1e6))
		.option("--max-parallel <agents>", "agents at once (default: 20)", wholeNumberIn(1, 5000))
		.option("--max-context <tokens>", "the most that one agent can hold (default: 200000)", wholeNumberIn(1, 1e9))
		.option("--model <id>", "whose prices to use (default: the floor's model, or claude-opus-4-8)")
		.option(...PRICES_FLAG)
		.action(async (path, flags) => (await import("./plan/plan.js")).plan(path, flags));
	addExamples(
		command,
		"fanmeter plan slices.yaml",
		"fanmeter plan slices.yaml --floor-from ~/.claude/projects/my-project --usd-per-minute 0.5",
	);
}

function addPack(command: Command): void {
	addHistoryOptions(addFormatOptions(command, FORMATS))
		.description("find what sibling subagents each read again, and write it as one shared context")
		.argument("[paths...]", RUN_PATHS)
		.option("--budget <tokens>", "the largest that the pack may be (default: 20000)", wholeNumberIn(1, 1e7))
		.option("--out <file>", "write the pack here")
		.option("--force", "replace the file if it exists")
		.action(async (paths, flags) => (await import("./pack/pack.js")).pack(paths, flags));
	addExamples(command, "fanmeter pack ~/.claude/projects/my-project --budget 8000 --out context.txt");
}

function addLenses(command: Command): void {
	addFormatOptions(command, FORMATS)
		.description("show how often each review lens finds nothing, and which lenses a diff needs")
		.argument("[log]", "a review-value.jsonl")
		.option("--diff <file>", "a unified diff, or - for stdin")
		.option(...RULES)
		.addOption(
			new Option("--print-rules", "print the built-in rules, to start your own from").conflicts(["diff", "rules"]),
		)
		.action(async (log, flags) => (await import("./lenses/lenses.js")).lenses(log, flags));
	addExamples(
		command,
		"fanmeter lenses review-value.jsonl",
		"git diff main | fanmeter lenses --diff -",
		"fanmeter lenses --print-rules > lenses.yaml",
	);
}

function addLogReview(command: Command): void {
	command
		.description("add one review to a log for `lenses`, whether or not it found anything")
		.argument("<log>", "a review-value.jsonl, made if it does not exist")
		.addOption(
			new Option("--outcome <outcome>", "how the review ended")
				.choices(["no-op", "fixed", "escalated", "skipped"])
				.makeOptionMandatory(),
		)
		.option("--lenses <names>", "the lenses that ran, separated by commas", (names) =>
			names.split(",").map((name) => name.trim()),
		)
		.option("--complexity <name>", "of the work, such as standard or complex")
		.option("--diff <file>", "the diff that was reviewed, or - for stdin: its paths give the domain")
		.addOption(new Option("--diff-shape <name>", "or name the domain yourself").conflicts("diff"))
		.option(...RULES)
		.option("--found <count>", "issues found", wholeNumberIn(0, 1e6))
		.option("--fixed <count>", "issues fixed", wholeNumberIn(0, 1e6))
		.option("--plan <name>", "stored as given")
		.option("--slice <name>", "stored as given")
		.option("--step <name>", "stored as given")
		.option("--checkpoint <name>", "stored as given")
		.option("--json", "print the record")
		.action(async (log, flags) => (await import("./lenses/log-review.js")).logReview(log, flags));
	addExamples(
		command,
		"git diff main | fanmeter log-review review-value.jsonl --lenses security-review --outcome no-op --complexity standard --diff -",
	);
}
