import { expect, test } from "vitest";
import { delegating, fanOut, httpError, rootThen, scriptedModel, tick } from "./support/model.js";
import { finish, start, tool, until } from "./support/run.js";

const userTexts = ({ options }) =>
	options.prompt.filter(({ role }) => role === "user").map(({ content }) => content.map(({ text }) => text));

test.each([
	{ form: "tasks", input: { tasks: [{ goal: "a" }, { goal: "b", context: null }] }, want: ["did a", "did b"] },
	{ form: "one goal", input: { goal: "a" }, want: ["did a"] },
	{ form: "items", input: { goal: "{item}+{item}", items: ["$&", 2] }, want: ["did $&+$&", "did 2+2"] },
])("delegate_task takes $form", async ({ input, want }) => {
	const { status, tasks, tree, bill } = await finish({ model: rootThen(delegating(input)) });
	expect(status).toBe("completed");
	expect(tasks()).toEqual(
		want.map((summary, task_index) => ({
			task_index,
			status: "completed",
			summary,
			truncated: false,
			cost_usd: expect.closeTo(bill(tree.agents[task_index + 1]).own.cost_usd, 9),
		})),
	);
});

test.each([
	{ input: { tasks: [] }, want: "task list is empty" },
	{ input: {}, want: "task list is empty" },
	{ input: { goal: "do {item}", items: [] }, want: "list of items is empty" },
	{ input: { goal: "do it", items: ["a"] }, want: "must contain {item}" },
	{ input: { goal: "a", tasks: [{ goal: "b" }] }, want: "not both" },
	{ input: { tasks: [{ goal: " " }] }, want: "tasks.0.goal" },
	{ input: { goal: "a", agent_type: "constructor" }, want: 'Unknown agent_type "constructor". The types are: general' },
	{ input: '{"goal": "a', want: "valid JSON object" },
])("$input goes back as an error, and the run goes on", async ({ input, want }) => {
	const { status, tree } = await finish({ model: rootThen(delegating(input)) });
	expect([status, tree.agents.length]).toEqual(["completed", 1]);
	expect(tree.tool_calls).toMatchObject([{ is_error: true, output: expect.stringContaining(want) }]);
});

test("a child sees the shared context, its own, and its goal, and nothing of its parent's", async () => {
	const model = rootThen(delegating({ context: "shared", tasks: [{ goal: "a", context: "own" }, { goal: "b" }] }));
	const { of } = await finish({ model, instructions: "secret", context: "pack" });
	expect(model.calls.slice(0, 3).map(userTexts)).toEqual([
		[["go"]],
		[["pack", "shared", "own", "a"]],
		[["pack", "shared", "b"]],
	]);
	expect(JSON.stringify(model.calls[1].options)).not.toContain("secret");
	expect(of("agent.spawned").map(({ context }) => context)).toEqual([undefined, "shared", undefined]);
});

test("results are in task order, and one child's failure leaves the others running", async () => {
	let failed = false;
	const model = rootThen(fanOut(3), async ({ goal }) => {
		if (goal !== "task 1") return until(() => failed).then(() => "fine");
		failed = true;
		throw httpError(400);
	});
	const { status, tasks } = await finish({ model });
	expect(status).toBe("completed");
	expect(tasks().map(({ status }) => status)).toEqual(["completed", "failed", "completed"]);
	expect(tasks()[1].summary).toContain("HTTP 400");
});

const recursive = () => scriptedModel(({ turn }) => (turn === 1 ? tick().then(() => fanOut(2)) : "done"));

test("at the depth cap the tool is withheld, and refused if it is called anyway", async () => {
	const model = recursive();
	const { tree } = await finish({ model });
	expect(tree.agents.map(({ depth }) => depth).sort()).toEqual([0, 1, 1, 2, 2, 2, 2]);
	expect(model.calls.filter(({ tools, turn }) => turn === 1 && tools.length === 0)).toHaveLength(4);
	expect(tree.tool_calls.filter(({ output }) => output.startsWith("Refused"))).toHaveLength(4);
});

test.each([1, 3])("%i calls at once serve a tree of any depth, with no refusals", async (maxConcurrentCalls) => {
	const model = recursive();
	const { tree } = await finish({ model, limits: { maxConcurrentCalls, maxDepth: 4 } });
	expect(tree.agents.filter(({ status }) => status === "completed")).toHaveLength(31);
	expect(model.peak).toBe(maxConcurrentCalls);
});

test("an agent that is under way goes before one that has not begun", async () => {
	const model = rootThen(fanOut(3), ({ turn }) => (turn === 1 ? { calls: [["none"]] } : "ok"));
	await finish({ model, limits: { maxConcurrentCalls: 1 } });
	expect(
		model.calls
			.slice(1, -1)
			.map(({ goal }) => goal.at(-1))
			.join(""),
	).toBe("001122");
});

test("siblings wait for a prefix to be cached only the first time it is sent", async () => {
	const model = scriptedModel(async ({ goal, turn }) => {
		if (goal === "go") return turn < 3 ? fanOut(3, { context: "x".repeat(9000) }) : "done";
		overlaps.push(model.running);
		return tick().then(() => "ok");
	});
	const overlaps = [];
	await finish({ model, usdPerMinute: 0 });
	expect(overlaps).toEqual([1, 1, 2, 1, 2, 3]);
});

