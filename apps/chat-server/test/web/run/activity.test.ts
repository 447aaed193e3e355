import { foldEvents } from "@fanmeter/events";
import { expect, test } from "vitest";
import { activityByAgent, Clock, overlapOf, statusOf } from "../../../web/src/run/activity.js";

const treeOf = (...events) => foldEvents(events.map((event, index) => ({ seq: index + 1, agent_id: "a", ...event })));
const started = { type: "run.started", time: 1000 };
const spawned = { type: "agent.spawned", time: 1100, parent_id: null, tool_call_id: null };
const asked = { type: "request.started", time: 1500, request_id: "1" };

test.each([
	{ rule: "no calls have no peak", spans: "", peak: 0, totalMs: 0 },
	{ rule: "a call that starts as another ends is not beside it", spans: "5-9 0-5", peak: 1, totalMs: 9 },
	{ rule: "calls that overlap in a chain are two at once", spans: "0-4 3-7 6-10", peak: 2, totalMs: 12 },
	{ rule: "calls inside one another all count", spans: "0-100 20-90 30-31", peak: 3, totalMs: 171 },
	{ rule: "an instant call is still a call", spans: "4-4", peak: 1, totalMs: 0 },
])("$rule", ({ spans, peak, totalMs }) => {
	const parsed = (spans.match(/\S+/g) ?? []).map((span) => span.split("-").map(Number));
	expect(overlapOf(parsed)).toMatchObject({ peak, totalMs });
});

test.each([
	{ rule: "an open call reaches to now", now: 3000, more: [], span: [500, 2000] },
	{ rule: "a slow clock puts no event off the axis", now: 0, more: [], span: [500, 500] },
	{
		rule: "a finished run's clock stands still",
		now: 9000,
		more: [{ type: "run.finished", time: 1800 }],
		span: [500, 800],
	},
])("$rule", ({ now, more, span }) => {
	const tree = treeOf(started, spawned, asked, ...more);
	const clock = new Clock(tree, now);
	expect([clock.span(tree.requests[0]), clock.elapsed]).toEqual([span, span[1]]);
});

test("an agent is queued until its first model call", () => {
	const statusAfter = (...events) => statusOf(activityByAgent(treeOf(started, spawned, ...events)).get("a"));
	expect([statusAfter(), statusAfter(asked)]).toEqual(["queued", "running"]);
});
