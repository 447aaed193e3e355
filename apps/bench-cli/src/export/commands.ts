import { type Command, InvalidArgumentError, Option } from "commander";
import { addExamples, collect } from "../cli/options.js";
import { addChoiceOptions } from "../history/flags.js";

const WRITING = ["user", "detail", "source", "project", "background"];

export function addExportCommand(program: Command): void {
	const command = program
		.command("export")
		.description("keep your sessions, without their text, in one small file to store or to send to your team")
		.argument("[path...]", "transcripts, event files, exports or folders of them (default: your whole history)")
		.option("--out <file>", "the export to add to; a team shares the key to its hashes in FANMETER_EXPORT_KEY")
		.option("--user <name>", "whose the sessions are", parseName)
		.option("--detail", "leave paths, projects and commands readable, in place of their hashes")
		.addOption(
			new Option("--keep", "in place of --out: your own lasting history, which every command reads").conflicts([
				"out",
				"user",
				"detail",
			]),
		)
		.addOption(
			new Option("--show", "add nothing, and list all the text that the export holds").conflicts([
				...WRITING,
				"remove",
			]),
		)
		.addOption(
			new Option("--remove <session|project>", "add nothing, and take this out of the export")
				.argParser(collect)
				.conflicts(WRITING),
		)
		.option("--background", "return at once, and export in a process of its own, as the plugin's hooks do")
		.option("--json", "print the result as JSON")
		.action(async (paths, flags) => (await import("./action.js")).runExport(paths, flags));
	addExamples(
		addChoiceOptions(command),
		"fanmeter export --out ann.jsonl --user ann",
		"fanmeter export --show ann.jsonl",
		"fanmeter export --keep",
	);
}

function parseName(text: string): string {
	if (!/^[^\p{Cc}]{1,100}$/u.test(text.trim())) throw new InvalidArgumentError("Give a name of 1 to 100 characters.");
	return text.trim();
}
