import { groupBy } from "@fanmeter/events";
import { plural, shorten } from "@fanmeter/metering/figures";
import type { Child } from "hastscript";
import { inertLine } from "../output/text.js";
import { codedList, section } from "./parts.js";

const ABOUT_FIGURES = ["unpriced-model", "lower-bound", "cost-gap", "undated"];
const ABSOLUTE_PATH = /(?<![\w<.-])(?:~|[A-Za-z]:)?[\\/][^\s"'<>]+/g;

/** For names that a page always shows, such as a tool's or an agent type's, in case someone put a path in one. */
export const withoutPaths = (text: string): string => inertLine(text).replace(ABSOLUTE_PATH, "[path]");

export const shownName = (name: string, width = 40): string => shorten(withoutPaths(name), width);

/** Most warnings name a file, so without `detail` only their codes are shown. */
export function warningSection(warnings: { code: string; message: string }[], detail: boolean | undefined): Child {
	if (warnings.length === 0) return null;
	const shareable = [...groupBy(warnings, ({ code }) => code)].map(([code, [first, ...more]]) => ({
		code: shownName(code),
		message: ABOUT_FIGURES.includes(code)
			? withoutPaths(first?.message ?? "")
			: `${plural(more.length + 1, "warning")} about the input. Add --detail for the text.`,
	}));
	return section("Warnings", codedList(detail ? warnings : shareable));
}
