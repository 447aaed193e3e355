const TYPES: Record<number, string> = {
	401: "authentication_error",
	403: "permission_error",
	404: "not_found_error",
	413: "request_too_large",
	429: "rate_limit_error",
	529: "overloaded_error",
};

/** A refusal that goes to the client in the Messages API's error format. */
export class ApiError extends Error {
	override readonly name = "ApiError";

	constructor(
		readonly status: number,
		message: string,
		readonly retryAfterSeconds?: number,
	) {
		super(message);
	}

	toJSON(): object {
		const type = TYPES[this.status] ?? (this.status < 500 ? "invalid_request_error" : "api_error");
		return { type: "error", error: { type, message: this.message } };
	}
}
