import type { ServerResponse } from "node:http";
import type { ApiError } from "../api-error.js";
import type { LedgerEntry } from "../billing/ledger.js";
import type { Quote } from "../billing/prefix-cache.js";
import type { Output } from "./output.js";
import type { Pace } from "./pace.js";
import { streamFrames, wholeMessage } from "./wire.js";

/** A sender keeps `entry` up to date as it goes, so that the bill is right whenever the client leaves. */
export interface Delivery {
	response: ServerResponse;
	entry: LedgerEntry;
	quote: Quote;
	output: Output;
	pace: Pace;
	cut: boolean;
}

export async function sendStream(delivery: Delivery): Promise<void> {
	const { response, entry, output, pace, cut } = delivery;
	await begin(delivery);
	response.writeHead(200, { "content-type": "text/event-stream", "cache-control": "no-cache" });
	for (const { event, tokens } of streamFrames(entry, output)) {
		if (cut && tokens > output.tokens / 2) return;
		await pace(tokens);
		response.write(`event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
		entry.usage.output_tokens = Math.max(tokens, 1);
	}
}

export async function sendWhole(delivery: Delivery): Promise<void> {
	const { response, entry, output, pace, cut } = delivery;
	const tokens = cut ? Math.ceil(output.tokens / 2) : output.tokens;
	await begin(delivery);
	await pace(tokens);
	entry.usage.output_tokens = tokens;
	const json = JSON.stringify(wholeMessage(entry, output));
	response.writeHead(200, { "content-type": "application/json" }).write(cut ? json.slice(0, json.length / 2) : json);
}

async function begin({ entry, quote, pace }: Delivery): Promise<void> {
	await pace(0);
	quote.commit();
	entry.http_status = 200;
	entry.usage = { ...quote.usage, output_tokens: 1 };
}

export function sendJson(response: ServerResponse, status: number, body: object): void {
	response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
}

export function sendError(response: ServerResponse, error: ApiError): void {
	if (error.retryAfterSeconds !== undefined) response.setHeader("retry-after", error.retryAfterSeconds);
	sendJson(response, error.status, error);
}
