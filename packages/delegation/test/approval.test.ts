import { expect, test, vi } from "vitest";
import { fanOut, never, rootThen, scriptedModel } from "./support/model.js";
import { finish, listCrashes, memoryJournal, start, tool, until } from "./support/run.js";

const paying = ({ goal, turn, results }) => (turn === 1 ? { calls: [["pay", { to: goal }]] } : results[0]);
const withPay = (needsApproval = true) => {
	const execute = vi.fn(({ to }) => `paid ${to}`);
	return { execute, tools: { pay: tool(execute, { needsApproval }) } };
};

test("an agent at depth 2 asks, and its call runs only after a yes", async () => {
	const { execute, tools } = withPay();
	const model = scriptedModel((call) =>
		call.tools.includes("delegate_task") ? (call.results[0] ?? fanOut(1)) : paying(call),
	);
	const approve = vi.fn(async () => execute.mock.calls.length === 0);
	const { reply, tree } = await finish({ model, tools, approve });
	const agentId = tree.agents.find(({ depth }) => depth === 2).id;
	expect(approve.mock.calls).toMatchObject([[{ toolName: "pay", input: { to: "task 0" }, agentId }]]);
	expect(reply).toContain("paid task 0");
});

test.each([
	{ answer: "false", approve: () => false, want: /not approved\.$/ },
	{ answer: "a reason", approve: () => ({ approved: false, reason: "Too dear." }), want: /Too dear/ },
	{ answer: "a word that is no yes", approve: () => "no", want: /not approved/ },
	{ answer: "a throw", approve: () => Promise.reject(new Error("nobody there")), want: /nobody there/ },
])("$answer refuses the call, and the model is told", async ({ approve, want }) => {
	const { execute, tools } = withPay();
	const { status, reply } = await finish({ model: scriptedModel(paying), tools, approve });
	expect([status, reply, execute.mock.calls]).toEqual(["completed", expect.stringMatching(want), []]);
});

test("needsApproval may pick calls by their input", async () => {
	const { tools } = withPay(({ to }) => to === "task 1");
	const { tasks } = await finish({ model: rootThen(fanOut(2), paying), tools, approve: () => false });
	expect(tasks().map(({ summary }) => summary)).toEqual(["paid task 0", expect.stringContaining("not approved")]);
});

test("a run that waits holds no slot, and neither its clock nor a tool's runs", async () => {
	vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "performance"] });
	const journal = memoryJournal();
	const count = (wanted) => journal.events.filter(({ type }) => type === wanted).length;
	const approve = async () => {
		while (count("run.paused") === 0) await new Promise(setImmediate);
		vi.advanceTimersByTime(3_600_000);
		return true;
	};
	const model = rootThen(fanOut(3), paying);
	const agentTypes = { general: { limits: { maxSeconds: 60 } } };
	const options = { model, agentTypes, tools: withPay(({ to }) => to === "task 0").tools, journal, approve };
	const run = await finish({ ...options, limits: { maxConcurrentCalls: 1 } }).finally(vi.useRealTimers);
	expect(run.tasks().map(({ summary }) => summary)).toEqual(["paid task 0", "paid task 1", "paid task 2"]);
	expect(run.of("agent.finished").map(({ agent_id }) => agent_id)).toEqual(["agent-2", "agent-3", "agent-1", "main"]);
});

test("a run that is put off suspends itself, and is approved after a restart, days later", async () => {
	const { execute, tools } = withPay();
	const journal = memoryJournal();
	const first = await start({ model: rootThen(fanOut(2), paying), tools, journal, approve: () => "later" }).result;
	expect([first.code, first.pendingApprovals.length, execute.mock.calls]).toEqual(["awaiting_approval", 2, []]);

	const resumeFrom = journal.events.map((event) => ({ ...event, time: event.time - 3 * 86_400_000 }));
	const approve = ({ toolCallId }) => toolCallId === first.pendingApprovals[0].toolCallId;
	const model = rootThen(fanOut(2), paying);
	const { tasks, exact } = await finish({ model, tools, resumeFrom, approve });
	expect(tasks().map(({ summary }) => summary)).toEqual(["paid task 0", expect.stringContaining("not approved")]);
	expect([model.calls.length, exact]).toEqual([3, true]);
});

test("after any crash, a decision is not asked for again and the call runs at most once", async () => {
	const whole = await finish({ model: scriptedModel(paying), tools: withPay().tools, approve: () => true });
	for (const resumeFrom of listCrashes(whole)) {
		const [{ execute, tools }, approve] = [withPay(), vi.fn(() => true)];
		await finish({ model: scriptedModel(paying), tools, approve, resumeFrom });
		const lacks = (wanted) => Number(resumeFrom.every(({ type }) => type !== wanted));
		expect([approve.mock.calls.length, execute.mock.calls.length]).toEqual(
			["approval.decided", "tool.called"].map(lacks),
		);
	}
});

test("a stop withdraws the question", async () => {
	const [controller, approve] = [new AbortController(), vi.fn(never)];
	const running = finish({ model: scriptedModel(paying), tools: withPay().tools, approve, signal: controller.signal });
	await until(() => approve.mock.calls.length);
	controller.abort();
	const { status, of } = await running;
	expect([status, approve.mock.calls[0][0].signal.aborted]).toEqual(["cancelled", true]);
	expect(of("approval.decided")).toMatchObject([{ approved: false }]);
});
