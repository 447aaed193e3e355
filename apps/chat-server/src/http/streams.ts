import { once } from "node:events";
import type { OutgoingHttpHeaders, ServerResponse } from "node:http";
import type { FastifyReply } from "fastify";
import { Refusal } from "../errors.js";
import type { Metrics } from "../observe/metrics.js";

const HEARTBEAT_MS = 10_000;
const STALL_MS = 60_000;

export interface Stream {
	/** Aborts when the client goes away, or the server closes. */
	signal: AbortSignal;
	/** Pulls each chunk only once the client has taken the one before. */
	send(chunks: AsyncIterable<string>, headers: OutgoingHttpHeaders): Promise<void>;
}

export const EVENT_STREAM: OutgoingHttpHeaders = {
	"content-type": "text/event-stream; charset=utf-8",
	// Proxies would otherwise hold events back, to buffer or to compress them.
	"cache-control": "no-store, no-transform",
	"x-accel-buffering": "no",
};

/** The long responses that are open, counted by user. */
export class Streams {
	readonly #perUser: number;
	readonly #metrics: Metrics;
	readonly #open = new Map<string, Set<AbortController>>();

	constructor(perUser: number, metrics: Metrics) {
		this.#perUser = perUser;
		this.#metrics = metrics;
	}

	open(reply: FastifyReply): Stream {
		const open = this.#open.get(reply.request.user) ?? new Set();
		if (open.size >= this.#perUser) {
			const message = `You may have ${this.#perUser} streams open at once. Close one first.`;
			throw new Refusal("too_many_streams", message, { retryAfterSeconds: 5 });
		}
		const controller = new AbortController();
		this.#open.set(reply.request.user, open.add(controller));
		this.#metrics.openStreams.inc();
		const release = (): void => {
			open.delete(controller);
			this.#metrics.openStreams.dec();
			controller.abort();
		};
		// The client may have left while the route was reading the database.
		if (reply.raw.closed) release();
		else reply.raw.once("close", release);
		const { signal } = controller;
		return { signal, send: (chunks, headers) => send(reply, chunks, headers, signal) };
	}

	closeAll(): void {
		for (const open of this.#open.values()) for (const controller of open) controller.abort();
	}
}

async function send(
	reply: FastifyReply,
	chunks: AsyncIterable<string>,
	headers: OutgoingHttpHeaders,
	signal: AbortSignal,
): Promise<void> {
	const response = reply.hijack().raw;
	response.writeHead(200, { ...(reply.getHeaders() as OutgoingHttpHeaders), ...headers }).flushHeaders();
	const beat = (): unknown => response.writableNeedDrain || response.write(":\n\n");
	const heartbeat = headers === EVENT_STREAM ? setInterval(beat, HEARTBEAT_MS) : undefined;
	try {
		for await (const chunk of chunks) if (!response.write(chunk)) await drained(response, signal);
		response.end();
	} catch (error) {
		if (!signal.aborted) reply.log.error({ err: error }, "stream failed");
		// A clean end would pass a cut export or completion off as whole.
		response.destroy();
	} finally {
		clearInterval(heartbeat);
	}
}

async function drained(response: ServerResponse, signal: AbortSignal): Promise<void> {
	const stall = setTimeout(() => response.destroy(), STALL_MS);
	await once(response, "drain", { signal }).finally(() => clearTimeout(stall));
}
