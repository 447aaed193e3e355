import { SIMULATED } from "@fanmeter/metering/figures";
import type { FormatFlags } from "../cli/options.js";
import { printWarnings } from "../history/inputs.js";
import { type Block, printDocument, type Table } from "../output/document.js";
import { inertLine, printJson } from "../output/text.js";

export type PrintFlags = FormatFlags<"table" | "markdown">;

interface Result {
	simulated?: boolean;
	warnings: { code: string; message: string }[];
}

export function printResult<Data extends Result>(
	result: Data,
	view: (result: Data) => Block[],
	{ format }: PrintFlags,
): void {
	const label = result.simulated ? [paragraph(SIMULATED)] : [];
	if (format === "json") printJson(result);
	else printDocument([...label, ...view(result)], format);
	printWarnings(result.warnings);
}

/** Names from users' files stand in these sentences, so each is kept to one line. */
export function paragraph(text: string): Block {
	return { kind: "paragraph", text: inertLine(text) };
}

/** A column whose title starts with ">" is aligned to the right. */
export function table(titles: string[], rows: string[][]): Table {
	const columns = titles.map((title) =>
		title.startsWith(">") ? { title: title.slice(1), align: "right" as const } : { title },
	);
	return { kind: "table", columns, rows };
}
