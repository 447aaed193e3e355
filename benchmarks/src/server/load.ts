import { fork } from "node:child_process";
import { once } from "node:events";
import { get, type IncomingMessage } from "node:http";
import { join } from "node:path";
import type { RunEvent } from "@fanmeter/events";
import type { TestServer } from "../../../apps/chat-server/test/server.js";

export async function forkModel(speed: number): Promise<{ url: string; stop(): void }> {
	const child = fork(join(import.meta.dirname, "model.ts"), [String(speed)]);
	const [url] = await once(child, "message");
	return { url, stop: () => child.disconnect() };
}

/** A message that makes four children, each of which streams this many stamped chunks. */
export const fourTasks = (chunks: number): string => `- [chunks ${chunks}]\n`.repeat(4);

/**
 * Reads a run's stream to its end, and throws unless it completed with no event lost or repeated. It uses node:http
 * rather than fetch, to leave the cores to the server.
 */
export async function listen(server: TestServer, runId: string, onEvent: (event: RunEvent) => void): Promise<void> {
	const headers = { authorization: `Bearer ${server.token}` };
	const request = get(`${server.url}/api/runs/${runId}/events`, { headers });
	const [response] = (await once(request, "response")) as [IncomingMessage];
	let last: RunEvent | undefined;
	let rest = "";
	response.setEncoding("utf8").on("data", (text: string) => {
		const lines = (rest + text).split("\n");
		rest = lines.pop() ?? "";
		for (const line of lines.filter((line) => line.startsWith("data: "))) {
			const event: RunEvent = JSON.parse(line.slice("data: ".length));
			if (event.seq !== (last?.seq ?? 0) + 1) response.destroy(new Error(`Event ${event.seq} came after ${last?.seq}`));
			last = event;
			onEvent(event);
		}
	});
	await once(response, "end");
	if (last?.type !== "run.finished" || last.status !== "completed") throw new Error(`Ended on ${JSON.stringify(last)}`);
}

/** Milliseconds since the simulator wrote this event's text, if it stamped it. */
export function delayOf(event: RunEvent): number | undefined {
	if (event.type !== "text.delta" || event.agent_id === "main" || !event.text.startsWith("@")) return undefined;
	return Number(process.hrtime.bigint() - BigInt(event.text.slice(1))) / 1e6;
}

export function percentile(values: number[], fraction: number): number {
	return values.toSorted((a, b) => a - b)[Math.ceil(fraction * values.length) - 1] ?? Number.NaN;
}
