import { formatCount, formatSeconds, formatUsd } from "@fanmeter/metering/figures";
import { expect, test } from "vitest";
import { renderCsv } from "../../src/output/csv.js";
import { renderDocument } from "../../src/output/document.js";

const hostile = "a\u001b[2J\u001b]0;title\u0007b\u009b31m\r\u202ec";

test.each(["table", "markdown"])("%s output holds no control codes", (format) => {
	const text = renderDocument(
		[
			{ kind: "heading", text: hostile },
			{ kind: "paragraph", text: hostile },
			{ kind: "preformatted", text: hostile },
			{ kind: "list", items: [hostile] },
			{ kind: "table", columns: [{ title: hostile }], rows: [[hostile]] },
		],
		format,
	);
	expect(text.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u202e]/u);
	expect(text.match(/ab +c/g)).toHaveLength(6);
});

test("Markdown keeps markup and pipes in a cell as text", () => {
	const text = renderDocument([{ kind: "table", columns: [{ title: "x" }], rows: [["<b>|![i](u)"]] }], "markdown");
	expect(text).toContain("\\<b\\>\\|!\\[i\\](u)");
});

test("CSV defuses formulas, and leaves negative numbers as numbers", () => {
	const rows = ["=1+1", " @SUM(A1)", "\u001b[0m+1", -2.5, null].map((value) => ({ value, ok: false }));
	expect(renderCsv(["value", "ok"], rows)).toBe(
		"value,ok\n'=1+1,false\n'@SUM(A1),false\n'+1,false\n-2.5,false\n,false\n",
	);
});

test.each([
	{ got: formatUsd(0), want: "$0.00" },
	{ got: formatUsd(0.00001), want: "<$0.0001" },
	{ got: formatUsd(-0.04661), want: "-$0.0466" },
	{ got: formatUsd(1234.567), want: "$1,234.57" },
	{ got: formatCount(-1234567.6), want: "-1,234,568" },
	{ got: formatSeconds(1.234), want: "1.23 s" },
	{ got: formatSeconds(59.97), want: "1 min 0 s" },
	{ got: formatSeconds(7199), want: "2 h 0 min" },
])("a figure reads $want", ({ got, want }) => expect(got).toBe(want));
