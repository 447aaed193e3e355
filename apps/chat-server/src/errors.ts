/** Something the operator must put right before the server can start. Printed without a stack. */
export class StartupError extends Error {
	override readonly name = "StartupError";
}

const STATUS_OF = {
	invalid_request: 400,
	unauthorized: 401,
	not_found: 404,
	key_reused: 409,
	still_stopping: 409,
	too_large: 413,
	rate_limited: 429,
	too_many_runs: 429,
	too_many_streams: 429,
	budget_spent: 429,
	internal: 500,
	run_failed: 502,
	database_unavailable: 503,
	draining: 503,
} as const;

/** A request that the server will not serve, with a message fit to show its sender. */
export class Refusal extends Error {
	override readonly name = "Refusal";
	readonly code: keyof typeof STATUS_OF;
	readonly statusCode: number;
	readonly param: string | undefined;
	readonly retryAfterSeconds: number | undefined;

	constructor(code: Refusal["code"], message: string, details: { param?: string; retryAfterSeconds?: number } = {}) {
		super(message);
		this.code = code;
		this.statusCode = STATUS_OF[code];
		this.param = details.param;
		this.retryAfterSeconds = details.retryAfterSeconds;
	}
}

/** Another user's things get the same answer as things that never existed. */
export function notFound(kind: "conversation" | "run"): Refusal {
	return new Refusal("not_found", `You have no ${kind} with this id.`);
}

export function messageOf(error: unknown): string {
	// A refused connection to a name with several addresses is an AggregateError, whose own message is empty.
	if (error instanceof AggregateError) return messageOf(error.errors[0]);
	return error instanceof Error ? error.message : String(error);
}
