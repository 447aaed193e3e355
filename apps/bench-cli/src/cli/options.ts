import { type Command, InvalidArgumentError, Option } from "commander";

export interface FormatFlags<Format extends string> {
	format: Format | "json";
}

/** Adds `--format`, whose default is the first of `formats`, and its shorthand `--json`. */
export function addFormatOptions(command: Command, formats: readonly string[]): Command {
	return command
		.addOption(new Option("--format <format>", "how to print the result").choices(formats).default(formats[0]))
		.addOption(new Option("--json", "the same as --format json").implies({ format: "json" }));
}

export function addExamples(command: Command, ...lines: string[]): Command {
	return command.addHelpText("after", `\n${lines.length > 1 ? "Examples" : "Example"}:\n  ${lines.join("\n  ")}`);
}

/** A flag parser for a number from `min` to `max`, both included. */
export function numberIn(min: number, max: number): (text: string) => number {
	return (text) => parseNumber(text, `a number from ${min} to ${max}`, (value) => value >= min && value <= max);
}

export function wholeNumberIn(min: number, max: number): (text: string) => number {
	return (text) =>
		parseNumber(
			text,
			`a whole number from ${min} to ${max}`,
			(value) => Number.isInteger(value) && value >= min && value <= max,
		);
}

/** A flag parser for a flag that may be repeated. */
export function collect(value: string, earlier: string[] = []): string[] {
	return [...earlier, value];
}

/** A flag parser for some of `choices`, given one flag each or with commas between them. */
export function someOf(choices: readonly string[]): (text: string, earlier?: string[]) => string[] {
	return (text, earlier = []) => {
		const names = text.split(",").map((name) => name.trim());
		if (names.some((name) => !choices.includes(name)))
			throw new InvalidArgumentError(`Allowed choices are ${choices.join(", ")}.`);
		return [...new Set([...earlier, ...names])];
	};
}

function parseNumber(text: string, expected: string, accepts: (value: number) => boolean): number {
	const value = Number(text);
	if (text.trim() === "" || !accepts(value)) throw new InvalidArgumentError(`Give ${expected}.`);
	return value;
}
