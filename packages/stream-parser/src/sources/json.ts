import { parseTime } from "../picker/view.js";

/** Clients change their formats often, so each field is read alone: one of an unexpected type counts as absent. */
export type Row = Readonly<Record<string, unknown>>;

const EMPTY: Row = {};

export function isRow(value: unknown): value is Row {
	return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function asRow(value: unknown): Row {
	return isRow(value) ? value : EMPTY;
}

export function asRows(value: unknown): Row[] {
	return Array.isArray(value) ? (value.every(isRow) ? value : value.filter(isRow)) : [];
}

export function asText(value: unknown): string | null {
	return typeof value === "string" && value !== "" ? value : null;
}

export function readTime(row: Row, key = "timestamp"): number | null {
	const time = parseTime(row, key);
	return Number.isNaN(time) ? null : time;
}

/** A row that no client could have written. It is reported and left out, since any guess would be a wrong number. */
export class BadRowError extends Error {}

/** An absent count is 0. */
export function readCount(row: Row, field: string): number {
	return asCount(row[field], field);
}

export function asCount(value: unknown, name: string): number {
	if (Number.isSafeInteger(value) && (value as number) >= 0) return value as number;
	if (value === undefined || value === null) return 0;
	throw new BadRowError(`its ${name} is not a count`);
}

export function asDollars(value: unknown): number | null {
	return typeof value === "number" && value >= 0 && Number.isFinite(value) ? value : null;
}

/** The rows of one line, or null if it is no JSON. `--output-format json --verbose` puts a whole run in one array. */
export function parseLine(line: string): Row[] | null {
	try {
		const value: unknown = JSON.parse(line);
		return isRow(value) ? [value] : asRows(value);
	} catch {
		const trimmed = line.trim();
		if (trimmed === "") return [];
		// A byte order mark is among what `trim` removes, and may start any line of files that were joined.
		return trimmed === line ? null : parseLine(trimmed);
	}
}
