import { APICallError } from "@ai-sdk/provider";
import { messageOf } from "../setup/error.js";

export interface Failure {
	message: string;
	retryable: boolean;
	/** The provider asks everyone to slow down, not this call alone. */
	throttled: boolean;
	retryAfterMs: number;
	/** The provider may have done the work, and billed it, without our hearing of it. */
	maybeBilled: boolean;
}

interface ProviderError {
	statusCode?: number;
	responseHeaders?: Record<string, string>;
	type?: string;
	code?: unknown;
	cause?: { code?: string };
}

const THROTTLED = new Set([429, 503, 529]);
/** A gateway gave up waiting for the model, which may have gone on. */
const GATEWAY_GAVE_UP = new Set([408, 502, 504, 524]);
const NEVER_CONNECTED = new Set(["ECONNREFUSED", "ENOTFOUND", "EAI_AGAIN"]);
const LONGEST_BACKOFF_MS = 30_000;
/** An error inside a stream has no HTTP status, only a type. */
const STATUS_BY_TYPE: Record<string, number> = {
	invalid_request_error: 400,
	authentication_error: 401,
	billing_error: 402,
	permission_error: 403,
	not_found_error: 404,
	request_too_large: 413,
	rate_limit_error: 429,
	overloaded_error: 529,
};

/** `wasStreaming` says that the provider had accepted the call. */
export function failureOf(error: unknown, wasStreaming: boolean): Failure {
	const { statusCode, responseHeaders, type = "", code, cause } = (error ?? {}) as ProviderError;
	const stated = statusCode ?? STATUS_BY_TYPE[type] ?? (typeof code === "number" ? code : 0);
	const status = stated >= 400 && stated < 600 ? stated : undefined;
	const wasCut = status === undefined && (wasStreaming || APICallError.isInstance(error));
	return {
		message: status ? `${messageOf(error)} (HTTP ${status})` : messageOf(error),
		retryable: wasCut || status === 429 || (status ?? 0) >= 500,
		throttled: THROTTLED.has(status ?? 0),
		retryAfterMs: retryAfter(responseHeaders),
		maybeBilled:
			wasStreaming || GATEWAY_GAVE_UP.has(status ?? 0) || (wasCut && !NEVER_CONNECTED.has(cause?.code ?? "")),
	};
}

/** Jitter only ever adds, so a retry never comes before the time that the provider named. */
export function backoffMs({ retryAfterMs }: Failure, retries: number, firstMs: number): number {
	const backoff = Math.min(firstMs * 2 ** retries, Math.max(firstMs, LONGEST_BACKOFF_MS));
	return Math.max(retryAfterMs, backoff) + (Math.random() * backoff) / 2;
}

function retryAfter(headers: Record<string, string> = {}): number {
	const header = headers["retry-after"] ?? "";
	const ms = Number(headers["retry-after-ms"]) || Number(header) * 1000 || Date.parse(header) - Date.now();
	return Math.max(0, ms || 0);
}
