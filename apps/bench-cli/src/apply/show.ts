import { styleText } from "node:util";
import { structuredPatch } from "diff";
import { confirm } from "../cli/confirm.js";
import { inertText, printNotice, printText } from "../output/text.js";
import type { FileChange } from "./files.js";

export function printLines(...lines: string[]): void {
	printText(inertText(`${lines.join("\n")}\n`));
}

/** The lines around a change are left out, since a settings file may hold keys. */
export function printDiff(changes: FileChange[]): void {
	for (const { path, before, after } of changes) {
		printLines("", `--- ${before === null ? "/dev/null" : path}`, `+++ ${after === null ? "/dev/null" : path}`);
		const { hunks } = structuredPatch("", "", before ?? "", after ?? "", "", "", { context: 0, stripTrailingCr: true });
		for (const { oldStart, oldLines, newStart, newLines, lines } of hunks) {
			printLines(`@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`);
			for (const line of lines.filter((line) => !line.startsWith("\\")))
				printText(`${styleText(line.startsWith("+") ? "green" : "red", inertText(line))}\n`);
		}
	}
	printLines("");
}

export async function agree(question: string, yes: boolean | undefined): Promise<boolean> {
	if (yes || (await confirm(question, "Nothing was written, since there is no terminal to ask on. Add --yes.")))
		return true;
	printNotice("Nothing was written.");
	return false;
}
