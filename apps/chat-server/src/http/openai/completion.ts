import { promptTokens, type RunEvent, type RunTree, TreeFold } from "@fanmeter/events";
import { priceRun, STATED_COSTS_ONLY } from "@fanmeter/metering";
import { Refusal } from "../../errors.js";
import type { StoredEvent } from "../../store/tables.js";
import { errorBody } from "../refusals.js";
import type { Completion } from "./schemas.js";

/** The fields that a completion and its chunks share. */
export type Heading = Pick<Completion, "id" | "created" | "model" | "run_id" | "simulated">;

export async function wholeCompletion(heading: Heading, pages: AsyncIterable<StoredEvent[]>): Promise<Completion> {
	const fold = new TreeFold();
	for await (const page of pages)
		for (const { type, data } of page) if (type !== "text.delta") fold.add(JSON.parse(data));
	const tree = fold.tree();
	const message = { role: "assistant", content: tree.reply ?? "", refusal: null } as const;
	const choice = { index: 0, message, logprobs: null, finish_reason: finishReason(tree) };
	return { ...heading, object: "chat.completion", choices: [choice], usage: sumUsage(tree) };
}

/** Streams what the root agent writes. A failure comes as an `error` chunk, which OpenAI's clients throw. */
export async function* completionChunks(
	heading: Heading,
	pages: AsyncIterable<StoredEvent[]>,
	{ includeUsage }: { includeUsage: boolean },
): AsyncGenerator<string> {
	const frame = (body: object): string => `data: ${JSON.stringify(body)}\n\n`;
	const chunk = (fields: object): string => frame({ ...heading, object: "chat.completion.chunk", ...fields });
	const choice = (delta: object, finish_reason: string | null = null): string =>
		chunk({ choices: [{ index: 0, delta, logprobs: null, finish_reason }], usage: includeUsage ? null : undefined });
	const fold = new TreeFold();
	const root = new RootText();
	yield choice({ role: "assistant", content: "" });
	try {
		for await (const page of pages) {
			let content = "";
			for (const { data } of page) {
				const event: RunEvent = JSON.parse(data);
				if (event.type !== "text.delta") fold.add(event);
				content += root.next(event);
			}
			if (content) yield choice({ content });
		}
		const tree = fold.tree();
		yield choice({}, finishReason(tree));
		if (includeUsage) yield chunk({ choices: [], usage: sumUsage(tree) });
	} catch (error) {
		if (!(error instanceof Refusal)) throw error;
		yield frame(errorBody(error));
	}
	yield "data: [DONE]\n\n";
}

/** Picks out the root's text, with a blank line between what it says before delegating and after. */
class RootText {
	#rootId: string | undefined;
	#speakingRequest: string | undefined;
	#retracted = false;

	next(event: RunEvent): string {
		this.#rootId ??= event.agent_id;
		if (event.agent_id !== this.#rootId) return "";
		if (event.type === "request.aborted" && event.request_id === this.#speakingRequest) this.#retracted = true;
		if (event.type === "request.started" && this.#retracted) {
			// This protocol cannot take text back, and the retry would say it all again.
			throw new Refusal("run_failed", "The model's reply broke off part way. Send the request again.");
		}
		// A direct delegation's answer is the reply, though the root never wrote it.
		if (event.type === "tool.finished" && event.answer) return this.#paragraph(event.tool_call_id, event.answer);
		return event.type === "text.delta" ? this.#paragraph(event.request_id, event.text) : "";
	}

	#paragraph(id: string, text: string): string {
		const gap = this.#speakingRequest !== undefined && this.#speakingRequest !== id ? "\n\n" : "";
		this.#speakingRequest = id;
		return gap + text;
	}
}

function finishReason({ status, reply, error, code }: RunTree): "stop" | "length" {
	if (status === "completed") return "stop";
	if (status === "limit" && (reply || code === "maxOutputTokens")) return "length";
	throw new Refusal("run_failed", `The run ended as "${status}"${error ? `: ${error}` : "."}`);
}

function sumUsage(tree: RunTree): Completion["usage"] {
	const { total } = priceRun(tree, STATED_COSTS_ONLY);
	const prompt = promptTokens(total.usage);
	return {
		prompt_tokens: prompt,
		completion_tokens: total.usage.output_tokens,
		total_tokens: prompt + total.usage.output_tokens,
		prompt_tokens_details: { cached_tokens: total.usage.cache_read_tokens },
		cost_usd: total.unpriced_requests > 0 ? null : total.cost_usd,
		exact: total.exact,
	};
}
