import * as z from "zod";
import {
	conversationDetailSchema,
	conversationPageSchema,
	conversationSchema,
	pageQuerySchema,
	searchQuerySchema,
} from "../api.js";
import { getConversation, listConversations, ownConversation } from "../store/conversations.js";
import { listRuns, listTurns } from "../store/runs.js";
import type { App, Context } from "./context.js";
import { EXPORT_RESPONSE, sendExport } from "./export.js";

// Long enough for another server to take over a run whose worker has just died.
const STOP_WAIT_MS = 10_000;

const params = z.object({ id: z.uuid() });

export function conversationRoutes(app: App, context: Context): void {
	const { store, dispatcher } = context;
	const { db, write } = store;

	app.post(
		"/api/conversations",
		{ schema: { summary: "Start a conversation", response: { 201: conversationSchema } } },
		async ({ user }, reply) => reply.code(201).send(await write.createConversation(user)),
	);

	app.get(
		"/api/conversations",
		{
			schema: {
				summary: "List or search your conversations, most recently used first",
				querystring: searchQuerySchema,
				response: { 200: conversationPageSchema },
			},
		},
		({ user, query }) => listConversations(db, user, query),
	);

	app.get(
		"/api/conversations/:id",
		{
			schema: {
				summary: "Read a conversation and its newest turns",
				params,
				querystring: pageQuerySchema,
				response: { 200: conversationDetailSchema },
			},
		},
		async ({ user, params: { id }, query }) => ({
			...(await getConversation(db, user, id)),
			...(await listTurns(db, id, query)),
		}),
	);

	app.delete(
		"/api/conversations/:id",
		{ schema: { summary: "Stop a conversation's runs and delete it", params, response: { 204: z.undefined() } } },
		async ({ user, params: { id } }, reply) => {
			await ownConversation(db, user, id);
			const unfinished = (await listRuns(db, id)).filter((run) => run.finished_at === null);
			// The last first, so that stopping one turn does not start the next.
			for (const run of unfinished.toReversed()) await dispatcher.cancel(run.id);
			await Promise.all(unfinished.map((run) => dispatcher.finished(run.id, STOP_WAIT_MS)));
			await write.deleteConversation(user, id);
			return reply.code(204).send();
		},
	);

	app.get(
		"/api/conversations/:id/export",
		{ schema: { summary: "Download the events of every turn", params, response: { 200: EXPORT_RESPONSE } } },
		async ({ user, params: { id } }, reply) => {
			await ownConversation(db, user, id);
			await sendExport(context, reply, `conversation-${id}`, await listRuns(db, id));
		},
	);
}
