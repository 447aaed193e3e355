import type { ChatMessage } from "@fanmeter/events";
import * as z from "zod";
import { Refusal } from "../../errors.js";
import type { Message } from "../../store/messages.js";
import type { App, Context } from "../context.js";
import { refuseWhileDraining } from "../guard.js";
import { EVENT_STREAM } from "../streams.js";
import { completionChunks, wholeCompletion } from "./completion.js";
import {
	type CompletionRequest,
	completionRequestSchema,
	completionSchema,
	modelListSchema,
	modelSchema,
} from "./schemas.js";

const nowInSeconds = (): number => Math.floor(Date.now() / 1000);

export function openAiRoutes(app: App, context: Context): void {
	const { agent, dispatcher, feed, streams } = context;
	const model = agent.simulated ? "fanmeter-simulated" : "fanmeter";
	const listed = { id: model, object: "model", created: nowInSeconds(), owned_by: "fanmeter" } as const;

	app.get(
		"/v1/models",
		{ schema: { summary: "The agent, as an OpenAI model", response: { 200: modelListSchema } } },
		async () => ({ object: "list" as const, data: [listed] }),
	);

	const params = z.object({ id: z.string() });
	app.get(
		"/v1/models/:id",
		{ schema: { summary: "The agent, by any name", params, response: { 200: modelSchema } } },
		async () => listed,
	);

	app.post(
		"/v1/chat/completions",
		{
			schema: {
				summary: "Run the agent for an OpenAI client. With `stream`, the answer comes as server-sent chunks",
				body: completionRequestSchema,
				response: { 200: completionSchema },
			},
		},
		async ({ user, body, log }, reply) => {
			refuseWhileDraining(context);
			const message = readMessages(body);
			const { signal, send } = streams.open(reply);
			const { run_id: runId } = await dispatcher.submit({ user, ...message });
			const heading = {
				id: `chatcmpl-${runId}`,
				created: nowInSeconds(),
				model,
				run_id: runId,
				simulated: agent.simulated,
			};
			const pages = feed.follow({ runId, after: 0 }, signal);
			try {
				const includeUsage = body.stream_options?.include_usage ?? false;
				if (body.stream) await send(completionChunks(heading, pages, { includeUsage }), EVENT_STREAM);
				else reply.send(await wholeCompletion(heading, pages));
			} catch (error) {
				if (!signal.aborted) throw error;
				reply.hijack().raw.destroy();
			} finally {
				// Hanging up is the only way that these clients have to stop a run, and none of them comes back for it.
				await dispatcher.cancel(runId).catch((err) => log.warn({ err, run_id: runId }, "cancel failed"));
			}
			return reply;
		},
	);
}

function readMessages({
	messages,
	max_completion_tokens,
	max_tokens,
}: CompletionRequest): Pick<Message, "text" | "preamble"> {
	const instructions: string[] = [];
	const history: ChatMessage[] = [];
	for (const { role, content } of messages) {
		const text = typeof content === "string" ? content : (content ?? []).map((part) => part.text).join("\n");
		if (role === "system" || role === "developer") instructions.push(text);
		else history.push({ role, text });
	}
	const last = history.pop();
	if (last?.role !== "user" || last.text.trim() === "") {
		throw new Refusal("invalid_request", "messages: The last must be the user's, with some text.", {
			param: "messages",
		});
	}
	// Providers refuse empty messages, which clients keep after a stopped reply.
	const said = history.filter(({ text }) => text.trim() !== "");
	const maxOutputTokens = max_completion_tokens ?? max_tokens ?? undefined;
	return { text: last.text, preamble: { instructions: instructions.join("\n\n"), history: said, maxOutputTokens } };
}
