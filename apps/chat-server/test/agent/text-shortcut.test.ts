import { createAnthropic } from "@ai-sdk/anthropic";
import { startSimulator } from "@fanmeter/simulator";
import { expect, onTestFinished, test } from "vitest";
import { withTextShortcut } from "../../src/agent/text-shortcut.js";

const TEXT = 'Ünïcödé 😀 with "quotes",\nlines and\r\ndata: more. '.repeat(20);
const prompt = [{ role: "user", content: [{ type: "text", text: "hi" }] }];

async function bothModels(reply, speed = 100) {
	const simulator = await startSimulator({ policy: () => reply, speed });
	onTestFinished(simulator.close);
	const modelUsing = (fetch) =>
		createAnthropic({ baseURL: `${simulator.url}/v1`, apiKey: "x", fetch })("claude-sonnet-4-5");
	return { simulator, plain: modelUsing(fetch), short: withTextShortcut(modelUsing) };
}

/** Every part in order, or the error, without the ids that differ from call to call. */
async function outcomeOf(model, options) {
	const parts = [];
	try {
		for await (const part of (await model.doStream({ prompt, ...options })).stream) parts.push(part);
	} catch ({ name, statusCode, isRetryable, responseHeaders }) {
		parts.push({ name, statusCode, isRetryable, retryAfter: responseHeaders?.["retry-after"] });
	}
	return JSON.parse(JSON.stringify(parts).replaceAll(/_sim_\w+/g, ""));
}

const whole = { thinking: TEXT, text: TEXT, toolCalls: [{ name: "look", input: { at: TEXT } }] };

test.each([
	{ what: "reasoning, text and a tool call", reply: whole },
	{ what: "a reply that arrives all at once", reply: whole, speed: Infinity },
	{ what: "a stream that is cut", reply: { text: TEXT, cut: true } },
	{ what: "a rate limit", reply: { error: { status: 429, retryAfterSeconds: 7 } } },
])("gives what the provider alone gives for $what", async ({ reply, speed }) => {
	const { plain, short } = await bothModels(reply, speed);
	expect(await outcomeOf(short)).toEqual(await outcomeOf(plain));
});

test("text does skip the provider", async () => {
	const { short } = await bothModels({ text: TEXT.repeat(3) }, 20);
	const parts = await outcomeOf(short, { includeRawChunks: true });
	const count = (wanted) => parts.filter(({ type }) => type === wanted).length;
	expect(count("raw")).toBeLessThan(count("text-delta"));
});

test("a server that has gone is an error that may be retried", async () => {
	const { simulator, short } = await bothModels({ text: TEXT });
	await simulator.close();
	expect(await outcomeOf(short)).toMatchObject([{ isRetryable: true }]);
});

test.each(["abort", "cancel"])("%s closes the connection mid-text", async (how) => {
	const { simulator, short } = await bothModels({ text: TEXT.repeat(20) }, 10);
	const controller = new AbortController();
	const reader = (await short.doStream({ prompt, abortSignal: controller.signal })).stream.getReader();
	for (let parts = 0; parts < 8; parts++) await reader.read();
	await (how === "abort" ? controller.abort() : reader.cancel());
	await simulator.idle();
	expect(simulator.ledger()).toMatchObject([{ status: "aborted" }]);
});
