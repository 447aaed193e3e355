export interface ErrorDetails {
	/** OpenAI's `error.code`, such as `insufficient_quota`. */
	code?: string;
	retryAfterSeconds?: number;
}

/** A refusal. Each API puts it into an error body of its own. */
export class ApiError extends Error {
	override readonly name = "ApiError";

	constructor(
		readonly status: number,
		message: string,
		readonly details: ErrorDetails = {},
	) {
		super(message);
	}
}

export function refuse(message: string, code?: string): never {
	throw new ApiError(400, message, { code });
}
