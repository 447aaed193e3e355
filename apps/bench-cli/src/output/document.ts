import { styleText } from "node:util";
import TerminalTable from "cli-table3";
import { markdownTable } from "markdown-table";
import wrapAnsi from "wrap-ansi";
import { inertLine, inertText, printText } from "./text.js";

const WIDEST_PROSE = 100;

export interface Table {
	kind: "table";
	columns: { title: string; align?: "right" }[];
	rows: string[][];
}

/** A list whose items have several sentences, each on a line of its own, and perhaps a command to paste. */
interface Entries {
	kind: "entries";
	numbered?: boolean;
	items: { lines: string[]; command?: string }[];
}

/** A result, before it is given a format. All of its text is plain, and each format escapes it. */
export type Block =
	| { kind: "heading" | "paragraph" | "prose" | "preformatted"; text: string }
	| { kind: "list"; items: string[] }
	| Entries
	| Table;

export function printDocument(blocks: Block[], format: "table" | "markdown"): void {
	printText(renderDocument(blocks, format));
}

export function renderDocument(blocks: Block[], format: "table" | "markdown"): string {
	return `${blocks.map(format === "table" ? forTerminal : forMarkdown).join("\n\n")}\n`;
}

function forTerminal(block: Block): string {
	switch (block.kind) {
		case "heading":
			return styleText("bold", inertLine(block.text));
		case "prose":
			return wrap(block.text, 0);
		case "entries":
			return joinEntries(block, ({ lines, command }, indent) => [
				...lines.flatMap((line) => wrap(line, indent).split("\n")),
				...(command ? [inertLine(command)] : []),
			]);
		case "paragraph":
		case "preformatted":
			return inertText(block.text);
		case "list":
			return block.items.map((item) => `- ${inertLine(item)}`).join("\n");
		case "table":
			return terminalTable(block);
	}
}

function wrap(text: string, indent: number): string {
	return wrapAnsi(inertLine(text), Math.min(process.stdout.columns || Infinity, WIDEST_PROSE) - indent);
}

function joinEntries(
	{ items, numbered }: Entries,
	render: (item: Entries["items"][number], indent: number) => string[],
): string {
	const entries = items.map((item, index) => {
		const mark = numbered ? `${index + 1}. ` : "- ";
		return mark + render(item, mark.length).join(`\n${" ".repeat(mark.length)}`);
	});
	return entries.join("\n");
}

function terminalTable({ columns, rows }: Table): string {
	const table = new TerminalTable({
		head: columns.map(({ title }) => inertLine(title)),
		colAligns: columns.map(({ align }) => align ?? "left"),
		style: { head: [], border: [], compact: true },
	});
	for (const row of rows) table.push(row.map(inertLine));
	return table.toString();
}

function forMarkdown(block: Block): string {
	switch (block.kind) {
		case "heading":
			return `## ${markdownText(block.text)}`;
		case "paragraph":
		case "prose":
			return markdownText(block.text);
		case "entries":
			return joinEntries(block, ({ lines, command }) => [...lines, ...(command ? [command] : [])].map(markdownText));
		case "preformatted":
			return inertText(block.text).replace(/^/gm, "    ");
		case "list":
			return block.items.map((item) => `- ${markdownText(item)}`).join("\n");
		case "table":
			return markdownTable(
				[block.columns.map(({ title }) => title), ...block.rows].map((row) => row.map(markdownText)),
				{ align: block.columns.map(({ align }) => align ?? "left") },
			);
	}
}

function markdownText(text: string): string {
	return inertLine(text).replace(/[\\`*_[\]<>|&~]|^#/g, "\\$&");
}
