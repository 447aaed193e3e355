import { expect, test } from "vitest";
import * as z from "zod";
import { billedUsd, delegating, fanOut, never, rootThen, scriptedModel } from "./support/model.js";
import { finish, listCrashes, tool } from "./support/run.js";

const oneOfEach = (...types) => delegating({ tasks: types.map((type) => ({ goal: type, agent_type: type })) });
const tools = { look: tool(() => "seen") };

test("a type's settings are laid over its parent's, unless it has a model of its own", async () => {
	const [model, other] = [rootThen(oneOfEach("warm", "own")), scriptedModel(() => "ok")];
	const agentTypes = { warm: { settings: { temperature: 1 } }, own: { model: other } };
	await finish({ model, agentTypes, settings: { temperature: 0, seed: 7 } });
	const sent = [model.calls[0], model.calls[1], other.calls[0]].map(({ options }) => [
		options.temperature,
		options.seed,
	]);
	expect(sent).toEqual([
		[0, 7],
		[1, 7],
		[undefined, undefined],
	]);
});

const endless = () => ({ calls: [["look"]], output: 500 });

test.each([
	{ limits: { maxUsd: 0.1 }, script: endless },
	{ limits: { maxTokens: 20_000 }, script: endless },
	{ limits: { maxTurns: 3 }, script: endless },
	{ limits: { maxSeconds: 0.05 }, script: never },
])("an agent ends at its type's $limits, and the rest of the run goes on", async ({ limits, script }) => {
	const agentTypes = { bounded: { model: scriptedModel(script), limits } };
	const { status, tasks } = await finish({ model: rootThen(oneOfEach("bounded", "general")), agentTypes, tools });
	expect(tasks()).toMatchObject([{ status: "limit", code: Object.keys(limits)[0] }, { status: "completed" }]);
	expect(status).toBe("completed");
});

test("a type's budget covers what its agent delegates, and holds across a resume", async () => {
	const spender = () =>
		scriptedModel((call) => (call.goal === "lead" && call.turn === 1 ? oneOfEach("general", "general") : endless()));
	const options = (model) => ({
		model: rootThen(oneOfEach("lead")),
		agentTypes: { lead: { model, limits: { maxUsd: 0.15 } } },
		limits: { maxOutputTokens: 500 },
		tools,
	});
	const model = spender();
	const whole = await finish(options(model));
	expect([billedUsd(model) > 0.1, billedUsd(model) <= 0.15, whole.tree.agents.length]).toEqual([true, true, 4]);
	const resumed = await finish({ ...options(spender()), resumeFrom: listCrashes(whole).at(whole.events.length / 2) });
	expect(resumed.tasks()[0].cost_usd).toBeLessThanOrEqual(0.15);
});

test("a resume without one type fails that type's unfinished tasks, and no others", async () => {
	const model = rootThen(oneOfEach("kept", "gone"));
	const whole = await finish({ model, agentTypes: { kept: {}, gone: {} } });
	const delegated = listCrashes(whole).filter((events) => events.some(({ depth }) => depth === 1));
	for (const resumeFrom of delegated) {
		const { status, tasks } = await finish({ model, agentTypes: { kept: {} }, resumeFrom });
		const isDone = resumeFrom.some(({ type, agent_id }) => type === "agent.finished" && agent_id === "agent-2");
		expect([status, ...tasks().map(({ code }) => code)]).toEqual([
			"completed",
			undefined,
			isDone ? undefined : "options_changed",
		]);
	}
});

test("a type's own output holds for each of its answers, whatever schema the parent writes", async () => {
	const reply = ({ turn }) => (turn === 1 ? '{"bugs":"none"}' : '{"bugs":0}');
	const model = rootThen(fanOut(1, { output_schema: { type: "object" } }), reply);
	const { tasks } = await finish({ model, agentTypes: { general: { output: z.object({ bugs: z.number() }) } } });
	expect(tasks()).toMatchObject([{ status: "completed", summary: '{"bugs":0}' }]);
});

test.each([
	{ preload: undefined, delegates: undefined, offered: true },
	{ preload: [{ tool: "look" }], delegates: undefined, offered: false },
	{ preload: [{ tool: "look" }], delegates: true, offered: true },
])("a child with preload $preload and delegates $delegates is offered the tool: $offered", async (given) => {
	const model = rootThen(fanOut(1, { preload: given.preload }));
	await finish({ model, tools: { look: tool(() => "seen") }, agentTypes: { general: { delegates: given.delegates } } });
	expect(model.calls[1].tools.includes("delegate_task")).toBe(given.offered);
});
