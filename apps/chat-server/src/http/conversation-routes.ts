import * as z from "zod";
import {
	acceptedSchema,
	conversationDetailSchema,
	conversationPageSchema,
	conversationSchema,
	newMessageSchema,
	pageQuerySchema,
} from "../api.js";
import {
	createConversation,
	deleteConversation,
	getConversation,
	listConversations,
	ownConversation,
} from "../store/conversations.js";
import { listTurns, runsOf } from "../store/runs.js";
import type { App, Context } from "./context.js";
import { EXPORT_RESPONSE, sendExport } from "./export.js";
import { refuseWhileDraining } from "./guard.js";

// Long enough for another server to take over a run whose worker has just died.
const STOP_WAIT_MS = 10_000;

const params = z.object({ id: z.uuid() });
const keyHeader = z.looseObject({
	"idempotency-key": z.string().min(1).max(255).optional().describe("Sending it again gives the first answer's run"),
});

export function conversationRoutes(app: App, context: Context): void {
	const { database, dispatcher } = context;
	const { db } = database;

	app.post(
		"/api/conversations",
		{ schema: { summary: "Start a conversation", response: { 201: conversationSchema } } },
		async ({ user }, reply) => reply.code(201).send(await createConversation(db, user)),
	);

	app.get(
		"/api/conversations",
		{
			schema: {
				summary: "List your conversations, most recently used first",
				querystring: pageQuerySchema,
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
			const unfinished = (await runsOf(db, id)).filter((run) => run.finished_at === null);
			// The last first, so that stopping one turn does not start the next.
			for (const run of unfinished.toReversed()) await dispatcher.cancel(run.id);
			await Promise.all(unfinished.map((run) => dispatcher.finished(run.id, STOP_WAIT_MS)));
			await deleteConversation(database, user, id);
			return reply.code(204).send();
		},
	);

	app.post(
		"/api/conversations/:id/messages",
		{
			schema: {
				summary: "Send a message. It is stored before the answer, and runs after the turns before it",
				params,
				headers: keyHeader,
				body: newMessageSchema,
				response: { 202: acceptedSchema },
			},
		},
		async ({ user, params: { id }, body: { text }, headers }, reply) => {
			refuseWhileDraining(context);
			const runId = await dispatcher.submit({
				user,
				conversationId: id,
				text,
				idempotencyKey: headers["idempotency-key"],
			});
			return reply.code(202).send({ run_id: runId });
		},
	);

	app.get(
		"/api/conversations/:id/export",
		{ schema: { summary: "Download the events of every turn", params, response: { 200: EXPORT_RESPONSE } } },
		async ({ user, params: { id } }, reply) => {
			await ownConversation(db, user, id);
			await sendExport(context, reply, `conversation-${id}`, await runsOf(db, id));
		},
	);
}
