import { expect, test } from "vitest";
import { billedUsd, delegating, fanOut, httpError, never, scriptedModel, userText } from "./support/model.js";
import { finish, listCrashes, memoryJournal, start, tool, until } from "./support/run.js";

const behind = (goal, more) => delegating({ goal, background: true, ...more });
const count = (text, word) => text.split(word).length - 1;

/** A root that makes these replies in turn, and then repeats all that it was told. */
const rootMaking = (replies, child = ({ goal }) => `did ${goal}`) =>
	scriptedModel((call) => (call.goal === "go" ? (replies[call.turn - 1] ?? userText(call)) : child(call)));

/** Gives the test the run to act on, while `finish` follows it. */
function begin(options) {
	let run = null;
	const ended = finish(options, (given) => (run = start(given)));
	return { run, ended };
}

const childrenCalled = (model, times) => until(() => model.calls.filter(({ goal }) => goal !== "go").length >= times);

test("a background task returns at once, and an answer that comes before its result is not the last", async () => {
	const model = rootMaking([behind("slow"), "I will wait."], async () => {
		await until(() => model.calls.some(({ turn }) => turn === 2));
		return "the slow result";
	});
	const run = await finish({ model });
	expect(run.tasks()).toEqual([{ task_index: 0, agent_id: "agent-1", status: "running" }]);
	expect([run.status, count(run.reply, "the slow result"), model.calls.length]).toEqual(["completed", 1, 4]);
	expect(run.tree.agents[1].background).toBe(true);
	expect(run.costUsd).toBeCloseTo(billedUsd(model), 9);
});

test("of one call's tasks, those in the foreground are waited for", async () => {
	const tasks = [{ goal: "now" }, { goal: "later", background: true }];
	const run = await finish({ model: rootMaking([delegating({ tasks, direct: true })]) });
	expect(run.tasks().map(({ status }) => status)).toEqual(["completed", "running"]);
	expect(run.reply).toContain("did later");
});

test("an idle parent gets one turn for all the tasks of a call", async () => {
	const model = rootMaking([fanOut(6, { background: true }), ""], async ({ goal }) => {
		await until(() => model.calls.some(({ turn }) => turn === 2));
		return `did ${goal}`;
	});
	const run = await finish({ model, limits: { maxConcurrentCalls: 7 } });
	expect(run.of("inbox.read").map(({ children }) => children.length)).toEqual([6]);
});

const SUPERVISED = [
	delegating({ background: true, tasks: [{ goal: "stuck" }, { goal: "listen" }] }),
	delegating({ steer: ["agent-2"], goal: "Say pear" }),
	delegating({ cancel: ["agent-1"], wait: ["agent-2"] }),
];
const listening = (call) => {
	if (call.goal === "stuck") return never();
	return userText(call).includes("Say pear") ? `heard ${count(userText(call), "Say pear")}` : { calls: [["idle"]] };
};
const tools = { idle: tool(() => "Nothing yet.", { repeatable: true }) };

test("a parent steers, cancels and waits for its children, and no crash loses or doubles any of it", async () => {
	const play = (resumeFrom) => finish({ model: rootMaking(SUPERVISED, listening), tools, resumeFrom });
	const whole = await play();
	for (const run of [whole, ...(await Promise.all(listCrashes(whole).map(play)))]) {
		expect(run.tree.agents.map(({ status }) => status)).toEqual(["completed", "cancelled", "completed"]);
		expect([count(run.reply, "heard 1"), count(run.reply, "was cancelled")]).toEqual([1, 1]);
		expect(run.of("message.sent")).toHaveLength(1);
	}
	expect((await play(whole.events)).messages).toEqual(whole.messages);
});

test.each([
	{ input: { wait: ["main"] }, want: '"main" is no background agent of yours' },
	{ input: { steer: ["agent-1"] }, want: "give the message as goal" },
	{ input: { cancel: ["agent-1"], goal: "More" }, want: "Start tasks in one call" },
])("a call that makes no sense is told so: $want", async ({ input, want }) => {
	const { tree } = await finish({ model: rootMaking([behind("one"), delegating(input)]) });
	expect(tree.tool_calls[1]).toMatchObject({ is_error: true, output: expect.stringContaining(want) });
});

