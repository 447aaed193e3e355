import type { ServerResponse } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import type { Call, Result } from "../apis/api.js";
import type { LedgerEntry } from "../billing/ledger.js";
import type { Quote } from "../billing/prefix-cache.js";
import type { Pace } from "./pace.js";

const PING_MS = 50;

/** A sender keeps `entry` up to date as it goes, so that the bill is right whenever the client leaves. */
export interface Delivery {
	response: ServerResponse;
	entry: LedgerEntry;
	call: Call;
	result: Result;
	quote: Quote;
	pace: Pace;
	cut: boolean;
	signal: AbortSignal;
}

export async function sendStream(delivery: Delivery): Promise<void> {
	const { response, entry, call, result, pace, cut } = delivery;
	await begin(delivery);
	response.writeHead(200, { "content-type": "text/event-stream", "cache-control": "no-cache" }).flushHeaders();
	for (const { event, data, tokens } of call.frames(result)) {
		const isPastHalf = tokens > result.output.tokens / 2;
		if (isPastHalf && cut) return;
		if (isPastHalf && result.quirks.has("only-pings")) await pingUntilLeft(delivery);
		await pace(tokens);
		const text = typeof data === "string" ? data : JSON.stringify(data);
		response.write(`${event ? `event: ${event}\n` : ""}data: ${text}\n\n`);
		entry.usage.output_tokens = Math.max(tokens, 1);
	}
}

export async function sendWhole(delivery: Delivery): Promise<void> {
	const { response, entry, call, result, pace, cut } = delivery;
	const tokens = cut ? Math.ceil(result.output.tokens / 2) : result.output.tokens;
	await begin(delivery);
	await pace(tokens);
	entry.usage.output_tokens = tokens;
	const json = JSON.stringify(call.whole(result));
	response.writeHead(200, { "content-type": "application/json" }).write(cut ? json.slice(0, json.length / 2) : json);
}

export function sendJson(response: ServerResponse, status: number, body: unknown): void {
	response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
}

async function begin({ entry, quote, pace, result }: Delivery): Promise<void> {
	await pace(0);
	quote.commit();
	entry.http_status = 200;
	const { searches, searchTokens, serviceTier, inferenceGeo } = result;
	entry.usage = { ...quote.usage, input_tokens: quote.usage.input_tokens + searchTokens, output_tokens: 1 };
	if (serviceTier) entry.service_tier = serviceTier;
	if (inferenceGeo === "us") entry.inference_geo = inferenceGeo;
	if (searches.length > 0) entry.web_searches = searches.length;
}

async function pingUntilLeft({ response, call, signal }: Delivery): Promise<never> {
	for (;;) {
		response.write(call.ping ?? ": ping\n\n");
		await sleep(PING_MS, undefined, { signal });
	}
}
