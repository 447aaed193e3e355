import type { Command } from "commander";
import { addExamples, numberIn, wholeNumberIn } from "../cli/options.js";
import { PRICES_FLAG } from "../history/flags.js";

export function addHookCommands(program: Command): void {
	const record = addHook(program, "record")
		.description("append a session's cost to a log, from a Claude Code hook")
		.requiredOption("--log <file>", "the cost log, such as cost-metering.jsonl")
		.action(async (flags) => (await import("./record.js")).runRecord(flags));
	addExamples(record, `echo '{"transcript_path":"SESSION.jsonl"}' | fanmeter record --log cost-metering.jsonl`);

	const statusline = addHook(program, "statusline")
		.description("print a session's cost, its subagents and its cache as Claude Code's status line")
		.argument("[transcript]", "a session's file, in place of Claude Code's JSON on standard input")
		.action(async (path, flags) => (await import("./statusline.js")).runStatusline(path, flags));
	addExamples(
		statusline,
		`in ~/.claude/settings.json: "statusLine": {"type": "command", "command": "fanmeter statusline"}`,
	);

	const guard = addHook(program, "guard")
		.description("deny further subagents past a session's limits, as a PreToolUse hook of Claude Code")
		.option("--max-usd <usd>", "the session's cost, its subagents included", numberIn(0, 1e6))
		.option("--max-agents <count>", "how many subagents the session may start", wholeNumberIn(0, 1e6))
		.action(async (flags) => {
			if (flags.maxUsd === undefined && flags.maxAgents === undefined)
				guard.error("error: give --max-usd, --max-agents or both.");
			await (await import("./guard.js")).runGuard(flags);
		});
	addExamples(guard, "fanmeter guard --max-usd 20 --max-agents 30");
}

function addHook(program: Command, name: string): Command {
	// To Claude Code, a hook's exit code 2 means "block".
	return program
		.command(name)
		.option(...PRICES_FLAG)
		.exitOverride(({ exitCode }) => process.exit(Math.min(exitCode, 1)));
}
