import { expect, test } from "vitest";
import { fanOut, rootThen, scriptedModel } from "./support/model.js";
import { finish, listCrashes, tool } from "./support/run.js";

const floors = { general: { floorUsd: 0.05, taskSeconds: 6 } };
const auto = (options) => finish({ model: rootThen(fanOut(8)), pack: "auto", floors, ...options });
const history = (general) => ({ usdPerMinute: 0, floors: { general }, limits: { maxDepth: 1 } });
const SHORT = "x".repeat(2500);

// With a minute at $0.50, a task's time and a child's floor are both $0.05: 2 + 4 and 3 + 3 tie, and the smaller pack carries less.
test.each([
	{ usdPerMinute: 0, size: 8 },
	{ usdPerMinute: 0.15, size: 4 },
	{ usdPerMinute: 0.5, size: 2 },
	{ usdPerMinute: 10, size: 1 },
])("with a minute worth $usdPerMinute, 8 tasks go in packs of $size", async ({ usdPerMinute, size }) => {
	const { of, tasks, tree } = await auto({ usdPerMinute });
	const reason = expect.stringContaining(`Packs of ${size} should take`);
	expect(of("pack.chosen")).toMatchObject([{ agent_type: "general", tasks: 8, size, basis: "given", reason }]);
	expect([tree.agents.length - 1, tasks().length]).toEqual([8 / size, 8]);
});

test.each([
	{ rule: "fit maxAgents", options: { usdPerMinute: 10, limits: { maxAgents: 3 } }, size: 4 },
	{ rule: "fill the slots", options: { usdPerMinute: 10, limits: { maxConcurrentCalls: 4 } }, size: 2 },
	{ rule: "are small where tasks are large", options: history({ floorUsd: 0.01, taskTokens: 11_000 }), size: 2 },
	{ rule: "get a short prefix into the cache", options: { ...history({ taskTokens: 100 }), context: SHORT }, size: 8 },
	{ rule: "do not, for tasks of unknown size", options: { ...history({}), context: SHORT }, size: 1 },
	{ rule: "share no type's budget", options: { agentTypes: { general: { limits: { maxUsd: 1 } } } }, size: 1 },
])("packs $rule", async ({ options, size }) => {
	expect((await auto(options)).of("pack.chosen")).toMatchObject([{ size }]);
});

test.each([
	{ reads: "the same file", path: () => "guide", isPacked: true },
	{ reads: "its own file", path: (latest) => latest, isPacked: false },
])(
	"a later call goes by what the run, or an earlier one, has measured, when each task reads $reads",
	async ({ path, isPacked }) => {
		const model = scriptedModel((call) => {
			const input = Math.ceil(JSON.stringify(call.options.prompt).length / 3);
			if (call.goal === "go") return [fanOut(2, { goal: "first {item}" }), fanOut(8), "Done"][call.turn - 1];
			return call.turn % 2 ? { calls: [["read", { path: path(call.latest) }]], input } : { text: "ok", input };
		});
		const tools = { read: tool(() => "x".repeat(30_000)) };
		const { of } = await finish({ model, tools, pack: "auto", usdPerMinute: 0 });
		const [first, second] = of("pack.chosen");
		expect([first.basis, second.basis, second.size > 1]).toEqual(["assumed", "run", isPacked]);
		const { events: floorsFrom } = await finish({ model, tools });
		const [informed] = (await finish({ model, tools, pack: "auto", usdPerMinute: 0, floorsFrom })).of("pack.chosen");
		expect([informed.basis, informed.size > 1]).toEqual(["run", isPacked]);
	},
);

test("after any crash, every task is done once, whatever a minute is worth now", async () => {
	const whole = await auto({ usdPerMinute: 0.15 });
	for (const resumeFrom of listCrashes(whole)) {
		const { tasks, of } = await auto({ usdPerMinute: 10, resumeFrom });
		expect(tasks().map(({ summary }) => summary.startsWith("did"))).toEqual(Array(8).fill(true));
		expect(of("request.finished")).toHaveLength(10);
	}
});
