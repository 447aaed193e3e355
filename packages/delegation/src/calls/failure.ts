import { APICallError } from "@ai-sdk/provider";
import { explainFailure, isMisshapen } from "./explain-failure.js";

export interface Failure {
	code: (typeof REFUSALS)[number]["code"] | "rate_limited" | "idle" | "provider_error";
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
	responseBody?: string;
	type?: string;
	code?: unknown;
	/** OpenAI's errors inside a stream stand one level down. */
	error?: ProviderError;
	cause?: { code?: string };
}

const THROTTLED = new Set([429, 503, 529]);
/** A gateway gave up waiting for the model, which may have gone on. */
const GATEWAY_GAVE_UP = new Set([408, 502, 504, 524]);
/** The server cannot do this at all. */
const NOT_IMPLEMENTED = new Set([501, 505]);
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

/** Refusals that no wait mends. Most providers tell them apart only in words. */
const REFUSALS = [
	{
		code: "quota",
		pattern:
			/insufficient[_ ](quota|balance|credits)|credit balance is too low|spend(ing)? (limit|cap)|specified (workspace )?API usage limits/i,
	},
	{
		code: "context_window",
		pattern:
			/context_length_exceeded|(prompt|input) is too long|maximum (context|allowed input|prompt) length|exceeds? (the )?(available )?context|input token count.*exceeds/i,
	},
	{ code: "reasoning_stale", pattern: /signature.{0,8}in.{0,4}thinking|invalid_encrypted_content/ },
	{
		code: "reasoning_refused",
		pattern:
			/reasoning_content.{0,80}(unsupported|not (supported|permitted|allowed))|(unsupported|unknown|unrecognized|extra).{0,120}reasoning_content/i,
	},
] as const;
/** Enough for any error, and not for a prompt that it quotes. */
const SEARCHED_CHARS = 2000;

/** `wasStreaming` says that the provider had accepted the call. */
export function readFailure(thrown: unknown, wasStreaming: boolean): Failure {
	const inner = (thrown as ProviderError | null)?.error;
	const error = typeof inner === "object" && inner !== null ? inner : thrown;
	const { statusCode, responseHeaders, responseBody = "", type = "", code, cause } = (error ?? {}) as ProviderError;
	const stated = statusCode ?? STATUS_BY_TYPE[type] ?? (typeof code === "number" ? code : 0);
	const status = stated >= 400 && stated < 600 ? stated : undefined;
	const wasCut = status === undefined && (wasStreaming || APICallError.isInstance(error));
	const message = explainFailure(error, responseBody);
	const words = `${type} ${code} ${message} ${responseBody}`.slice(0, SEARCHED_CHARS);
	const refusal = (status ?? 0) < 500 ? REFUSALS.find(({ pattern }) => pattern.test(words))?.code : undefined;
	const isServerFault = status !== undefined && status >= 500 && !NOT_IMPLEMENTED.has(status);
	const final = status === 429 && refusal !== "quota" ? undefined : refusal;
	return {
		code: final ?? (status === 429 ? "rate_limited" : "provider_error"),
		message: status ? `${message} (HTTP ${status})` : message,
		retryable: !final && !isMisshapen(error) && (wasCut || status === 429 || isServerFault),
		throttled: !final && THROTTLED.has(status ?? 0),
		retryAfterMs: retryAfter(responseHeaders),
		maybeBilled:
			wasStreaming || GATEWAY_GAVE_UP.has(status ?? 0) || (wasCut && !NEVER_CONNECTED.has(cause?.code ?? "")),
	};
}

export function idleFailure(seconds: number): Failure {
	return { ...readFailure(`The model sent nothing for ${seconds} s (maxIdleSeconds).`, true), code: "idle" };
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
