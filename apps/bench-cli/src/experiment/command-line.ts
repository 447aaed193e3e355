import type { Command } from "commander";
import { quote } from "shell-quote";

/** Whether one of the repository's own npm scripts started this command. */
export const isInClone = (): boolean => process.env.npm_package_name === "fanmeter-workspace";

export const quoteWord = (word: string): string => (/^[\w,./-]+$/.test(word) ? word : quote([word]));

/** A fanmeter command to paste into a shell, in the form that the user started this one. */
export function commandLine(words: string[]): string {
	return [isInClone() ? "npm run fanmeter --" : "fanmeter", ...words.map(quoteWord)].join(" ");
}

/** The command as the user gave it, less the flags whose names `without` matches, and with `extra` at its end. */
export function retype(command: Command, without: RegExp, extra: string[] = []): string {
	const flags = command.options.flatMap((option) => {
		const name = option.attributeName();
		if (without.test(name) || command.getOptionValueSource(name) !== "cli") return [];
		// Each gate is a flag of its own. Other lists are one value, with commas.
		if (name === "failIf") return (command.getOptionValue(name) as string[]).flatMap((gate) => ["--fail-if", gate]);
		return option.required ? [`${option.long}`, String(command.getOptionValue(name))] : [`${option.long}`];
	});
	return commandLine([command.name(), ...command.args, ...flags, ...extra]);
}
