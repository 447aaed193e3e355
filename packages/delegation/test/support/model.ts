import { APICallError } from "@ai-sdk/provider";

export const PRICES = { scripted: { input: 4, cache_write_5m: 5, cache_read: 0.4, output: 20 } };

const listTexts = ({ content }) => content.filter(({ type }) => type === "text").map(({ text }) => text);

/** What a script needs to know of a call. */
function view(options) {
	const users = options.prompt.filter(({ role }) => role === "user");
	const results = options.prompt.filter(({ role }) => role === "tool").flatMap(({ content }) => content);
	return {
		options,
		goal: listTexts(users[0]).at(-1),
		latest: listTexts(users.at(-1)).at(-1),
		turn: options.prompt.filter(({ role }) => role === "assistant").length + 1,
		tools: (options.tools ?? []).map(({ name }) => name),
		results: results.map(({ output }) => output.value),
		signal: options.abortSignal,
	};
}

/** A token for every byte that a provider would count, which is the most that any tokenizer gives. */
function promptBytes({ prompt, tools = [] }) {
	const parts = prompt.flatMap(({ content }) => content);
	const texts = parts.map((part) => part.text ?? part.output?.value ?? JSON.stringify(part.input) ?? part);
	return Buffer.byteLength(texts.join("") + JSON.stringify(tools));
}

/** The engine distrusts a count that is far below what was streamed. */
const plausible = (text, calls) => Math.max(10, Math.ceil(Buffer.byteLength(JSON.stringify([text, calls])) / 24));

/**
 * An in-process model. Its script gives a string or `{text, calls: [[name, input]], output, finish, cut}`, or throws.
 * It bills the worst case for the prompt, and numbers its tool calls from 0 in every reply, as some providers do.
 */
export function scriptedModel(script, modelId = "scripted") {
	const model = {
		specificationVersion: "v3",
		provider: "test",
		modelId,
		calls: [],
		bills: [],
		running: 0,
		peak: 0,
		async doStream(options) {
			const call = view(options);
			model.calls.push(call);
			model.peak = Math.max(model.peak, ++model.running);
			try {
				const answer = await script(call);
				const parts = respond(typeof answer === "string" ? { text: answer } : answer, options);
				return { stream: answer.stream ?? ReadableStream.from(parts) };
			} finally {
				model.running--;
			}
		},
	};

	function respond({ text, calls = [], output = plausible(text, calls), finish, cut, input }, options) {
		const bill = { input: input ?? promptBytes(options), output: Math.min(output, options.maxOutputTokens) };
		model.bills.push(bill);
		const parts = [
			...(text ? [{ type: "text-delta", id: "0", delta: text }] : []),
			...calls.map(([toolName, given], index) => ({
				type: "tool-call",
				toolCallId: `call_${index}`,
				toolName,
				input: typeof given === "string" ? given : JSON.stringify(given ?? {}),
			})),
		];
		const usage = {
			inputTokens: { total: bill.input, noCache: 0, cacheRead: 0, cacheWrite: bill.input },
			outputTokens: { total: bill.output },
		};
		return cut ? parts : [...parts, { type: "finish", usage, finishReason: { unified: finish ?? "stop" } }];
	}
	return model;
}

/** What the model itself billed, whatever the engine heard of it. */
export const billedUsd = ({ bills }) =>
	bills.reduce((sum, { input, output }) => sum + (input * 5 + output * 20) / 1e6, 0);

export const delegating = (input) => ({ calls: [["delegate_task", input]] });
export const fanOut = (count, more = {}) =>
	delegating({ goal: "task {item}", items: Array.from({ length: count }, (_, index) => `${index}`), ...more });

/** A root, prompted with "go", that makes one reply and then answers with the results that it got. */
export const rootThen = (first, child = ({ goal }) => `did ${goal}`) =>
	scriptedModel((call) => (call.goal !== "go" ? child(call) : call.turn === 1 ? first : call.results.join("\n")));

export const ending = (unified = "stop", { input = 100, output = 100 } = {}) => ({
	type: "finish",
	finishReason: { unified },
	usage: { inputTokens: { total: input }, outputTokens: { total: output } },
});

export const streaming = (...parts) => ({ stream: ReadableStream.from(parts) });

/** A reply that stays open after these parts. The test may go on with it through `send` and `end`. */
export function openReply(...parts) {
	let sink = null;
	const stream = new ReadableStream({ start: (given) => (sink = given) });
	const send = (...more) => more.map((part) => sink.enqueue(part));
	send(...parts);
	return { stream, send, end: (...last) => [send(...last), sink.close()] };
}

/** All the text that a call's user messages hold. */
export const userText = ({ options }) =>
	options.prompt
		.filter(({ role }) => role === "user")
		.flatMap(listTexts)
		.join("\n");

export const httpError = (statusCode, responseHeaders) =>
	new APICallError({ message: "refused", url: "", requestBodyValues: {}, statusCode, responseHeaders });

export const never = () => new Promise(() => {});
export const tick = () => new Promise((resolve) => setImmediate(resolve));