test("a child's cost is its subtree's, and its own is kept apart", async () => {
	const { tree, tasks, costUsd, bill } = await finish({ model: recursive() });
	const [root, child] = tree.agents;
	expect(tasks()[0].cost_usd).toBeCloseTo(bill(child).subtree.cost_usd, 9);
	expect(bill(child).own.cost_usd).toBeLessThan(bill(child).subtree.cost_usd);
	expect(bill(root).own.cost_usd + tasks()[0].cost_usd + tasks()[1].cost_usd).toBeCloseTo(costUsd, 8);
});

test("maxAgents counts the root, and the tasks beyond it say so", async () => {
	const { tasks, codes } = await finish({ model: rootThen(fanOut(4)), limits: { maxAgents: 3 } });
	expect(tasks().map(({ status }) => status)).toEqual(["completed", "completed", "limit", "limit"]);
	expect([tasks()[3].summary, codes]).toEqual([expect.stringContaining("maxAgents"), ["agents-reached"]]);
});

test("maxAgents is the only bound on a task list, and a run that nobody iterates finishes", async () => {
	const limits = { maxAgents: 1001, maxUsd: 100 };
	const { reply } = await start({ model: rootThen(fanOut(1000)), limits }).result;
	expect(JSON.parse(reply).results.filter(({ status }) => status === "completed")).toHaveLength(1000);
});

test("a type has its own instructions, model and tools, but never more tools than its parent", async () => {
	const small = scriptedModel(({ turn, goal }) =>
		turn === 1 && goal === "look" ? delegating({ goal: "edit", agent_type: "writer" }) : "ok",
	);
	const { tree } = await finish({
		model: rootThen(delegating({ goal: "look", agent_type: "reader" })),
		tools: { read: tool(() => ""), write: tool(() => "") },
		limits: { maxDepth: 5 },
		agentTypes: {
			reader: { model: small, instructions: "Read.", tools: ["read"] },
			writer: { tools: ["read", "write"], delegates: false },
		},
	});
	expect(small.calls[0].options.prompt[0].content).toBe("Read.");
	expect(small.calls.slice(0, 2).map(({ tools }) => tools)).toEqual([["read", "delegate_task"], ["read"]]);
	expect(tree.agents.map(({ agent_type }) => agent_type)).toEqual(["main", "reader", "writer"]);
});

const output_schema = { type: "object", properties: { n: { type: "integer" } }, required: ["n"] };

test.each([
	{ answers: ['```json\n{ "n": 1 }\n```'], want: { status: "completed", summary: '{"n":1}' } },
	{ answers: ["one", '{"n": 1}'], want: { status: "completed", summary: '{"n":1}' } },
	{ answers: ["{}", '{"n": "x"}'], want: { status: "failed", summary: expect.stringContaining("#/n") } },
])("output_schema, given $answers", async ({ answers, want }) => {
	const model = rootThen(delegating({ tasks: [{ goal: "count", output_schema }] }), ({ turn }) => answers[turn - 1]);
	expect((await finish({ model })).tasks()).toMatchObject([want]);
	expect(model.calls).toHaveLength(answers.length + 2);
});

test("a schema whose pattern backtracks without end fails its task alone", async () => {
	const task = { goal: "a", output_schema: { pattern: "^(a+)+$" } };
	const model = rootThen(delegating(task), ({ turn }) => (turn === 1 ? `"${"a".repeat(60)}!"` : "no"));
	const { status, tasks } = await finish({ model });
	expect([status, tasks()[0].status, model.calls[2].latest]).toEqual([
		"completed",
		"failed",
		expect.stringContaining("timed out"),
	]);
});

test("a long summary is cut between characters, and says so", async () => {
	const model = rootThen(fanOut(1), () => "😀".repeat(500));
	const { tasks } = await finish({ model, limits: { maxSummaryChars: 5 } });
	expect(tasks()).toMatchObject([{ summary: "😀😀 [cut from 1000 characters]", truncated: true }]);
});

test("the summaries of one call share the room for a result", async () => {
	const model = rootThen(fanOut(3), ({ goal }) => "x".repeat(goal === "task 0" ? 100 : 5000));
	const { tasks, reply } = await finish({ model, limits: { maxResultChars: 2475 } });
	expect(tasks().map(({ summary }) => summary.match(/x+/)[0].length)).toEqual([100, 1000, 1000]);
	expect(reply.length).toBeLessThanOrEqual(2475);
});

test("packing gives tasks to one child in turn, primed once, with a result and a cost for each", async () => {
	const model = rootThen(fanOut(5, { context: "shared" }), ({ latest }) => `did ${latest}`);
	const { tasks, tree, bill } = await finish({ model, pack: 3 });
	expect(tree.agents).toHaveLength(3);
	expect(tasks().map(({ summary }) => summary)).toEqual([0, 1, 2, 3, 4].map((index) => `did task ${index}`));
	expect(userTexts(model.calls.find(({ latest }) => latest === "task 2"))).toEqual([
		["shared", "task 0"],
		["task 1"],
		["task 2"],
	]);
	expect(tasks()[3].cost_usd + tasks()[4].cost_usd).toBeCloseTo(bill(tree.agents[2]).own.cost_usd, 8);
});

test("a packed child whose model fails keeps the results it has", async () => {
	const model = rootThen(fanOut(3), ({ turn }) => (turn === 1 ? "fine" : Promise.reject(httpError(400))));
	expect((await finish({ model, pack: 3 })).tasks()).toMatchObject([
		{ status: "completed" },
		{ status: "failed" },
		{ status: "failed", summary: expect.stringContaining("Not started") },
	]);
});
