import { formatCount } from "@fanmeter/metering/figures";
import { type Child, h } from "hastscript";
import type { Table } from "../output/document.js";
import { inertLine } from "../output/text.js";

const MAX_ROWS = 2000;

export const section = (title: string, ...children: Child[]): Child => h("section", h("h2", title), ...children);

/** A figure never breaks from its unit. */
export const headline = (text: string): Child => h("h1", text.replace(/(\d) (s|min|h|KB)\b/g, "$1\u00a0$2"));

export const note = (text: string): Child => h("p.note", text);

export const folded = (summary: string, ...children: Child[]): Child =>
	h("details", h("summary", summary), ...children);

export function facts(entries: [name: string, value: string][]): Child {
	return h("dl", ...entries.map(([name, value]) => h("div", h("dt", name), h("dd", value))));
}

export function codedList(items: { code: string; message: string }[]): Child {
	return h("ul", ...items.map(({ code, message }) => h("li", h("code", code), " ", message)));
}

/** `toneOf` gives a cell the class `good` or `bad`. */
export function table({ columns, rows }: Table, toneOf?: (row: number, column: number) => string | undefined): Child {
	const head = h("tr", ...columns.map(({ title, align }) => h("th", { scope: "col", className: align }, title)));
	const body = rows.slice(0, MAX_ROWS).map((cells, row) =>
		h(
			"tr",
			cells.map((text, column) =>
				h("td", { className: toneOf?.(row, column) ?? columns[column]?.align }, inertLine(text)),
			),
		),
	);
	// Focusable, so that a keyboard can scroll a table that is wider than the screen.
	return h(
		"div.scroll",
		{ tabIndex: 0 },
		h("table", h("thead", head), h("tbody", body)),
		rows.length > MAX_ROWS ? note(`${formatCount(rows.length - MAX_ROWS)} more rows are left out.`) : null,
	);
}
