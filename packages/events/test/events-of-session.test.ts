import { expect, test } from "vitest";
import { eventsOfSession, foldEvents, NO_USAGE, runEventSchema, sessionOfTree } from "../src/index.js";

const record = (agent_id, request_id, time, more) => ({
	request_id,
	time,
	session_id: "s",
	agent_id,
	model: "m",
	speed: "standard",
	usage: NO_USAGE,
	exact: true,
	...more,
});
const call = (id, request_id, called_at, returned_at, kind = "read") => ({
	id,
	request_id,
	name: "Tool",
	kind,
	input_bytes: 5,
	result_bytes: 70,
	is_error: false,
	called_at,
	returned_at,
});
const agent = (id, more) => ({
	id,
	agent_type: id,
	thread: "subagent",
	status: "completed",
	records: [],
	calls: [],
	arrivals: [],
	...more,
});
const sessionOf = (...agents) => ({
	id: "s",
	project: null,
	simulated: false,
	source: "codex",
	agents,
	statements: [],
});

const main = agent("main", {
	thread: "main",
	started_at: 0,
	ended_at: 30,
	records: [record("main", "r1", 2), record("main", "r2", 25, { ended_at: 30 })],
	calls: [call("c1", "r1", 6, 20, "spawn")],
	arrivals: [{ request_id: "r1", kind: "prompt", bytes: 9, time: 0 }],
});
const child = agent("child", {
	parent_id: "main",
	description: "Look",
	spawn: { tool_call_id: "c1", request_id: "r1", called_at: 6, returned_at: 20 },
	started_at: 7,
	ended_at: 20,
	records: [record("child", "r3", 19, { sent_at: 9 })],
});

test("a session's events are valid, in order of time, and give the session back", () => {
	const session = sessionOf(main, child);
	const events = eventsOfSession(session, { agents: new Map(), replies: new Map(), calls: new Map() }).map((event) =>
		runEventSchema.parse(event),
	);
	expect(events.map(({ time }) => time)).toEqual(events.map(({ time }) => time).toSorted((a, b) => a - b));
	expect(sessionOfTree(foldEvents(events))).toEqual(session);
});

test("a request runs from its sending, or what its agent last heard, to its last block", () => {
	const { requests } = foldEvents(eventsOfSession(sessionOf(main, child)));
	expect(requests.map(({ id, started_at, ended_at }) => `${id} ${started_at}-${ended_at}`)).toEqual([
		"r1 0-6",
		"r3 9-19",
		"r2 20-30",
	]);
});

test("agents that are each other's parents keep their requests", () => {
	const loop = [
		["a", "b"],
		["b", "a"],
	].map(([id, parent_id]) => agent(id, { parent_id, records: [record(id, id, null)] }));
	const { agents, requests } = foldEvents(eventsOfSession(sessionOf(main, ...loop)));
	expect([agents.map(({ depth }) => depth), requests.length]).toEqual([[0, 1, 2], 4]);
});
