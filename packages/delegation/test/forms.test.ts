import { expect, test, vi } from "vitest";
import * as z from "zod";
import { delegating, fanOut, httpError, rootThen, scriptedModel, userText } from "./support/model.js";
import { finish, listCrashes, tool } from "./support/run.js";

const preload = [{ tool: "read", input: { path: "{item}.txt" } }];
const reader = (more) => ({ read: tool(({ path }) => `secret of ${path}`, more) });

test("a preload is in the child's first prompt and on its account, and the parent never sees it", async () => {
	const model = rootThen(fanOut(2, { preload }));
	const { of } = await finish({ model, tools: reader() });
	expect(model.calls.map((call) => JSON.stringify(call.options.prompt).match(/secret of \d/g))).toEqual([
		null,
		["secret of 0"],
		["secret of 1"],
		null,
	]);
	expect(of("tool.called").slice(1)).toMatchObject([
		{ agent_id: "agent-1", preloaded: true, input: { path: "0.txt" } },
		{ agent_id: "agent-2", preloaded: true, input: { path: "1.txt" } },
	]);
});

test.each([
	{ rule: "its tools", options: { agentTypes: { general: { tools: [] } } }, want: "Unknown tool" },
	{ rule: "its limits", options: { agentTypes: { general: { limits: { maxResultChars: 4 } } } }, want: "too large" },
	{
		rule: "approvals",
		options: { tools: reader({ needsApproval: true }), approve: () => false },
		want: "not approved",
	},
])("a child's preload obeys $rule", async ({ options, want }) => {
	const model = rootThen(fanOut(1, { preload }));
	await finish({ model, tools: reader(), ...options });
	expect(userText(model.calls[1])).toContain(want);
	expect(userText(model.calls[1])).not.toContain("secret");
});

test("a direct call's results are the answer, with no further call", async () => {
	const model = rootThen(fanOut(2, { direct: true }));
	const { status, reply, messages } = await finish({ model });
	expect([status, reply, model.calls.length]).toEqual(["completed", "did task 0\n\ndid task 1", 3]);
	expect(messages.map(({ role }) => role)).toEqual(["user", "assistant", "tool", "assistant"]);
});

const failsTask1 = ({ goal }) => (goal === "task 1" ? Promise.reject(httpError(400)) : "ok");
const direct = fanOut(2, { direct: true });

test.each([
	{ when: "a task fails", first: direct, child: failsTask1 },
	{ when: "the reply has another call", first: { calls: [...direct.calls, ["read", { path: "a" }]] } },
	{ when: "the results are not its output", first: direct, output: z.looseObject({}) },
])("the parent of a direct call gets its turn when $when", async ({ first, child, output }) => {
	const model = rootThen(first, child);
	const { status, reply } = await finish({ model, tools: reader(), output });
	expect([status, model.calls.length, reply]).toEqual(["completed", 4, expect.stringContaining("task_index")]);
});

/** The root reads a file, and then delegates. A child answers with the tool results that it can see. */
const exploring = (input) =>
	scriptedModel(({ latest, turn, results }) => {
		if (latest !== "go") return `${latest} knows ${results}`;
		return [{ calls: [["read", { path: "plan" }]] }, delegating(input), "Done"][turn - 1];
	});

test("a fork starts from its parent's last prompt and tools, with a breakpoint where that ended", async () => {
	const model = exploring({ direct: true, tasks: [{ goal: "fork", fork: true }, { goal: "fresh" }] });
	const { reply, of } = await finish({ model, tools: reader(), instructions: "Be brief." });
	const [parent, fork] = [1, 2].map((at) => model.calls[at].options);
	expect(reply).toBe("fork knows secret of plan\n\nfresh knows ");
	expect([fork.prompt[0], fork.prompt[3], fork.tools]).toEqual([parent.prompt[0], parent.prompt[3], parent.tools]);
	expect(fork.prompt[3].providerOptions.anthropic.cacheControl).toBeDefined();
	expect(of("agent.spawned").map(({ forked }) => forked)).toEqual([undefined, true, undefined]);
});

test("a fork is shown its parent's tools, and may run only its own", async () => {
	const model = scriptedModel(({ latest, results }) => {
		if (latest === "go") return fanOut(1, { fork: true, direct: true });
		return results[0] ?? { calls: [["read", { path: "a" }]] };
	});
	const { reply } = await finish({ model, tools: reader(), agentTypes: { general: { tools: [] } } });
	expect(reply).toContain('Unknown tool "read"');
});

test("after any crash, a forked, preloaded, direct call gives the same answer and repeats nothing finished", async () => {
	const input = { direct: true, fork: true, preload, goal: "task {item}", items: ["a", "b"] };
	const whole = await finish({ model: exploring(input), tools: reader() });
	for (const resumeFrom of listCrashes(whole)) {
		const [model, tools] = [exploring(input), reader({ repeatable: true })];
		const read = vi.spyOn(tools.read, "execute");
		const count = (wanted) => resumeFrom.filter(({ type, answer }) => type === wanted && !answer).length;
		expect((await finish({ model, tools, resumeFrom })).reply).toBe(whole.reply);
		expect([model.calls.length + count("request.finished"), read.mock.calls.length + count("tool.finished")]).toEqual([
			4, 3,
		]);
	}
});
