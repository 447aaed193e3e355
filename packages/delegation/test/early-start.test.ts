import { setTimeout as sleep } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { deferred } from "../src/run/deferred.js";
import { delegating, ending, openReply, scriptedModel } from "./support/model.js";
import { finish, listCrashes, memoryJournal, tool, until } from "./support/run.js";

const HEAD = '{"goal":"task {item}","items":["a",';
const WHOLE = `${HEAD}"b"]}`;
const call = (input) => ({ type: "tool-call", toolCallId: "c", toolName: "delegate_task", input });
const ANSWERS = ["did task a", "did task b"];

/** The root's first reply stays open after its first task. Any later attempt gives the whole call at once. */
function writing({ before = [], child = ({ goal }) => `did ${goal}`, isOpen = true } = {}) {
	const reply = openReply(
		...before,
		{ type: "tool-input-start", id: "c", toolName: "delegate_task" },
		{ type: "tool-input-delta", id: "c", delta: HEAD },
	);
	const model = scriptedModel((asked) => {
		if (asked.goal !== "go") return child(asked);
		if (asked.turn > 1) return "Done";
		return isOpen && model.calls.length === 1 ? reply : delegating(WHOLE);
	});
	return { model, reply, childCalled: () => until(() => model.calls.length > 1) };
}

const summaries = ({ tasks }) => tasks().map(({ summary }) => summary);
const busy = () => openReply({ type: "text-delta", id: "0", delta: "Working" });

test("a child starts while its parent still writes, and is not started again", async () => {
	const { model, reply, childCalled } = writing();
	const running = finish({ model });
	await childCalled();
	reply.end(call(WHOLE), ending());
	const run = await running;
	expect([summaries(run), model.calls.length]).toEqual([ANSWERS, 4]);
	expect(run.of("agent.spawned").map(({ early }) => early)).toEqual([undefined, true, undefined]);
});

test.each([
	{ usdPerMinute: 0, beforeTheFirstAnswers: 1 },
	{ usdPerMinute: 1e9, beforeTheFirstAnswers: 3 },
])("siblings hold for a prefix until the list ends, and then decide alike at $usdPerMinute a minute", async (given) => {
	const first = deferred();
	const { model, reply, childCalled } = writing({ child: ({ goal }) => first.promise.then(() => `did ${goal}`) });
	const journal = memoryJournal();
	const has = (type, count) => until(() => journal.events.filter((event) => event.type === type).length >= count);
	const running = finish({ model, journal, context: "Facts. ".repeat(2000), usdPerMinute: given.usdPerMinute });
	await childCalled();
	reply.send({ type: "tool-input-delta", id: "c", delta: '"b",' });
	await has("agent.waiting", 1);
	expect(model.calls).toHaveLength(2);
	reply.end(call(`${HEAD}"b","c"]}`), ending());
	await (given.usdPerMinute === 0 ? has("agent.waiting", 2) : until(() => model.calls.length === 4));
	expect(model.calls).toHaveLength(1 + given.beforeTheFirstAnswers);
	first.resolve();
	expect(summaries(await running)).toEqual([...ANSWERS, "did task c"]);
});

test.each([
	{ how: "is cut", last: [], want: ANSWERS },
	{ how: "changes the task", last: [call(`${HEAD}"b"],"context":"More"}`), ending()], want: ANSWERS },
	{ how: "reaches its output limit", last: [call(HEAD), ending("length")] },
])("when the reply $how, its child is cancelled and billed", async ({ last, want }) => {
	const { model, reply, childCalled } = writing({
		child: ({ goal }) => (model.calls.length === 2 ? busy() : `did ${goal}`),
	});
	const running = finish({ model });
	await childCalled();
	reply.end(...last);
	const run = await running;
	expect(run.of("agent.finished")[0]).toMatchObject({ agent_id: "agent-1", status: "cancelled", code: "discarded" });
	expect(run.bill(run.tree.agents[1]).own.cost_usd).toBeGreaterThan(0);
	if (want) expect(summaries(run)).toEqual(want);
	else expect(run.tree.agents).toHaveLength(2);
});

test("until the reply is whole, a child runs only tools that are repeatable", async () => {
	const [read, write] = [vi.fn(), vi.fn()];
	const child = ({ turn }) => (turn === 1 && model.calls.length === 2 ? { calls: [["read"], ["write"]] } : "ok");
	const { model, reply } = writing({ child });
	const running = finish({ model, tools: { read: tool(read, { repeatable: true }), write: tool(write) } });
	await until(() => read.mock.calls.length);
	await sleep(20);
	reply.end();
	expect([(await running).status, write.mock.calls]).toEqual(["completed", []]);
});

test.each([
	{ when: "earlyStart is false", options: { earlyStart: false } },
	{ when: "tasks are packed", options: { pack: 2 } },
	{ when: "no agent would be left to do the task again", options: { limits: { maxAgents: 2 } } },
	{ when: "a tool that runs alone comes first", before: [{ ...call("{}"), toolCallId: "w", toolName: "write" }] },
])("no child starts early when $when", async ({ options, before }) => {
	const { model, reply } = writing({ before });
	const running = finish({ model, tools: { write: tool(() => "wrote") }, ...options });
	await until(() => model.calls.length);
	await sleep(80);
	reply.end(call(WHOLE), ending());
	expect((await running).of("agent.spawned").map(({ early }) => early)).not.toContain(true);
});

test("after any crash, each task has one result, and an early child is kept only if its parent's reply was", async () => {
	const { model, reply, childCalled } = writing();
	const running = finish({ model });
	await childCalled();
	reply.end(call(WHOLE), ending());
	for (const resumeFrom of listCrashes(await running)) {
		const run = await finish({ model: writing({ isOpen: false }).model, resumeFrom });
		const hasReply = resumeFrom.some(({ type, agent_id }) => type === "request.finished" && agent_id === "main");
		const isWasted = !hasReply && resumeFrom.some(({ early }) => early);
		expect([summaries(run), run.tree.agents.length]).toEqual([ANSWERS, isWasted ? 4 : 3]);
	}
});
