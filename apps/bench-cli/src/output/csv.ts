import { stringify } from "csv-stringify/sync";
import { inertText, printText } from "./text.js";

export type CsvRow = Record<string, string | number | boolean | null>;

export function printCsv(columns: string[], rows: CsvRow[]): void {
	printText(renderCsv(columns, rows));
}

/** Text that a spreadsheet would run as a formula gets a leading quote. Numbers stay numbers, and null is an empty cell. */
export function renderCsv(columns: string[], rows: CsvRow[], { header = true } = {}): string {
	return stringify(rows, {
		header,
		columns,
		escape_formulas: true,
		cast: {
			string: (text) => inertText(text).trimStart(),
			boolean: String,
			number: (value) => ({ value: String(value), escape_formulas: false }),
		},
	});
}
