import { CLIENTS, OTHER_SOURCES } from "@fanmeter/events";
import { type Command, InvalidArgumentError, Option } from "commander";
import { UsageError } from "../cli/failure.js";
import { collect, someOf } from "../cli/options.js";

const SOURCES = [...CLIENTS, ...OTHER_SOURCES, "all"];

export const PRICES_FLAG = [
	"--prices <file>",
	"your own prices as JSON or YAML, or the price library's data; a file or a URL",
] as const;

export const DETAIL_FLAG = [
	"--detail",
	"put paths, prompts and tool output in a page, a Perfetto or an OTLP file, which is then not safe to share",
] as const;

export interface HistoryFlags {
	source?: string[];
	user?: string[];
	project?: string[];
	prices?: string;
	cache?: boolean;
}

/** Local days as YYYY-MM-DD, both included. */
export interface PeriodFlags {
	since?: string;
	until?: string;
}

export function addHistoryOptions(command: Command): Command {
	return addChoiceOptions(command)
		.option("--user <name>", "read only this person's sessions, from exports; may be repeated", collect)
		.option(...PRICES_FLAG);
}

export function addChoiceOptions(command: Command): Command {
	return command
		.addOption(
			new Option("--source <client>", "read only this client's history").choices(SOURCES).argParser(someOf(SOURCES)),
		)
		.option(
			"--project <name>",
			"read only this project's sessions, by its folder or its name; may be repeated",
			collect,
		)
		.option("--no-cache", "neither read nor write the index");
}

export function addPeriodOptions(command: Command): Command {
	return command
		.option("--since <day>", "the first local day to count, as YYYY-MM-DD, or 7d for the last seven", parseFirstDay)
		.option("--until <day>", "the last local day to count", (text) => parseDay(text))
		.hook("preAction", () => {
			const { since, until } = command.opts<PeriodFlags>();
			if (since && until && since > until)
				throw new UsageError(`--since ${since} is after --until ${until}. Swap them.`);
		});
}

/** `7d` is today and the six days before it, and so is `1w`. */
function parseFirstDay(text: string): string {
	const [, count, unit] = /^([1-9]\d{0,3})([dw])$/i.exec(text) ?? [];
	if (count === undefined)
		return parseDay(text, "Give a day as YYYY-MM-DD, or a number of days or weeks, such as 7d or 4w.");
	const [days, today] = [Number(count) * (unit?.toLowerCase() === "w" ? 7 : 1), new Date()];
	return new Date(Date.UTC(today.getFullYear(), today.getMonth(), today.getDate() - days + 1)).toJSON().slice(0, 10);
}

/** Also takes YYYYMMDD, as ccusage does. */
function parseDay(text: string, remedy = "Give a day as YYYY-MM-DD."): string {
	const day = text.replace(/^(\d{4})(\d\d)(\d\d)$/, "$1-$2-$3");
	if (new Date(day).toJSON()?.slice(0, 10) !== day) throw new InvalidArgumentError(remedy);
	return day;
}
