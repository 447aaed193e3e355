import { AbstractChat, convertToModelMessages, createUIMessageStreamResponse, DefaultChatTransport } from "ai";
import { expect, test } from "vitest";
import { toUIMessageStream } from "../src/ui.js";
import { fanOut, httpError, never, rootThen, scriptedModel } from "./support/model.js";
import { memoryJournal, start, tool, until } from "./support/run.js";

/** The class behind `useChat`, with its state in a plain object. Its transport checks every chunk's schema. */
function chatWith(respond) {
	const state = {
		status: "ready",
		messages: [],
		pushMessage: (message) => state.messages.push(message),
		replaceMessage: (index, message) => state.messages.splice(index, 1, message),
		snapshot: structuredClone,
	};
	const fetch = async (_url, { signal }) => createUIMessageStreamResponse({ stream: respond(signal) });
	return new AbstractChat({ state, transport: new DefaultChatTransport({ fetch }) });
}

async function ask(run, options) {
	const chat = chatWith(() => toUIMessageStream(run, options));
	await chat.sendMessage({ text: "go" });
	return { chat, parts: (type) => chat.lastMessage.parts.filter((part) => part.type === type) };
}

test("a fan-out is one message: the root's text and call, a part for each child, and the bill", async () => {
	const run = start({ model: rootThen({ text: "Splitting.", ...fanOut(2) }) });
	const { chat, parts } = await ask(run);
	const { reply, costUsd } = await run.result;
	expect(chat.status).toBe("ready");
	expect(parts("text")).toMatchObject([{ text: "Splitting.", state: "done" }, { text: reply }]);
	expect(parts("tool-delegate_task")).toMatchObject([{ state: "output-available", output: { results: [{}, {}] } }]);
	expect(parts("data-agent").map(({ data }) => `${data.status}: ${data.summary}`)).toEqual([
		"completed: did task 0",
		"completed: did task 1",
	]);
	expect(chat.lastMessage.metadata).toMatchObject({ status: "completed", costUsd });
	const history = await convertToModelMessages(chat.messages);
	expect(history.map(({ role }) => role)).toEqual(["user", "assistant", "tool", "assistant"]);
});

test("a failed run is the chat's error, whose cause is told only on request", async () => {
	const failing = () => start({ model: scriptedModel(() => Promise.reject(httpError(400))) });
	expect((await ask(failing())).chat.error.message).toBe("The run failed.");
	expect((await ask(failing(), { onError: ({ error }) => error })).chat.error.message).toContain("refused");
});

test("the text of a cut call is marked, and its retry is a part of its own", async () => {
	const model = scriptedModel(() => (model.calls.length === 1 ? { text: "Hal", cut: true } : "Whole"));
	const { parts } = await ask(start({ model }));
	expect(parts("text").map(({ text, providerMetadata }) => [text, providerMetadata?.fanmeter.cut])).toEqual([
		["Hal", true],
		["Whole", undefined],
	]);
});

test("the chat's stop reaches the children through the request's signal", async () => {
	const model = rootThen(fanOut(2), never);
	const runs = [];
	const chat = chatWith((signal) => {
		runs.push(start({ model, signal }));
		return toUIMessageStream(runs[0]);
	});
	const sent = chat.sendMessage({ text: "go" });
	await until(() => model.calls.length === 3);
	await chat.stop();
	await sent;
	expect([chat.status, (await runs[0].result).status]).toEqual(["ready", "cancelled"]);
});

test("a resumed run sends its message whole", async () => {
	const journal = memoryJournal();
	const tools = { look: tool(() => "found") };
	const model = (last) => scriptedModel(({ turn }) => (turn === 1 ? { calls: [["look"]] } : last()));
	const first = model(never);
	const run = start({ model: first, tools, journal });
	await until(() => first.calls.length === 2);
	run.suspend();
	const resumeFrom = journal.events;
	const { parts } = await ask(start({ model: model(() => "Done"), tools, resumeFrom }), { resumeFrom });
	expect([...parts("tool-look"), ...parts("text")]).toMatchObject([{ output: "found" }, { text: "Done" }]);
});
