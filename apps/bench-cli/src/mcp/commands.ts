import type { Command } from "commander";
import { addExamples, numberIn } from "../cli/options.js";
import { PRICES_FLAG } from "../history/flags.js";

export function addMcpCommand(program: Command): void {
	const command = program
		.command("mcp")
		.description("serve delegate_task over MCP, so that any client can hand reading to a cheaper model")
		.requiredOption("--model <id>", "claude-..., gpt-..., gemini-..., ollama:ID, or openai:ID with OPENAI_BASE_URL")
		.requiredOption("--max-usd <x>", "hard limit on all calls together, while the server runs", numberIn(0.001, 10_000))
		.requiredOption("--root <dir>", "the one folder that subagents can read and search")
		.option(
			"--max-call-usd <x>",
			"hard limit on one call (default: a quarter of --max-usd, or $1 if that is more)",
			numberIn(0.001, 10_000),
		)
		.option(...PRICES_FLAG)
		.action(async (flags) => (await import("./serve.js")).serve(flags));
	addExamples(command, "claude mcp add fanmeter -- fanmeter mcp --model claude-haiku-4-5 --max-usd 5 --root .");
}
