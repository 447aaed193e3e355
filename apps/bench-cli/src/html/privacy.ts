import type { Child } from "hastscript";
import { shorten } from "../history/figures.js";
import { inertLine } from "../output/text.js";
import { codedList, note, section } from "./parts.js";

const ABSOLUTE_PATH = /(?<![\w<.-])(?:~|[A-Za-z]:)?[\\/][^\s"'<>]+/g;

/** For names that a page always shows, such as a tool's or an agent type's, in case someone put a path in one. */
export const withoutPaths = (text: string): string => inertLine(text).replace(ABSOLUTE_PATH, "[path]");

export const shownName = (name: string, width = 40): string => shorten(withoutPaths(name), width);

/** A warning's message names files, so only its code is safe to share. */
export function warningSection(warnings: { code: string; message: string }[], detail: boolean | undefined): Child {
	if (warnings.length === 0) return null;
	const codes = [...new Set(warnings.map(({ code }) => shownName(code)))].join(", ");
	return section("Warnings", detail ? codedList(warnings) : note(`${codes}. Add --detail for the messages.`));
}
