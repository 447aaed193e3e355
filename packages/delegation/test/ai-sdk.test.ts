// What an application brings along from the AI SDK.
import { jsonSchema, modelMessageSchema, Output, tool } from "ai";
import { expect, test, vi } from "vitest";
import * as z from "zod";
import { rootThen, scriptedModel, userText } from "./support/model.js";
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

test("a call that a history leaves open gets a result", async () => {
	const model = scriptedModel(() => "ok");
	const content = [{ type: "tool-call", toolCallId: "c", toolName: "look", input: {} }];
	await finish({ model, messages: [{ role: "assistant", content }] });
	expect(model.calls[0].results).toEqual([expect.stringContaining("no result")]);
});

test("a tool reads its own entry of toolsContext, in its description, its rule and its call", async () => {
	const seen = [];
	const greet = {
		description: ({ context }) => `Greets ${context.name}`,
		inputSchema: z.object({}),
		contextSchema: z.object({ name: z.string().toUpperCase() }),
		execute: (_, { context }) => `Hello ${context.name}`,
	};
	const toolApproval = { greet: (_, { toolContext, runtimeContext }) => void seen.push(toolContext, runtimeContext) };
	const model = rootThen({ calls: [["greet"]] });
	const options = { model, tools: { greet }, toolApproval, runtimeContext: 7 };
	expect((await finish({ ...options, toolsContext: { greet: { name: "ann" } } })).reply).toBe("Hello ANN");
	expect([model.calls[0].options.tools[0].description, seen]).toEqual(["Greets ann", [{ name: "ANN" }, 7]]);
	expect((await finish({ ...options, toolsContext: { greet: {} } })).reply).toContain("toolsContext is not valid");
});

test.each([
	{ toolApproval: { pay: "approved" }, asked: 0, reply: "paid" },
	{ toolApproval: { pay: () => undefined }, asked: 0, reply: "paid" },
	{ toolApproval: { pay: { type: "denied", reason: "Too much." } }, asked: 0, reply: "not approved. Too much." },
	{ toolApproval: ({ toolCall }) => (toolCall.input.usd > 5 ? "user-approval" : "denied"), asked: 1, reply: "paid" },
	{ toolApproval: { pay: () => true }, asked: 0, reply: "is no status" },
	{ toolApproval: {}, asked: 1, reply: "paid" },
])("toolApproval overrules needsApproval: $reply, after $asked questions", async ({ toolApproval, asked, reply }) => {
	const pay = tool({ inputSchema: z.object({ usd: z.number() }), needsApproval: true, execute: () => "paid" });
	const approve = vi.fn(() => true);
	const run = await finish({
		model: rootThen({ calls: [["pay", { usd: 9 }]] }),
		tools: { pay },
		toolApproval,
		approve,
	});
	expect([run.reply, approve.mock.calls.length]).toEqual([expect.stringContaining(reply), asked]);
});

test.each([
	{ output: Output.object({ schema: output }), answers: ['{"day":1}', GOOD], want: { day: new Date("2026-01-02") } },
	{ output: Output.array({ element: z.number() }), answers: ['{"elements":[1]}'], want: [1] },
	{ output: Output.choice({ options: ["yes", "no"] }), answers: ['{"result":"hm"}', '{"result":"no"}'], want: "no" },
])("the SDK's Output gives $want", async ({ output, answers, want }) => {
	const model = scriptedModel(({ turn }) => answers[turn - 1]);
	expect((await finish({ model, output })).output).toEqual(want);
	expect(userText(model.calls[0])).toContain('"properties"');
});

test("reasoning reaches a version 4 model with its thinking budget reserved, and version 3 says that it cannot", async () => {
	const older = scriptedModel(() => "ok", "claude-haiku-4-5");
	const newer = { ...older, specificationVersion: "v4" };
	const [plain, thinking] = [await finish({ model: newer }), await finish({ model: newer, reasoning: "low" })];
	const reserved = ({ of }) => of("request.started")[0].reserved_tokens;
	expect([older.calls[1].options.reasoning, reserved(thinking) - reserved(plain)]).toEqual(["low", 6400]);
	expect((await finish({ model: older, settings: { reasoning: "low" } })).codes).toEqual(["unsupported"]);
});
