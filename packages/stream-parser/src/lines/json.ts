/** Claude Code's format changes often, so each field is read alone: one of an unexpected type counts as absent. */
export type Row = Readonly<Record<string, unknown>>;

const EMPTY: Row = {};

export function isRow(value: unknown): value is Row {
	return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function asRow(value: unknown): Row {
	return isRow(value) ? value : EMPTY;
}

export function asRows(value: unknown): Row[] {
	return Array.isArray(value) ? value.filter(isRow) : [];
}

export function asText(value: unknown): string | null {
	return typeof value === "string" && value !== "" ? value : null;
}

export function asTime(value: unknown): number | null {
	const time = typeof value === "string" ? Date.parse(value) : Number.NaN;
	return Number.isNaN(time) ? null : time;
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
