import type { RunEvent } from "@fanmeter/events";
import { createParser } from "eventsource-parser";
import { type Client, isPassing, retryDelayMs, sleep } from "./client.js";

/** The server sends a heartbeat far more often, so this much silence is a connection that died without closing. */
const SILENCE_MS = 40_000;

export interface Follower {
	afterSeq: number;
	signal: AbortSignal;
	onEvent(event: RunEvent): void;
	/** Told why the stream broke while it is being retried, and null once it is open again. */
	onTrouble(error: Error | null): void;
}

/** Reads a run's events to its end, reconnecting from the last one seen. Rejects only if trying again cannot help. */
export async function followRun(client: Client, runId: string, follower: Follower): Promise<void> {
	const { signal, onEvent, onTrouble } = follower;
	let [afterSeq, failures, finished] = [follower.afterSeq, 0, false];
	const take = (event: RunEvent): void => {
		[afterSeq, failures, finished] = [event.seq, 0, event.type === "run.finished"];
		onEvent(event);
	};
	while (!finished && !signal.aborted) {
		const error = await readStream(client, runId, { ...follower, afterSeq, onEvent: take }).catch((e: Error) => e);
		if (finished || signal.aborted) return;
		if (!isPassing(error)) throw error;
		if (error) onTrouble(error);
		await sleep(retryDelayMs(failures++, error));
	}
}

async function readStream(client: Client, runId: string, follower: Follower): Promise<undefined> {
	const silence = new AbortController();
	const watch = (): number => window.setTimeout(() => silence.abort(), SILENCE_MS);
	let watchdog = watch();
	try {
		const { body } = await client.fetch(`runs/${runId}/events?compact=true`, {
			headers: { accept: "text/event-stream", "last-event-id": String(follower.afterSeq) },
			signal: AbortSignal.any([follower.signal, silence.signal]),
		});
		follower.onTrouble(null);
		const parser = createParser({ onEvent: ({ data }) => follower.onEvent(JSON.parse(data)) });
		const write = (chunk: string): void => {
			clearTimeout(watchdog);
			watchdog = watch();
			parser.feed(chunk);
		};
		await body?.pipeThrough(new TextDecoderStream()).pipeTo(new WritableStream({ write }));
	} finally {
		clearTimeout(watchdog);
	}
}
