/** Lines of 20 MB occur, where a tool returned an image or a PDF. */
export const MAX_LINE_BYTES = 128 * 2 ** 20;
/** Real agents nest a few levels deep. */
export const MAX_DEPTH = 200;

/** Input that cannot be read. The message gives the cause and the remedy. */
export class InputError extends Error {
	override readonly name = "InputError";
	constructor(
		readonly code:
			| "not_found"
			| "unreadable"
			| "nothing_to_read"
			| "too_deep"
			| "bad_event"
			| "newer_version"
			| "no_session"
			| "ambiguous_session",
		message: string,
	) {
		super(message);
	}
}

export function checkDepth(depth: number): void {
	if (depth <= MAX_DEPTH) return;
	throw new InputError(
		"too_deep",
		`Agents nest more than ${MAX_DEPTH} deep, which is the limit. Check that the input is not damaged.`,
	);
}

/** `JSON.parse` takes any nesting, but `JSON.stringify` overflows its stack some thousands of levels down. */
export function isTooNested(input: unknown, depth = 0): boolean {
	if (depth > MAX_DEPTH) return true;
	return typeof input === "object" && input !== null && Object.values(input).some((one) => isTooNested(one, depth + 1));
}
