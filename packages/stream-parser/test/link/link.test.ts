import { cpSync } from "node:fs";
import { foldEvents, runEventSchema } from "@fanmeter/events";
import { CAPTURES, capture, orderFaults, spawnByCall } from "@fanmeter/samples/captures";
import { folderOf, prompt, reply, result, spawn, usage } from "@fanmeter/samples/transcripts";
import { expect, test } from "vitest";
import { readRuns } from "../../src/node.js";
import { scan, summary } from "../scan.js";

const readTrees = async (paths) => (await readRuns(paths)).runs.map(({ events }) => foldEvents(events));

test.each(
	CAPTURES.flatMap((one) => [
		{ ...one, given: "transcripts", paths: [one.projects] },
		{ ...one, given: "both", paths: [...one.streams, one.projects] },
	]),
)("$name, $given: every call stands once, under its own agent", async ({ paths, ledger }) => {
	const { runs, ledger: ours } = await readRuns(paths);
	for (const { events } of runs) {
		expect(orderFaults(events)).toEqual([]);
		for (const event of events) runEventSchema.parse(event);
	}
	const trees = runs.map(({ events }) => foldEvents(events));
	const calls = trees.flatMap((tree) => tree.tool_calls).map(({ id, parent_tool_use_id }) => [id, parent_tool_use_id]);
	expect(calls.sort()).toEqual([...spawnByCall(ledger)].sort());
	const ids = (records) => records.map(({ request_id }) => request_id).sort();
	expect(ids(trees.flatMap((tree) => tree.requests).map(({ record }) => record))).toEqual(
		ids(ours.flatMap(({ agents }) => agents).flatMap(({ records }) => records)),
	);
	expect((await scan(paths)).ledger).toEqual(ours);
});

test.each(["2.0.76/forked", "2.1.229/forked", "2.1.358/forked"])(
	"%s: copied rows stay with the original",
	async (name) => {
		const trees = await readTrees([capture(name).projects]);
		const spawns = ({ tool_calls }) => tool_calls.filter(({ by }) => by === "parent").length;
		expect(trees.sort((a, b) => a.started_at - b.started_at).map(spawns)).toEqual([2, 1]);
	},
);

test("2.0: subagents whose own session is deleted are billed once beside its fork", async () => {
	const [{ projects }, folder] = [capture("2.0.76/forked"), folderOf()];
	cpSync(projects, folder, { recursive: true, filter: (path) => !path.includes("598a60b1") });
	const listUsage = ({ ledger }) =>
		ledger.flatMap(({ agents }) => agents.flatMap(({ records }) => records.map((r) => [r.request_id, r.usage]))).sort();
	expect(listUsage(await scan([folder]))).toEqual(listUsage(await scan([projects])));
});

test("2.0: a main transcript brings its own subagents along, and no other session's", async () => {
	const path = `${capture("2.0.76/forked").projects}/-demo-project/598a60b1-1ace-40e0-8d95-0da5230382f0.jsonl`;
	const trees = await readTrees([path]);
	expect(trees.map(({ agents }) => agents.map(({ agent_type }) => agent_type))).toEqual([
		["main", "warmup", "warmup", "general-purpose", "general-purpose"],
	]);
});

const calls = (...content) => reply("m1", usage(1, 1), { content, stop_reason: "tool_use" });
const chain = (root, id, counts) => [
	prompt("Look", { parentUuid: null, isSidechain: true, uuid: root }),
	prompt("More", { parentUuid: root, isSidechain: true, uuid: `${root}2` }),
	reply(id, counts, { parentUuid: `${root}2`, isSidechain: true }),
];

