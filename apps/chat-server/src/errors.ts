import type { ApiError } from "./api.js";

/** Something the operator must put right before the server can start. Printed without a stack. */
export class StartupError extends Error {
	override readonly name = "StartupError";
}

const STATUS_BY_CODE = {
	invalid_request: 400,
	unauthorized: 401,
	not_found: 404,
	key_reused: 409,
	still_stopping: 409,
	still_running: 409,
	not_waiting: 409,
	deleted: 410,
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

type Details = Pick<ApiError["error"], "param" | "shortfall"> & { retryAfterSeconds?: number };

/** A request that the server will not serve, with a message fit to show its sender. */
export class Refusal extends Error {
	override readonly name = "Refusal";
	readonly code: keyof typeof STATUS_BY_CODE;
	readonly statusCode: number;
	readonly details: Details;

	constructor(code: Refusal["code"], message: string, details: Details = {}) {
		super(message);
		this.code = code;
		this.statusCode = STATUS_BY_CODE[code];
		this.details = details;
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
