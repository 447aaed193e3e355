import TerminalTable from "cli-table3";
import { markdownTable } from "markdown-table";
import { inertLine, inertText, printText } from "./text.js";

export interface Table {
	kind: "table";
	columns: { title: string; align?: "right" }[];
	rows: string[][];
}

/** A result, before it is given a format. All of its text is plain, and each format escapes it. */
export type Block =
	{ kind: "heading" | "paragraph" | "preformatted"; text: string } | { kind: "list"; items: string[] } | Table;

export function printDocument(blocks: Block[], format: "table" | "markdown"): void {
	printText(renderDocument(blocks, format));
}

export function renderDocument(blocks: Block[], format: "table" | "markdown"): string {
	return `${blocks.map(format === "table" ? forTerminal : forMarkdown).join("\n\n")}\n`;
}

function forTerminal(block: Block): string {
	switch (block.kind) {
		case "heading":
			return inertLine(block.text);
		case "paragraph":
		case "preformatted":
			return inertText(block.text);
		case "list":
			return block.items.map((item) => `- ${inertLine(item)}`).join("\n");
		case "table":
			return terminalTable(block);
	}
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
			return markdownText(block.text);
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
