// What an application brings along from the AI SDK.
import { jsonSchema, modelMessageSchema, tool } from "ai";
import { expect, test, vi } from "vitest";
import * as z from "zod";
import { rootThen, scriptedModel } from "./support/model.js";
import { finish, listCrashes } from "./support/run.js";

const output = z.object({ day: z.iso.date().transform((text) => new Date(text)) });
const GOOD = '{"day":"2026-01-02"}';

test.each([
	{ answers: [GOOD] },
	{ answers: [`Here it is:\n\`\`\`json\n${GOOD}\n\`\`\``] },
	{ answers: [`\`\`\`json\n${GOOD}\n\`\`\`\nSay if you need more.`] },
	{ answers: ['{"day":"soon"}', GOOD] },
])("the root's output is parsed from $answers, with no forced tool", async ({ answers }) => {
	const model = scriptedModel(({ turn }) => answers[turn - 1]);
	const run = await finish({ model, output });
	expect([run.output, model.calls.length]).toEqual([{ day: new Date("2026-01-02") }, answers.length]);
	expect(model.calls[0].options.toolChoice).toBeUndefined();
	for (const resumeFrom of listCrashes(run))
		expect((await finish({ model, output, resumeFrom })).output).toEqual(run.output);
});

test("an answer that is wrong twice fails the run, and gives no output", async () => {
	const run = await finish({ model: scriptedModel(() => "Tomorrow"), output });
	expect([run.status, run.code, run.reply, run.output]).toEqual(["failed", "invalid_output", "Tomorrow", undefined]);
});

test("a tool from tool() runs as it is: its schema, context, progress and toModelOutput", async () => {
	const seen = vi.fn();
	const count = tool({
		inputSchema: jsonSchema({ type: "object", properties: { to: { type: "number" } } }),
		async *execute({ to }, { messages, experimental_context, abortSignal }) {
			seen(messages.length, experimental_context, abortSignal.aborted);
			yield* [1, to];
		},
		toModelOutput: ({ output }) => ({ type: "text", value: `Counted to ${output}` }),
	});
	const model = rootThen({ calls: [["count", { to: 3 }]] });
	const { reply } = await finish({ model, tools: { count }, toolContext: { user: 7 } });
	expect([reply, seen.mock.calls]).toEqual(["Counted to 3", [[1, { user: 7 }, false]]]);
});

test("a union at the top of a schema is shown as one object, and still checked", async () => {
	const inputSchema = z.union([z.object({ id: z.number() }), z.object({ name: z.string() })]);
	const model = rootThen({ calls: [["find", { id: 1 }], ["find"]] });
	const { reply } = await finish({ model, tools: { find: tool({ inputSchema, execute: () => "found" }) } });
	const shown = model.calls[0].options.tools[0].inputSchema;
	expect([shown.type, shown.anyOf, Object.keys(shown.properties)]).toEqual(["object", undefined, ["id", "name"]]);
	expect(reply).toMatch(/^found\nInvalid arguments/);
});

test("a run's messages are ModelMessages, and the next run is sent them unchanged", async () => {
	const tools = { look: tool({ inputSchema: z.object({}), execute: () => "seen" }) };
	const { messages } = await finish({ model: rootThen({ calls: [["look"]] }), tools });
	expect(z.array(modelMessageSchema).parse(messages)).toEqual(messages);
	const model = scriptedModel(() => "Again");
	const next = await finish({
		model,
		tools,
		prompt: undefined,
		messages: [...messages, { role: "user", content: "More" }],
	});
	expect(model.calls[0].options.prompt.slice(0, 4)).toEqual(messages);
	expect([next.messages.length, model.calls[0].latest]).toEqual([6, "More"]);
});

test("a call that a history leaves open gets a result, and an image is refused", async () => {
	const model = scriptedModel(() => "ok");
	const content = [{ type: "tool-call", toolCallId: "c", toolName: "look", input: {} }];
	await finish({ model, messages: [{ role: "assistant", content }] });
	expect(model.calls[0].results).toEqual([expect.stringContaining("no result")]);
	const messages = [{ role: "user", content: [{ type: "image", image: "AA==" }] }];
	await expect(finish({ model, messages })).rejects.toThrow("image");
});
