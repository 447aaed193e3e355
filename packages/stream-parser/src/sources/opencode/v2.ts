import { asDollars, asRow, asRows, asText, isRow, type Row } from "../json.js";
import type { Message } from "./parts.js";

/** Its messages name no version. */
const V2 = "2.0.0";

/** Puts a message of OpenCode 2 in the terms of OpenCode 1. Those that are neither a prompt nor a request have no role. */
export function convertMessage({ info, parts }: Message): Message {
	const { id, type, time, model, tokens, cost, finish } = info;
	if (type === "user") return { info: { id, time, role: "user" }, parts: [{ type: "text", text: info.text }] };
	const summary = type === "compaction";
	if (type !== "assistant" && !summary) return { info: {}, parts: [] };
	const content = [...parts, ...asRows(info.content)].map(convertPart);
	const { id: modelID, providerID } = asRow(model);
	const error = convertError(info.error);
	return {
		info: { id, time, role: "assistant", modelID, providerID, tokens, cost, finish, summary, error, version: V2 },
		// A request that was refused has no content, and was not billed.
		parts: content.length > 0 || summary ? [{ type: "step-start" }, ...content] : [],
	};
}

function convertPart(part: Row): Row {
	if (part.type !== "tool") return part;
	const state = asRow(part.state);
	const { created, ran, completed } = asRow(part.time);
	const texts = asRows(state.content).flatMap(({ text }) => asText(text) ?? []);
	const result = { output: texts.join("\n"), error: asRow(state.error).message };
	const time = { start: ran ?? created, end: completed };
	return { type: "tool", tool: part.name, callID: part.id, state: { ...state, ...result, time } };
}

function convertError(error: unknown): Row | null {
	if (!error) return null;
	const { type, message } = asRow(error);
	return { name: type === "aborted" ? "MessageAbortedError" : type, data: { message } };
}

/**
 * OpenCode 2 adds the requests for a title and for compactions to its session's totals alone. This gives what those
 * hold beyond the messages, in a message's terms, or null where they hold nothing more or do not describe the messages.
 */
export function findUnlisted(session: Row, messages: Message[]): Row | null {
	const replies = messages.map(({ info }) => info).filter(({ role }) => role === "assistant");
	if (!isRow(session.tokens) || replies.length === 0 || replies.some(({ version }) => version !== V2)) return null;
	const createdAt = Number(asRow(session.time).created);
	const own = replies.filter(({ time }) => !(Number(asRow(time).created) < createdAt));
	// A fork's totals may or may not include the messages that it copied.
	const rests = [replies, own].map((listed) => listed.map(listAmounts).reduce(subtract, listAmounts(session)));
	const rest = rests.find((amounts) => amounts.slice(1).every((count) => count >= 0));
	if (!rest?.slice(1).some((count) => count > 0)) return null;
	const [cost = 0, input, output, reasoning, read, write] = rest;
	return { cost: Math.max(0, cost), tokens: { input, output, reasoning, cache: { read, write } } };
}

/** The dollars, and then the counts. */
function listAmounts({ cost, tokens }: Row): number[] {
	const { input, output, reasoning, cache } = asRow(tokens);
	const { read, write } = asRow(cache);
	return [asDollars(cost), input, output, reasoning, read, write].map((amount) => Number(amount) || 0);
}

function subtract(from: number[], amounts: number[]): number[] {
	return from.map((amount, index) => amount - (amounts[index] ?? 0));
}
