import { formatClock } from "@fanmeter/metering/figures";
import { onlineManager } from "@tanstack/react-query";
import { describeShortfall } from "../../../src/turn/shortfall.js";
import type { ApiError } from "./types.js";

const ANSWER_WITHIN_MS = 30_000;

/** The server heard the request and said no. */
export class Refusal extends Error {
	override readonly name = "Refusal";
	constructor(
		message: string,
		readonly status: number,
		readonly retryAfterMs: number,
	) {
		super(message);
	}
}

/** No answer came, so the request may or may not have been carried out. */
class Unreachable extends Error {
	override readonly name = "Unreachable";
	constructor() {
		super("The server cannot be reached.");
	}
}

export const isGone = (error: unknown): boolean => error instanceof Refusal && error.status === 404;

/** Whether asking again, unchanged, could work. */
export function isPassing(error: unknown): boolean {
	return !(error instanceof Refusal) || error.status === 429 || error.status >= 500;
}

export function retryDelayMs(failures: number, error: unknown): number {
	return Math.max(Math.min(250 * 2 ** failures, 4000), error instanceof Refusal ? error.retryAfterMs : 0);
}

export const sleep = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

interface Call {
	method?: "POST" | "DELETE";
	body?: unknown;
	headers?: Record<string, string>;
	signal?: AbortSignal;
}

export class Client {
	readonly #token: string;
	readonly #onUnauthorized: (() => void) | undefined;
	#clockSkewMs = 0;

	constructor(token: string, onUnauthorized?: () => void) {
		this.#token = token;
		this.#onUnauthorized = onUnauthorized;
	}

	/** The server's time, which is what events are stamped with. */
	now(): number {
		return Date.now() + this.#clockSkewMs;
	}

	async json<Result>(path: string, call: Call = {}): Promise<Result> {
		const response = await this.fetch(path, { ...call, signal: AbortSignal.timeout(ANSWER_WITHIN_MS) });
		return response.json();
	}

	async fetch(path: string, { method, body, headers, signal }: Call = {}): Promise<Response> {
		const response = await fetch(`api/${path}`, {
			method,
			signal,
			cache: "no-store",
			body: JSON.stringify(body),
			headers: {
				...headers,
				authorization: `Bearer ${this.#token}`,
				...(body !== undefined && { "content-type": "application/json" }),
			},
		}).catch((error: Error) => {
			throw error.name === "AbortError" ? error : lose();
		});
		// A proxy answers for a server that is down, and not in JSON.
		if (response.status > 500 && !response.headers.get("content-type")?.includes("json")) throw lose();
		onlineManager.setOnline(true);
		this.#readClock(response);
		if (response.status === 401) this.#onUnauthorized?.();
		if (!response.ok) throw await readRefusal(response);
		return response;
	}

	#readClock({ headers }: Response): void {
		// The header is in whole seconds, so it only beats our own clock when that is far out.
		const skew = Date.parse(headers.get("date") ?? "") + 500 - Date.now();
		this.#clockSkewMs = Math.abs(skew) > 3000 ? skew : 0;
	}
}

function lose(): Unreachable {
	onlineManager.setOnline(false);
	return new Unreachable();
}

async function readRefusal(response: Response): Promise<Refusal> {
	// A proxy's refusal is not in our shape.
	const body: Partial<ApiError> | null = await response.json().catch(() => null);
	const cause = response.status === 413 ? "The message is too large." : `The server answered ${response.status}.`;
	const retryAfterMs = Number(response.headers.get("retry-after")) * 1000 || 0;
	const { message = cause, shortfall } = body?.error ?? {};
	const reason = shortfall ? describeShortfall(shortfall, formatClock(shortfall.resets_at)) : message;
	return new Refusal(reason, response.status, retryAfterMs);
}
