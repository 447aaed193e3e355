import { fork } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { type IncomingMessage, request } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import type { RunEvent } from "@fanmeter/events";

/** As long as one of the simulator's chunks, so that each chunk is one stamp. */
export const STAMP_CHARS = 24;
const MS_PER_TICK = 10;

/** The same in every process of a machine. */
export const clockMs = (): number => Number(process.hrtime.bigint()) / 1e6;

export interface Forked {
	url: string;
	pid: number;
	stop(): void;
}

export async function forkServer(script: "model" | "bare", argument: string | number): Promise<Forked> {
	const child = fork(join(import.meta.dirname, `${script}.ts`), [String(argument)]);
	const [url] = await once(child, "message");
	return { url, pid: child.pid as number, stop: () => child.disconnect() };
}

/** A message that makes four children, each of which streams this many stamped chunks. */
export const fourTasks = (chunks: number): string => `- [chunks ${chunks}]\n`.repeat(4);

export interface Target {
	url: string;
	token?: string;
}

/** It uses node:http rather than fetch, to leave the cores to the server. */
export async function ask({ url, token }: Target, path: string, body?: object): Promise<IncomingMessage> {
	const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
	const sent = request(url + path, { method: body ? "POST" : "GET", headers }).end(JSON.stringify(body));
	return (await once(sent, "response"))[0];
}

/** Sends a message to a chat server, and gives the stream of its run's events. */
export async function startRun(server: Target, text: string): Promise<IncomingMessage> {
	const { run_id } = (await json(await ask(server, "/api/messages", { text }))) as { run_id: string };
	return ask(server, `/api/runs/${run_id}/events`);
}

/** Reads a run's stream to its end, and throws unless it completed with no event lost or repeated. */
export async function listen(response: IncomingMessage, onEvent?: (event: RunEvent) => void): Promise<void> {
	let last: RunEvent | undefined;
	let rest = "";
	response.setEncoding("utf8").on("data", (text: string) => {
		const lines = (rest + text).split("\n");
		rest = lines.pop() ?? "";
		for (const line of lines.filter((line) => line.startsWith("data: "))) {
			const event: RunEvent = JSON.parse(line.slice("data: ".length));
			if (event.seq !== (last?.seq ?? 0) + 1) response.destroy(new Error(`Event ${event.seq} came after ${last?.seq}`));
			last = event;
			onEvent?.(event);
		}
	});
	await once(response, "end");
	if (last?.type !== "run.finished" || last.status !== "completed") throw new Error(`Ended on ${JSON.stringify(last)}`);
}

/** For each stamped chunk in an event, the milliseconds since it was due to leave the simulator. */
export function listDelays(event: RunEvent): number[] {
	if (event.type !== "text.delta" || !event.text.startsWith("@")) return [];
	const now = clockMs();
	return event.text
		.slice(1)
		.split("@")
		.map((due) => now - Number(due));
}

export const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

export function percentile(values: number[], fraction: number): number {
	return values.toSorted((a, b) => a - b)[Math.ceil(fraction * values.length) - 1] ?? Number.NaN;
}

/** Of a process with all its threads, and of its children, living or ended. */
export function readCpuMs(pid: number): number {
	try {
		const times = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1]?.split(" ").slice(11, 15) ?? [];
		const children = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").match(/\d+/g) ?? [];
		return sum(times.map(Number)) * MS_PER_TICK + sum(children.map((child) => readCpuMs(Number(child))));
	} catch {
		// It ended just now, and its parent's count has it.
		return 0;
	}
}
