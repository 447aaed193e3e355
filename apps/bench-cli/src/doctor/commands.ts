import type { Command } from "commander";
import { addExamples, addFormatOptions, numberIn } from "../cli/options.js";

export function addDoctorCommand(program: Command): void {
	const command = program
		.command("doctor")
		.description("check, live and for a few cents, that the engine works with your model and endpoint")
		.requiredOption("--model <id>", "claude-..., gpt-..., gemini-..., ollama:ID, or openai:ID with OPENAI_BASE_URL")
		.option("--max-usd <x>", "cap on all checks together", numberIn(0.001, 100), 0.5)
		.option("--prices <file>", "your own prices, in dollars per million tokens")
		.option("-y, --yes", "start without asking")
		.action(async (flags) => (await import("./doctor.js")).doctor(flags));
	addExamples(
		addFormatOptions(command, ["table", "json", "markdown"]),
		"fanmeter doctor --model claude-sonnet-5-6",
		"OPENAI_BASE_URL=http://localhost:8000/v1 fanmeter doctor --model openai:qwen3 --yes",
	);
}
