import { expect, test } from "vitest";
import { foldEvents, runEventSchema, TreeFold } from "../src/index.js";

const ROOT = { type: "agent.spawned", parent_id: null, depth: 0, agent_type: "main", tool_call_id: null, goal: "go" };
const REQUEST = { type: "request.started", request_id: "r", reserved_usd: 1 };

/** Each event comes a second after the one before it. */
const inTurn = (...bodies) =>
	[ROOT, ...bodies].map((body, index) =>
		runEventSchema.parse({ seq: index + 1, time: index * 1000, run_id: "run", agent_id: "main", ...body }),
	);

test("a wait lasts until the next wait or request, and a tree that was taken keeps it open", () => {
	const events = inTurn(
		{ type: "agent.waiting", cause: "retry", until: 1900, detail: "HTTP 500", retry: 1 },
		{ type: "agent.waiting", cause: "queue", until: null },
		REQUEST,
	);
	const fold = new TreeFold();
	const trees = events.map((event) => fold.add(event) ?? fold.tree());
	expect(trees[1].agents[0].waits).toEqual([
		{ cause: "retry", until: 1900, detail: "HTTP 500", retry: 1, started_at: 1000, ended_at: null },
	]);
	expect(trees[3].agents[0].waits.map(({ ended_at }) => ended_at)).toEqual([2000, 3000]);
});

test("an approval is open until it is decided", () => {
	const events = inTurn(
		{ type: "approval.requested", tool_call_id: "c", name: "pay", input: {} },
		{ type: "run.paused" },
		{ type: "approval.decided", tool_call_id: "c", approved: false, reason: "Too dear." },
	);
	expect(foldEvents(events.slice(0, 3)).approvals).toMatchObject([{ name: "pay", approved: null }]);
	expect(foldEvents(events).approvals).toMatchObject([{ approved: false, reason: "Too dear.", ended_at: 3000 }]);
});

test("a lost request ends when its process did, and keeps what it had streamed apart", () => {
	const { requests, downtime } = foldEvents(
		inTurn(
			REQUEST,
			{ type: "text.delta", request_id: "r", text: "Hal" },
			{ type: "warning", code: "resumed", message: "", time: 90_000 },
			{ type: "request.aborted", request_id: "r", record: null, reason: "lost", time: 90_001 },
		),
	);
	expect(requests).toMatchObject([{ ended_at: 2000, text: "", cut_text: "Hal", reason: "lost" }]);
	expect(downtime).toEqual([{ started_at: 2000, ended_at: 90_000 }]);
});

test("an event of an unknown type changes nothing but last_seq", () => {
	const events = inTurn(REQUEST);
	const later = { type: "agent.dreamed", seq: 3, time: 0, run_id: "run", agent_id: "main" };
	expect(foldEvents([...events, later])).toEqual({ ...foldEvents(events), last_seq: 3 });
});
