export interface Warning {
	code: string;
	message: string;
}

const MAX_LINES_NAMED = 20;

export function unreadable(path: string, cause: string): Warning {
	return { code: "unreadable", message: `${path} was left out: ${cause}.` };
}

export function lostLines(path: string, lost: { line: number; cause: string }[]): Warning[] {
	const named = lost
		.slice(0, MAX_LINES_NAMED)
		.map(({ line, cause }) => `${path}:${line}: line ${line} was left out, as ${cause}.`);
	if (lost.length > named.length) named.push(`${path}: ${lost.length - named.length} more lines were left out.`);
	return named.map((message) => ({ code: "bad-line", message }));
}
