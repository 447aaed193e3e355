import * as z from "zod";
import { answerSchema, runSchema } from "../api.js";
import { Refusal } from "../errors.js";
import { MOST_AHEAD } from "../runs/feed.js";
import { getRun, ownRun } from "../store/runs.js";
import type { StoredEvent } from "../store/tables.js";
import type { App, Context } from "./context.js";
import { EXPORT_RESPONSE, sendExport } from "./export.js";
import { EVENT_STREAM } from "./streams.js";

const STOP_WAIT_MS = 3000;

const params = z.object({ id: z.uuid() });
const eventsSchema = {
	summary: "Follow a run's events, from the start or from Last-Event-ID, until run.finished",
	params,
	querystring: z.object({
		compact: z.stringbool().default(false).describe("Leave out the text.delta events of requests that have ended"),
	}),
	headers: z.looseObject({
		"last-event-id": z.string().regex(/^\d*$/, "Expected the seq of an event").optional(),
	}),
	response: {
		200: {
			description: "Server-sent events. Each `data:` line is one event as JSON, and `id:` is its seq",
			content: { "text/event-stream": { schema: z.string() } },
		},
	},
};

export function runRoutes(app: App, context: Context): void {
	const { store, dispatcher, feed, streams } = context;
	const { db } = store;

	app.get(
		"/api/runs/:id",
		{ schema: { summary: "Read a run", params, response: { 200: runSchema } } },
		({ user, params: { id } }) => getRun(db, user, id),
	);

	app.post(
		"/api/runs/:id/cancel",
		{ schema: { summary: "Stop a run. One that has finished stays as it is", params, response: { 200: runSchema } } },
		async ({ user, params: { id } }) => {
			await ownRun(db, user, id);
			await dispatcher.cancel(id);
			await dispatcher.finished(id, STOP_WAIT_MS);
			return getRun(db, user, id);
		},
	);

	app.post(
		"/api/runs/:id/agents/:agent_id/cancel",
		{
			schema: {
				summary: "Stop one subagent and those under it, while the run goes on. One that has ended stays as it is",
				params: params.extend({ agent_id: z.string() }),
				response: { 204: z.undefined() },
			},
		},
		async ({ user, params: { id, agent_id } }, reply) => {
			await dispatcher.stopAgent(user, id, agent_id);
			return reply.code(204).send();
		},
	);

	app.post(
		"/api/runs/:id/approvals",
		{
			schema: {
				summary: "Approve or refuse one of the run's `approvals`. The first answer stands",
				params,
				body: answerSchema,
				response: { 204: z.undefined() },
			},
		},
		async ({ user, params: { id }, body }, reply) => {
			await dispatcher.answer(user, id, body);
			return reply.code(204).send();
		},
	);

	app.get("/api/runs/:id/events", { schema: eventsSchema }, async ({ user, params: { id }, query, headers }, reply) => {
		const run = await ownRun(db, user, id);
		const after = Number(headers["last-event-id"] ?? 0);
		if (after > run.last_seq + (run.finished_at === null ? MOST_AHEAD : 0)) {
			const message = `last-event-id: This run has only ${run.last_seq} events.`;
			throw new Refusal("invalid_request", message, { param: "last-event-id" });
		}
		const { signal, send } = streams.open(reply);
		const position = { runId: id, after, skipDeltasTo: query.compact ? run.settled_seq : 0 };
		await send(asServerSentEvents(feed.follow(position, signal)), EVENT_STREAM);
	});

	app.get(
		"/api/runs/:id/export",
		{ schema: { summary: "Download a run's events so far", params, response: { 200: EXPORT_RESPONSE } } },
		async ({ user, params: { id } }, reply) => {
			await sendExport(context, reply, `run-${id}`, [await ownRun(db, user, id)]);
		},
	);
}

async function* asServerSentEvents(pages: AsyncIterable<StoredEvent[]>): AsyncGenerator<string> {
	for await (const page of pages) yield page.map(({ seq, data }) => `id: ${seq}\ndata: ${data}\n\n`).join("");
}
