import { expect, test } from "vitest";
import * as z from "zod";
import { fanOut } from "../src/index.js";
import { billedUsd, httpError, PRICES, scriptedModel, userText } from "./support/model.js";
import { finish, listCrashes, memoryJournal, tool } from "./support/run.js";

const begin = (options) => fanOut({ prices: PRICES, goal: "Size {item}", items: ["a", "bb"], ...options });
const sizing = () => scriptedModel(({ latest }) => JSON.stringify({ size: latest.length - 5 }));
const output = z.object({ size: z.number().transform((size) => size * 10) });
const preload = [{ tool: "read", input: { path: "{item}" } }];
const tools = { read: tool(({ path }) => `text of ${path}`, { repeatable: true }) };

test("each task gets a child and a typed result, and no parent is called", async () => {
	const model = sizing();
	const run = await finish({ model, output, tools, preload, context: "Rules", instructions: "Measure." }, begin);
	expect(run.results).toMatchObject([
		{ taskIndex: 0, status: "completed", output: { size: 10 } },
		{ taskIndex: 1, status: "completed", output: { size: 20 } },
	]);
	expect([model.calls.length, model.calls[0].options.prompt[0].content]).toEqual([2, "Measure."]);
	expect(userText(model.calls[1])).toMatch(/^Rules.*text of bb.*JSON Schema.*Size bb$/s);
	expect(run.results[0].costUsd + run.results[1].costUsd).toBeCloseTo(billedUsd(model), 9);
});

test.each([
	{ options: { limits: { maxAgents: 2 } }, want: { status: "limit", code: "maxAgents" }, second: "limit" },
	{
		options: { items: ["a", "bad"] },
		want: { status: "failed", error: "1 of 2 tasks did not complete." },
		second: "failed",
	},
])("a task that is $second leaves the others' results", async ({ options, want, second }) => {
	const model = scriptedModel(({ goal }) => (goal === "Size bad" ? Promise.reject(httpError(400)) : "ok"));
	const run = await finish({ model, ...options }, begin);
	expect(run).toMatchObject({ ...want, results: [{ status: "completed", summary: "ok" }, { status: second }] });
});

test("the budget holds, and all of it is the children's", async () => {
	const model = scriptedModel(() => ({ text: "ok", output: 1000 }));
	const limits = { maxUsd: 0.2, maxOutputTokens: 1000 };
	const { code } = await finish({ model, items: [..."abcdefghijklmnop"], limits }, begin);
	expect([code, billedUsd(model) <= 0.2, billedUsd(model) > 0.17]).toEqual(["maxUsd", true, true]);
});

test("an empty list is a run that costs nothing", async () => {
	expect(await finish({ model: sizing(), items: [] }, begin)).toMatchObject({ status: "completed", results: [] });
});

test.each([1, 2])("with pack %i, after any crash, the results are whole and nothing is paid twice", async (pack) => {
	const options = { output, tools, preload, pack };
	for (const resumeFrom of listCrashes(await finish({ ...options, model: sizing() }, begin))) {
		const model = sizing();
		const { results } = await finish({ ...options, model, resumeFrom }, begin);
		expect(results.map((result) => result.output)).toEqual([{ size: 10 }, { size: 20 }]);
		expect(model.calls.length + resumeFrom.filter(({ type }) => type === "request.finished").length).toBe(2);
	}
});

test("a preload that awaits approval suspends the fan-out", async () => {
	const options = { model: sizing(), preload, tools: { read: { ...tools.read, needsApproval: true } } };
	const journal = memoryJournal();
	expect((await begin({ ...options, journal, approve: () => "later" }).result).pendingApprovals).toHaveLength(2);
	const resumed = await finish({ ...options, resumeFrom: journal.events, approve: () => true }, begin);
	expect([resumed.status, userText(options.model.calls[0])]).toEqual([
		"completed",
		expect.stringContaining("text of a"),
	]);
});

test.each([
	{ options: { goal: "Size" }, want: "{item}" },
	{ options: { items: undefined }, want: "items: expected a list" },
	{ options: { prompt: "go" }, want: "no parent" },
	{ options: { agentType: "nobody" }, want: 'Unknown agentType "nobody"' },
	{ options: { preload }, want: 'no tool "read"' },
])("a list that cannot work throws at the call: $want", ({ options, want }) => {
	expect(() => begin({ model: sizing(), ...options })).toThrow(want);
});

test("a journal is resumed only by the function that wrote it", async () => {
	const [ours, theirs] = [await finish({ model: sizing() }, begin), await finish({ model: sizing() })];
	expect(() => begin({ model: sizing(), resumeFrom: theirs.events })).toThrow("runAgent wrote this journal");
	await expect(finish({ model: sizing(), resumeFrom: ours.events.slice(0, 5) })).rejects.toThrow("fanOut wrote");
});
