// Describes what a built checkout offers to programs. The same code describes a release and today's build.
import { join } from "node:path";

export const STORED = join(import.meta.dirname, "../data/released");

/** Run in the folder of stored files. Each command's JSON is held to the release's, figures and all. */
export const JSON_COMMANDS = {
	report: ["report", "corpus.json"],
	"meter-cost-log": ["meter", "cost-log.jsonl"],
	"meter-events": ["meter", "events.jsonl"],
	"meter-stream-events": ["meter", "stream-events.jsonl"],
	trace: ["trace", "events.jsonl", "--touching", "*.txt"],
	floor: ["floor", "stream-events.jsonl", "cost-log.jsonl"],
	pack: ["pack", "stream-events.jsonl"],
	plan: ["plan", "slices.yaml", "--usd-per-minute", "0.5"],
	lenses: ["lenses", "reviews.jsonl"],
	"meter-statements": ["meter", "statements.jsonl"],
	"meter-journal": ["meter", "journal.jsonl"],
};

export function listCommands(help) {
	return [...help.matchAll(/^ {2}([a-z][a-z-]*) /gm)].map(([, name]) => name).filter((name) => name !== "help");
}

/** A command's flags, and each choice that one takes, from its help. */
export function listFlags(help) {
	return help
		.split(/\n {2}(?=-)/)
		.slice(1)
		.flatMap((entry) => {
			const flags = /^(-\w, )?--[\w-]+/.exec(entry)[0].split(", ");
			const choices = /choices:\s+((?:"[^"]*",?\s*)+)/.exec(entry)?.[1].match(/"[^"]*"/g) ?? [];
			return [...flags, ...choices.map((choice) => `${flags.at(-1)} ${JSON.parse(choice)}`)];
		});
}
