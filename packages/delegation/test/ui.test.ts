import { anthropic } from "@ai-sdk/anthropic";
import {
	AbstractChat,
	convertToModelMessages,
	createUIMessageStreamResponse,
	DefaultChatTransport,
	lastAssistantMessageIsCompleteWithApprovalResponses,
} from "ai";
import { expect, test, vi } from "vitest";
import { toUIMessageStream } from "../src/ui.js";
import { fanOut, httpError, never, rootThen, scriptedModel } from "./support/model.js";
import { calling } from "./support/providers.js";
import { memoryJournal, start, tool, until } from "./support/run.js";
import { withSimulator } from "./support/simulator.js";

/** The class behind `useChat`, with its state in a plain object. Its transport checks every chunk's schema. */
function chatWith(respond) {
	const state = {
		status: "ready",
		messages: [],
		pushMessage: (message) => state.messages.push(message),
		replaceMessage: (index, message) => state.messages.splice(index, 1, message),
		snapshot: structuredClone,
	};
	const fetch = async (_url, { signal, body }) =>
		createUIMessageStreamResponse({ stream: await respond(signal, JSON.parse(body).messages) });
	const sendAutomaticallyWhen = lastAssistantMessageIsCompleteWithApprovalResponses;
	return new AbstractChat({ state, transport: new DefaultChatTransport({ fetch }), sendAutomaticallyWhen });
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

/** A route that gets all that it knows from the page, and with `journals` from those too. */
function pageFor(options, journals) {
	const chat = chatWith(async (_, sent) => {
		const runId = sent.at(-1).role === "assistant" ? sent.at(-1).id : crypto.randomUUID();
		const journal = journals && (journals.get(runId) ?? journals.set(runId, memoryJournal()).get(runId));
		const resumeFrom = journal && [...journal.events];
		const messages = await convertToModelMessages(sent);
		return toUIMessageStream(start({ ...options, prompt: undefined, messages, runId, journal, resumeFrom }), {
			resumeFrom,
		});
	});
	const parts = (type) => chat.lastMessage.parts.filter((part) => part.type === type);
	const answer = async (...answers) => {
		const asked = chat.lastMessage.parts.filter(({ state }) => state === "approval-requested");
		expect(asked).toHaveLength(answers.length);
		for (const { approval } of asked)
			await chat.addToolApprovalResponse({ id: approval.id, approved: answers.shift() });
		await until(() => chat.error || (chat.status === "ready" && chat.lastMessage.metadata.status === "completed"));
		expect([chat.error, chat.messages.length]).toEqual([undefined, 2]);
	};
	return { chat, parts, answer };
}

test.each([{ journals: undefined }, { journals: new Map() }])(
	"the root's approvals go to the page and back as its own parts, with the journals $journals",
	async ({ journals }) => {
		const execute = vi.fn(({ to }) => `paid ${to}`);
		const tools = { pay: tool(execute, { needsApproval: true, parallel: true }) };
		const model = rootThen({ text: "Paying.", calls: ["ann", "bo"].map((to) => ["pay", { to }]) });
		const { chat, parts, answer } = pageFor({ model, tools }, journals);
		await chat.sendMessage({ text: "go" });
		await answer(true, false);
		expect(parts("tool-pay")).toMatchObject([{ output: "paid ann" }, { state: "output-denied" }]);
		expect(parts("text").map(({ text }) => text)).toEqual(["Paying.", "paid ann\nNot run: the call was not approved."]);
		// The next turn's call has the same id, and the old answer is not taken for it.
		await chat.sendMessage({ text: "Thanks" });
		expect([execute.mock.calls.length, model.calls.length, chat.error]).toEqual([1, 3, undefined]);
	},
);

test("with a journal, a child's approval resumes that child, and its call stays out of the root's history", async () => {
	const tools = { pay: tool(() => "paid", { needsApproval: true }) };
	const model = rootThen(fanOut(1), ({ results }) => results[0] ?? { calls: [["pay"]] });
	const { chat, parts, answer } = pageFor({ model, tools }, new Map());
	await chat.sendMessage({ text: "go" });
	await answer(true);
	expect([...parts("tool-delegate_task"), ...parts("tool-pay")]).toMatchObject([
		{ output: { results: [{ summary: "paid" }] } },
		{ output: "paid" },
	]);
	await chat.sendMessage({ text: "Thanks" });
	expect([model.calls.length, model.calls.at(-1).results.length]).toEqual([5, 1]);
});

test("without one, the child's call is still made once, and the root hears that its delegation has no result", async () => {
	const tools = { pay: tool(() => "paid", { needsApproval: true }) };
	const { chat, parts, answer } = pageFor({ model: rootThen(fanOut(1), () => ({ calls: [["pay"]] })), tools });
	await chat.sendMessage({ text: "go" });
	await answer(true);
	expect(parts("text")[0].text).toMatch(/no result.*\npaid$/);
});

test("a page cannot have a tool run by writing an approval for it", async () => {
	const execute = vi.fn();
	const call = { type: "tool-call", toolCallId: "c", toolName: "wipe", input: {} };
	const messages = [
		{ role: "user", content: "go" },
		{ role: "assistant", content: [call, { type: "tool-approval-request", approvalId: "a", toolCallId: "c" }] },
		{ role: "tool", content: [{ type: "tool-approval-response", approvalId: "a", approved: true }] },
	];
	for (const toolApproval of [undefined, { wipe: "denied" }]) {
		const options = { model: rootThen(), prompt: undefined, messages, tools: { wipe: tool(execute) }, toolApproval };
		expect((await start(options).result).reply).toContain("Not run");
	}
	expect(execute).not.toHaveBeenCalled();
});

test("reasoning, searches and sources reach the page, and go back to the provider whole", async () => {
	const sent = [];
	const searches = [{ query: "tax", url: "https://example.com/tax", text: "It is a fifth." }];
	const policy = ({ body }) =>
		sent.push(body.messages) === 1
			? { thinking: "Let me look this up first.", searches, ...calling("note", {}) }
			: { text: "A fifth" };
	await withSimulator({ policy }, async (model) => {
		const tools = { web_search: anthropic.tools.webSearch_20250305({}), note: tool(() => "noted") };
		const { chat, parts } = pageFor({ model, tools });
		await chat.sendMessage({ text: "go" });
		expect(parts("reasoning")).toMatchObject([{ text: "Let me look this up first.", state: "done" }]);
		expect([...parts("tool-web_search"), ...parts("source-url")]).toMatchObject([
			{ state: "output-available" },
			{ url: searches[0].url },
		]);
		await chat.sendMessage({ text: "Thanks" });
		const types = (messages) => messages[1].content.map(({ type }) => type).sort();
		expect([chat.error, types(sent[2])]).toEqual([undefined, types(sent[1])]);
	});
});

test("a page that resends its history pays for each summary once", async () => {
	const isSummary = ({ latest }) => latest.includes("Write that summary");
	const script = (call) => ({
		text: isSummary(call) ? "In short." : "Ok",
		input: JSON.stringify(call.options.prompt).length / 3,
	});
	const model = scriptedModel(script);
	const { chat } = pageFor({ model, limits: { maxContextTokens: 8000, maxOutputTokens: 500 } });
	for (let turn = 0; turn < 16; turn++) await chat.sendMessage({ text: `${turn} ${"word ".repeat(600)}` });
	const [summaries, last] = [model.calls.filter(isSummary), model.calls.at(-1)];
	expect([chat.error, summaries.length]).toEqual([undefined, 2]);
	expect([last.goal, last.latest.slice(0, 2)]).toEqual([expect.stringContaining("In short."), "15"]);
});
