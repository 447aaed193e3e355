import { BadCountError } from "../facts/usage.js";
import { MAX_LINE_BYTES } from "../limits.js";
import { parseLine, type Row } from "./json.js";

/** Hands over the rows of a line. Returns why the line was lost, if it was and could have held usage. */
export function readLine(text: string | null, onRow: (row: Row) => void): string | null {
	if (text === null) return `it is longer than the limit of ${MAX_LINE_BYTES / 2 ** 20} MB`;
	const rows = parseLine(text);
	if (rows === null) return text.includes("{") ? "it is not whole JSON" : null;
	try {
		for (const row of rows) onRow(row);
		return null;
	} catch (error) {
		if (error instanceof BadCountError) return error.message;
		throw error;
	}
}
