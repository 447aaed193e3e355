import fc from "fast-check";
import { expect, test } from "vitest";
import { foldEvents, NO_USAGE, runEventSchema, sessionOfTree, TreeFold } from "../src/index.js";

const numbered = (...events) =>
	events.map((event, index) =>
		runEventSchema.parse({ seq: index + 1, time: index, run_id: "r", agent_id: "root", ...event }),
	);
const started = { type: "run.started", schema_version: 1, source: "engine", model: "m", prompt: "go", simulated: true };
const spawn = (agent_id, parent_id, depth, more = {}) => ({
	type: "agent.spawned",
	agent_id,
	parent_id,
	depth,
	agent_type: "t",
	tool_call_id: parent_id && `call-${parent_id}`,
	goal: "g",
	...more,
});
const record = (agent_id, request_id, output_tokens, more = {}) => ({
	request_id,
	agent_id,
	time: 0,
	session_id: null,
	model: "m",
	speed: "standard",
	usage: { ...NO_USAGE, input_tokens: 10, output_tokens },
	exact: true,
	...more,
});
const reply = (agent_id, request_id, ...rest) => ({
	type: "request.finished",
	agent_id,
	request_id,
	record: record(agent_id, request_id, ...rest),
	content: [{ type: "text", text: "done" }],
});
const delta = (request_id, text) => ({ type: "text.delta", request_id, text });
const root = spawn("root", null, 0);

test("each agent knows its children", () => {
	const { agents } = foldEvents(numbered(started, root, spawn("a", "root", 1), spawn("b", "a", 2)));
	expect(agents.map(({ child_ids }) => child_ids)).toEqual([["a"], ["b"], []]);
});

test.each([{ outputs: [1, 90] }, { outputs: [90, 1] }])(
	"one request seen as $outputs counts once, at its largest",
	({ outputs }) => {
		const events = numbered(
			started,
			root,
			...outputs.map((output) => reply("root", "1", output, { exact: output > 1 })),
		);
		const record = { exact: true, usage: { input_tokens: 10, output_tokens: 90 } };
		expect(foldEvents(events).requests).toMatchObject([{ record }]);
	},
);

test("an aborted request loses its text and keeps its known usage", () => {
	const aborted = {
		type: "request.aborted",
		request_id: "1",
		reason: "cut",
		record: record("root", "1", 3, { exact: false }),
	};
	const events = numbered(started, root, delta("1", "Hal"), delta("1", "f"), aborted);
	expect(foldEvents(events.slice(0, -1)).agents[0].text).toBe("Half");
	expect(foldEvents(events)).toMatchObject({
		agents: [{ text: "" }],
		requests: [{ exact: false, record: { usage: { output_tokens: 3 } } }],
	});
});

test.each([
	{ call: "was lost with money reserved", held: { held_usd: 0.2 }, exact: false },
	{ call: "was refused before any work", held: {}, exact: true },
])("a call that $call leaves exact $exact", ({ held, exact }) => {
	const aborted = { type: "request.aborted", agent_id: "a", request_id: "1", reason: "r", record: null, ...held };
	const { agents } = sessionOfTree(foldEvents(numbered(started, root, spawn("a", "root", 1), aborted)));
	expect(agents.map(({ incomplete }) => !incomplete)).toEqual([true, exact]);
});

test("a tool call belongs to the agent that made it", () => {
	const call = (agent_id) => ({
		type: "tool.called",
		agent_id,
		request_id: "1",
		tool_call_id: `by-${agent_id}`,
		name: "Read",
		input: {},
	});
	const result = { type: "tool.finished", agent_id: "a", tool_call_id: "by-a", output: "no", is_error: true };
	expect(
		foldEvents(numbered(started, root, spawn("a", "root", 1), call("a"), call("root"), result)).tool_calls,
	).toMatchObject([
		{ by: "subagent", parent_tool_use_id: "call-root", output: "no", is_error: true },
		{ by: "parent", parent_tool_use_id: null, output: null },
	]);
});

test("siblings share the context that is stored on the first of them", () => {
	const events = numbered(
		started,
		root,
		spawn("a", "root", 1, { context: "shared" }),
		spawn("b", "root", 1),
		spawn("c", "a", 2),
	);
	expect(foldEvents(events).agents.map(({ context }) => context)).toEqual([null, "shared", "shared", null]);
});

test("a replay from any point changes nothing, and an earlier tree stays as it was", () => {
	const events = numbered(
		started,
		root,
		delta("1", "a"),
		delta("1", "b"),
		reply("root", "1", 4),
		spawn("a", "root", 1),
		delta("2", "c"),
		{ type: "warning", code: "c", message: "m" },
		{ type: "agent.finished", agent_id: "a", status: "failed", summary: "" },
	);
	const point = fc.nat(events.length);
	fc.assert(
		fc.property(point, point, (a, b) => {
			const [from, cut] = [Math.min(a, b), Math.max(a, b)];
			const fold = new TreeFold();
			for (const event of events.slice(0, cut)) fold.add(event);
			const earlier = fold.tree();
			for (const event of events.slice(from)) fold.add(event);
			expect(fold.tree()).toEqual(foldEvents(events));
			expect(earlier).toEqual(foldEvents(events.slice(0, cut)));
		}),
		{ seed: 1 },
	);
});

test.each([
	{ fault: "a negative count", event: reply("root", "1", -1) },
	{ fault: "a later schema version", event: { ...started, schema_version: 2 } },
	{ fault: "an unknown type", event: { type: "agent.paused" } },
])("the schema refuses $fault", ({ event }) => expect(() => numbered(event)).toThrow());

test.each([
	{
		sign: "its last event",
		body: { type: "run.finished", status: "completed", reply: "", simulated: true },
		want: true,
	},
	{
		sign: "a call's id",
		body: { type: "tool.called", tool_call_id: "toolu_sim_1", request_id: "r", name: "read" },
		want: true,
	},
	{ sign: "nothing", body: { type: "run.finished", status: "completed", reply: "" }, want: false },
])("a run whose first event is lost is known to be simulated by $sign", ({ body, want }) => {
	expect(foldEvents([{ seq: 2, time: 0, run_id: "r", agent_id: "main", ...body }]).simulated).toBe(want);
});
