import * as z from "zod";
import { acceptedSchema, newMessageSchema } from "../api.js";
import { Refusal } from "../errors.js";
import { getRun } from "../store/runs.js";
import type { App, Context } from "./context.js";
import { refuseWhileDraining } from "./guard.js";

const params = z.object({ id: z.uuid() });
const response = { 202: acceptedSchema };
const headers = z.looseObject({
	"idempotency-key": z.string().min(1).max(255).optional().describe("Sending it again gives the first answer's run"),
});

/** The routes that add a turn. Each stores it before it answers. */
export function messageRoutes(app: App, context: Context): void {
	const { store, dispatcher } = context;

	app.post(
		"/api/messages",
		{ schema: { summary: "Start a conversation with a message", headers, body: newMessageSchema, response } },
		async ({ user, body: { text }, headers }, reply) => {
			refuseWhileDraining(context);
			return reply.code(202).send(await dispatcher.submit({ user, text, idempotencyKey: headers["idempotency-key"] }));
		},
	);

	app.post(
		"/api/conversations/:id/messages",
		{
			schema: {
				summary: "Send a message. It runs after the turns before it",
				params,
				headers,
				body: newMessageSchema,
				response,
			},
		},
		async ({ user, params: { id }, body: { text }, headers }, reply) => {
			refuseWhileDraining(context);
			const message = { user, conversationId: id, text, idempotencyKey: headers["idempotency-key"] };
			return reply.code(202).send(await dispatcher.submit(message));
		},
	);

	app.post(
		"/api/runs/:id/retry",
		{
			schema: {
				summary: "Send a finished run's message again, as a turn that replaces it for the model. A run has one retry",
				params,
				response,
			},
		},
		async ({ user, params: { id } }, reply) => {
			refuseWhileDraining(context);
			const { conversation_id, prompt, finished_at } = await getRun(store.db, user, id);
			if (finished_at === null) throw new Refusal("still_running", "This run has not finished. Stop it first.");
			const message = { user, conversationId: conversation_id, text: prompt, idempotencyKey: `retry ${id}` };
			return reply.code(202).send(await dispatcher.submit({ ...message, retryOf: id }));
		},
	);
}