test.each([
	{
		rule: "1.0 agents with one prompt are told apart by their results",
		files: {
			"s.jsonl": [
				calls(spawn("c1", "Plan"), spawn("c2", "Explore")),
				...chain("x", "m2", usage(20, 1)),
				...chain("y", "m3", usage(10, 1)),
				result("c1", { totalTokens: 1, usage: usage(10, 50) }),
				result("c2", { totalTokens: 1, usage: usage(20, 60) }),
			],
		},
		want: ["main m1:1", "Explore m2:60", "Plan m3:50"],
	},
	{
		rule: "a 2.0 agent that still runs is linked by its prompt",
		files: {
			"s.jsonl": [calls(spawn("c1", "Plan", "Prüfe"))],
			"agent-a.jsonl": [
				prompt("Prüfe", { agentId: "a", parentUuid: null }),
				reply("m2", usage(2, 2), { agentId: "a" }),
			],
		},
		want: ["main m1:1", "Plan m2:2"],
	},
	{
		rule: "a result stands in for a subagent's file that is gone, once, though a fork copies it",
		files: Object.fromEntries(
			["s", "t"].map((sessionId) => [
				`${sessionId}.jsonl`,
				[calls(spawn("c1", "Plan")), result("c1", { agentId: "a", usage: usage(5, 70) })].map((row) => ({
					...row,
					sessionId,
				})),
			]),
		),
		want: ["main m1:1", "Plan c1:last:70"],
	},
	...[
		{ last: "is in its file", input: 5, plan: "Plan m2:70" },
		{ last: "is not", input: 4, plan: "Plan m2:2 c1:last:70" },
	].map(({ last, input, plan }) => ({
		rule: `an agent whose result is only in a fork is one agent, when its last request ${last}`,
		files: {
			"s.jsonl": [calls(spawn("c1", "Plan"))],
			"s/subagents/agent-a.jsonl": [reply("m2", usage(input, 2), { agentId: "a" })],
			"s/subagents/agent-a.meta.json": '{"toolUseId":"c1"}',
			"t.jsonl": [
				calls(spawn("c1", "Plan")),
				result("c1", { agentId: "a", usage: usage(5, 70) }, { second: 1 }),
				reply("m3", usage(9, 3), { second: 2 }),
			].map((row) => ({ ...row, sessionId: "t" })),
		},
		want: ["main m1:1", plan, "main m3:3"],
	})),
	{
		rule: "a resumed agent is one agent, and each result repairs its own request",
		files: {
			"s.jsonl": [
				calls(spawn("c1", "Plan"), spawn("c2", "Plan")),
				result("c1", { agentId: "a", usage: usage(5, 70) }),
				result("c2", { agentId: "a", usage: usage(6, 80) }),
			],
			"s/subagents/agent-a.jsonl": [
				reply("m2", usage(5, 1), { agentId: "a" }),
				reply("m3", usage(6, 1), { agentId: "a" }),
			],
		},
		want: ["main m1:1", "Plan m2:70 m3:80"],
	},
	{
		rule: "a nested agent's replay of its parent stays the parent's",
		files: {
			"s.jsonl": [calls(spawn("c1", "Plan"))],
			"s/subagents/agent-z.jsonl": [
				reply("m2", usage(2, 2), { agentId: "z", content: [spawn("c2", "Explore")] }),
				reply("m4", usage(4, 4), { agentId: "z" }),
				reply("m5", usage(5, 5), { agentId: "z" }),
			],
			"s/subagents/agent-z.meta.json": '{"toolUseId":"c1"}',
			"s/subagents/agent-a.jsonl": [
				reply("m2", usage(2, 2), { agentId: "a", content: [spawn("c2", "Explore")] }),
				reply("m3", usage(3, 3), { agentId: "a" }),
			],
			"s/subagents/agent-a.meta.json": '{"toolUseId":"c2"}',
		},
		want: ["main m1:1", "Explore m3:3", "Plan m2:2 m4:4 m5:5"],
	},
	{
		rule: "agents that name each other as parent are still counted",
		files: {
			"s/subagents/agent-a.jsonl": [reply("m1", usage(1, 1), { agentId: "a" })],
			"s/subagents/agent-a.meta.json": '{"agentType":"A","parentAgentId":"b"}',
			"s/subagents/agent-b.jsonl": [reply("m2", usage(2, 2), { agentId: "b" })],
			"s/subagents/agent-b.meta.json": '{"agentType":"B","parentAgentId":"a"}',
		},
		want: ["A m1:1", "B m2:2"],
	},
	{
		rule: "a gateway that gives every reply one id loses no request, and doubles none",
		files: {
			"s.jsonl": [reply("relay", usage(10, 1)), reply("relay", usage(10, 5)), reply("relay", usage(20, 2))],
			"t.jsonl": [reply("relay", usage(30, 3), { sessionId: "t" })],
		},
		want: ["main relay:5 relay:2", "main relay:3"],
	},
	...["relay", "chatcmpl-one-id-for-all-replies"].map((id) => ({
		rule: `two turns under the id ${id} are two, though their counts are equal`,
		files: {
			"s.jsonl": [
				reply(id, usage(10, 5), { stop_reason: "tool_use" }),
				result("c", {}),
				prompt("Again", { second: 1 }),
				reply(id, usage(10, 5), { second: 2, stop_reason: "tool_use" }),
				result("d", {}),
				reply(id, usage(10, 5), { second: 3 }),
			],
		},
		want: [`main ${id}:5 ${id}:5 ${id}:5`],
	})),
	{
		rule: "so are equal counts with others between, and a fork's copy of them adds none",
		files: Object.fromEntries(
			["s", "t"].map((sessionId) => [
				`${sessionId}.jsonl`,
				[10, 20, 10].map((input, second) => reply("relay", usage(input, 5), { second, sessionId })),
			]),
		),
		want: ["main relay:5 relay:5 relay:5"],
	},
	{
		rule: "a result between the lines of one relayed reply does not split it",
		files: {
			"s.jsonl": [
				reply("relay", usage(10, 5), { stop_reason: "tool_use" }),
				result("c", {}),
				reply("relay", usage(10, 5), { second: 1, stop_reason: "tool_use" }),
			],
		},
		want: ["main relay:5"],
	},
	{
		rule: "a compaction is named by its id, and a broken meta file costs nothing",
		files: {
			"s/subagents/agent-acompact-1.jsonl": [reply("m1", usage(1, 9), { agentId: "acompact-1" })],
			"s/subagents/agent-acompact-1.meta.json": "{",
		},
		want: ["compact m1:9"],
	},
])("$rule", async ({ files, want }) => {
	const folder = folderOf(files);
	expect(summary(await scan([folder])).sort()).toEqual(want.toSorted());
	const { runs } = await readRuns([folder]);
	expect(runs.flatMap(({ events }) => orderFaults(events))).toEqual([]);
	const requests = runs.reduce((sum, { events }) => sum + foldEvents(events).requests.length, 0);
	expect(requests).toBe(want.join(" ").split(" ").length - want.length);
});

