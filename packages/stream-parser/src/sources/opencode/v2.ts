import { asRow, asRows, asText, type Row } from "../json.js";
import type { Message } from "./session.js";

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
		info: { id, time, role: "assistant", modelID, providerID, tokens, cost, finish, summary, error, version: "2.0.0" },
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