test("the program's message reaches an agent that is already in the queue", async () => {
	let release = null;
	const held = new Promise((resolve) => (release = resolve));
	const model = rootMaking([fanOut(2)], (call) => (call.goal === "task 0" ? held : userText(call)));
	const { run, ended } = begin({ model, limits: { maxConcurrentCalls: 1 } });
	await childrenCalled(model, 1);
	expect([run.steer("agent-2", "Skip the tests."), run.steer("agent-9", "Hello")]).toEqual([true, false]);
	release("done");
	const { tasks, of } = await ended;
	expect([tasks()[1].summary, of("request.finished").length]).toEqual([expect.stringContaining("Skip the tests."), 4]);
	expect([run.steer("main", "Too late"), run.cancel("agent-1")]).toEqual([false, false]);
});

test("a message that comes during an agent's answer gets it another turn", async () => {
	const model = scriptedModel(({ turn, latest }) => (turn === 1 ? run.steer("main", "In French.") && "Hello" : latest));
	const { run, ended } = begin({ model });
	expect((await ended).reply).toContain("In French.");
});

test("the program cancels an agent and those under it, and the rest go on", async () => {
	const model = rootMaking([fanOut(2)], ({ goal }) => {
		if (goal === "task 0") return behind("deep");
		return goal === "deep" ? never() : "fine";
	});
	const { run, ended } = begin({ model, limits: { maxAgents: 4 } });
	await until(() => model.calls.some(({ goal }) => goal === "deep"));
	expect(run.cancel("agent-1")).toBe(true);
	const { tree } = await ended;
	expect(tree.agents.map(({ status }) => status)).toEqual(["completed", "cancelled", "completed", "cancelled"]);
});

test("an agent that the journal left open can be steered or cancelled as the resume begins", async () => {
	const stuck = rootMaking([fanOut(2, { background: true }), "Waiting."], never);
	const journal = memoryJournal();
	const first = start({ model: stuck, journal });
	await childrenCalled(stuck, 2);
	first.suspend();
	await first.result;
	const { run, ended } = begin({ model: rootMaking([null, "Waiting."], userText), resumeFrom: journal.events });
	expect([run.cancel("agent-1"), run.steer("agent-2", "Be quick.")]).toEqual([true, true]);
	const [, cancelled, steered] = (await ended).tree.agents;
	expect([cancelled.status, steered.summary]).toEqual(["cancelled", expect.stringContaining("Be quick.")]);
});

test("a parent that fails takes its children with it", async () => {
	const model = scriptedModel(({ goal, turn }) => {
		if (goal !== "go") return never();
		return turn === 1 ? behind("stuck") : Promise.reject(httpError(400));
	});
	const { status, tree } = await finish({ model });
	expect([status, tree.agents[1].code]).toEqual(["failed", "parent_ended"]);
});

test("a parent's last turn waits for its children", async () => {
	const { reply } = await finish({ model: rootMaking([behind("one")]), limits: { maxTurns: 2 } });
	expect(reply).toContain("did one");
});

test("a background fork starts from where its parent was when it delegated", async () => {
	const model = scriptedModel(({ latest, turn }) =>
		latest === "go" && turn === 1 ? behind("look back", { fork: true, preload: [{ tool: "slow" }] }) : "Done.",
	);
	const slow = tool(() => until(() => model.bills.length >= 2));
	await finish({ model, tools: { slow } });
	const fork = model.calls.find(({ latest }) => latest === "look back");
	expect(fork.options.prompt.map(({ role }) => role)).toEqual(["user", "user"]);
});

test("one budget covers a parent and the children that work beside it", async () => {
	const model = rootMaking([fanOut(30, { background: true }), "Waiting."], () => ({ text: "words", output: Infinity }));
	const { status, code } = await finish({ model, limits: { maxUsd: 0.3, maxOutputTokens: 1000 } });
	expect([status, code]).toEqual(["limit", "maxUsd"]);
	expect(billedUsd(model)).toBeLessThanOrEqual(0.3);
	expect(model.calls.at(-1).goal).toBe("go");
});
