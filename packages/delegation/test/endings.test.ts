// What reaches a parent when a child's work is not whole.
import { expect, test } from "vitest";
import { delegating, ending, fanOut, rootThen, scriptedModel, streaming } from "./support/model.js";
import { finish, tool } from "./support/run.js";

const endsWith = (unified, raw) =>
	streaming({ type: "text-delta", id: "0", delta: "Hal" }, { ...ending(), finishReason: { unified, raw } });

test.each([
	{ end: "error", child: () => endsWith("error", "error"), want: { status: "failed", code: "provider_error" } },
	{ end: "abort", child: () => endsWith("other", "abort"), want: { status: "failed", code: "provider_error" } },
	{ end: "no reason", child: () => endsWith("other"), want: { status: "failed", code: "provider_error" } },
	{ end: "a blank answer", child: () => " \n", want: { status: "failed", code: "empty_answer" } },
	{ end: "an endpoint's own word", child: () => endsWith("other", "EOS"), want: { status: "completed" } },
])("a child that ends with $end is $want.status", async ({ child, want }) => {
	const { tasks } = await finish({ model: rootThen(fanOut(1), child), limits: { maxRetries: 1 } });
	expect(tasks()).toMatchObject([want]);
});

test("a child that was made to wrap up is limit, with its answer, and the note stays in its history", async () => {
	const model = rootThen(fanOut(2), ({ latest }) => (latest.includes("last turn") ? "Half" : { calls: [["look"]] }));
	const agentTypes = { general: { limits: { maxTurns: 2 } } };
	const { tasks } = await finish({ model, agentTypes, pack: 2, tools: { look: tool(() => "seen") } });
	expect(tasks()).toMatchObject(Array(2).fill({ status: "limit", code: "maxTurns", summary: "Half" }));
	const [told, next] = [2, 3].map((at) => model.calls[at].options.prompt.map(({ content }) => content));
	expect(next.slice(0, told.length)).toEqual(told);
});

test.each([{ tasks: '[{"goal":"task 0"}]' }, { goal: "task {item}", items: '["0"]', direct: "false" }])(
	"a list that comes as a string of JSON is read: %j",
	async (input) => {
		expect((await finish({ model: rootThen(delegating(input)) })).tasks()).toMatchObject([{ summary: "did task 0" }]);
	},
);

test.each([
	{ maxAgents: 50, counted: { limit: 1451 }, codes: ["agents-reached"] },
	{ maxAgents: 1501, counted: { completed: expect.any(Number) }, codes: ["results-omitted"] },
])("1,500 results fit maxResultChars with $maxAgents agents, and the rest are counted", async (given) => {
	const model = scriptedModel(({ goal, turn }) => (goal === "go" && turn === 1 ? fanOut(1500) : "word ".repeat(20)));
	const { tree, codes } = await finish({ model, limits: { maxAgents: given.maxAgents, maxUsd: 100 } });
	const { output } = tree.tool_calls[0];
	const { results, omitted_for_size, omitted_statuses } = JSON.parse(output);
	expect(output.length).toBeLessThanOrEqual(100_000);
	expect([results.length + omitted_for_size, omitted_statuses, codes]).toEqual([1500, given.counted, given.codes]);
});

test.each([
	{ after: "a tool's work", first: { calls: [["save"]] }, want: { status: "completed", reply: "" } },
	{ after: "a call that failed", first: { calls: [["lost"]] }, want: { status: "failed", code: "empty_answer" } },
	{ after: "nothing", first: "", want: { status: "failed", code: "empty_answer" } },
])("a root that is silent after $after is $want.status", async ({ first, want }) => {
	const model = scriptedModel(({ turn }) => (turn === 1 ? first : ""));
	expect(await finish({ model, tools: { save: tool(() => "saved") } })).toMatchObject(want);
});

test.each([50, 300, 600])("a maxResultChars of %i cuts the results, and drops none", async (maxResultChars) => {
	const model = rootThen(fanOut(3), () => "word ".repeat(200));
	const { tasks, codes } = await finish({ model, limits: { maxResultChars } });
	expect([tasks(), codes]).toMatchObject([
		Array(3).fill({ summary: expect.stringMatching(/^word /), truncated: true }),
		[],
	]);
	expect(tasks()[0].summary.length).toBeLessThan(maxResultChars / 3 + 50);
});
