import type { RunEvent } from "@fanmeter/events";
import { EventSourceParserStream } from "eventsource-parser/stream";
import type { ConversationDetail, Me, Run } from "../src/api.js";
import type { TestServer } from "./server.js";

export type Client = ReturnType<typeof clientOf>;

/** One user's calls to one server. Each throws on an answer other than the one it expects. */
export function clientOf(server: TestServer, token = server.token) {
	const api = (method: string, path: string, body?: unknown, headers = {}): Promise<Response> =>
		server.api(method, path, body, { authorization: `Bearer ${token}`, ...headers });
	const succeed: typeof api = async (...request) => {
		const response = await api(...request);
		if (!response.ok) throw new Error(`${request[1]} gave ${response.status}: ${await response.text()}`);
		return response;
	};
	const json = async <Body>(...request: Parameters<typeof api>): Promise<Body> =>
		(await succeed(...request)).json() as Body;
	const create = async (): Promise<string> => (await json<{ id: string }>("POST", "/api/conversations")).id;

	async function send(text: string, conversationId?: string, headers = {}): Promise<string> {
		const path = `/api/conversations/${conversationId ?? (await create())}/messages`;
		return (await json<{ run_id: string }>("POST", path, { text }, headers)).run_id;
	}

	async function* follow(runId: string, { after = 0, query = "" } = {}): AsyncGenerator<RunEvent> {
		const response = await succeed("GET", `/api/runs/${runId}/events${query}`, undefined, {
			"last-event-id": `${after}`,
		});
		const text = (response.body as ReadableStream).pipeThrough(new TextDecoderStream());
		for await (const { id, data } of text.pipeThrough(new EventSourceParserStream())) {
			const event: RunEvent = JSON.parse(data);
			if (id !== String(event.seq)) throw new Error(`Event ${event.seq} came with the id ${id}`);
			yield event;
		}
	}

	/** Reads until the stream ends, or until `enough` says so and then hangs up. */
	async function events(
		runId: string,
		{ enough, ...start }: { after?: number; query?: string; enough?: (seen: RunEvent[]) => boolean } = {},
	): Promise<RunEvent[]> {
		const seen: RunEvent[] = [];
		for await (const event of follow(runId, start)) if (seen.push(event) && enough?.(seen)) break;
		return seen;
	}

	const run = (id: string): Promise<Run> => json("GET", `/api/runs/${id}`);
	return {
		api,
		json,
		create,
		send,
		follow,
		events,
		run,
		finished: (id: string): Promise<Run> => events(id).then(() => run(id)),
		cancel: (id: string): Promise<Run> => json("POST", `/api/runs/${id}/cancel`),
		conversation: (id: string, query = ""): Promise<ConversationDetail> =>
			json("GET", `/api/conversations/${id}${query}`),
		me: (): Promise<Me> => json("GET", "/api/me"),
	};
}

/** The sum of a metric's series. */
export async function metricOf(server: TestServer, name: string): Promise<number> {
	const text = await (await fetch(`${server.url}/metrics`)).text();
	const series = text.matchAll(new RegExp(`^${name}\\{.*\\} (\\S+)$`, "gm"));
	return [...series].reduce((sum, [, value]) => sum + Number(value), 0);
}