test.each([
	{ rule: "counts once it has written", written: 50, want: ["main m1:declined:0:50 m1:7"] },
	{ rule: "is free before that", written: 0, want: ["main m1:7"] },
])("an attempt that fell back to another model $rule", async ({ written, want }) => {
	const iterations = [
		usage(9, written, { type: "message", model: "first" }),
		usage(9, 7, { type: "fallback_message" }),
	];
	expect(summary(await scan([folderOf({ "s.jsonl": [reply("m1", usage(9, 7, { iterations }))] })]))).toEqual(want);
});

test("the results of a session's processes add up when they are appended to one file", async () => {
	const turn = (inputTokens) => ({
		type: "result",
		session_id: "s",
		usage: usage(inputTokens, 0),
		modelUsage: { m: { inputTokens } },
	});
	const { ledger } = await scan([folderOf({ "runs.jsonl": [turn(100), turn(150)] })]);
	expect(ledger.flatMap(({ statements }) => statements)).toMatchObject([{ totals: [{ input_tokens: 250 }] }]);
});

test("a main thread that goes on with another session's conversation is marked as forked", async () => {
	const copied = reply("msg_1", usage(1, 1));
	const { ledger } = await scan([
		folderOf({
			"s.jsonl": [copied],
			"fork.jsonl": [prompt("Go", { second: 5 }), copied, reply("msg_2", usage(2, 2), { second: 6 })].map((row) => ({
				...row,
				sessionId: "fork",
			})),
			"cut.jsonl": [reply("msg_3", usage(3, 3), { sessionId: "cut", parentUuid: crypto.randomUUID() })],
		}),
	]);
	const forked = ledger.filter(({ agents }) => agents[0].forked).map(({ id }) => id);
	expect(forked.sort()).toEqual(["cut", "fork"]);
});
