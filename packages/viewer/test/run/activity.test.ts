import { timeAgent } from "@fanmeter/analysis";
import { NO_SPEND } from "@fanmeter/events";
import { expect, test } from "vitest";
import { sortByAgent } from "../../src/run/activity.js";
import { Clock } from "../../src/run/clock.js";
import { describeWait, findStatus, formatSpendSoFar } from "../../src/run/doing.js";
import { countOpen } from "../../src/run/overlap.js";
import { traceEvents } from "../runs.js";

const started = { type: "run.started", time: 1000 };
const spawned = { type: "agent.spawned", time: 1000 };
const asked = { type: "request.started", time: 1500, request_id: "1" };
const sorted = (...events) => sortByAgent(traceEvents(started, spawned, ...events))[0];

test.each([
	{ rule: "no calls have no peak", spans: "", peak: 0 },
	{ rule: "a call that starts as another ends is not beside it", spans: "5-9 0-5", peak: 1 },
	{ rule: "calls that overlap in a chain are two at once", spans: "0-4 3-7 6-10", peak: 2 },
	{ rule: "calls inside one another all count", spans: "0-100 20-90 30-31", peak: 3 },
	{ rule: "an instant call is still a call", spans: "4-4", peak: 1 },
])("$rule", ({ spans, peak }) => {
	const parsed = [...spans.matchAll(/(\d+)-(\d+)/g)].map(([, from, to]) => ({ started_at: +from, ended_at: +to }));
	expect(countOpen(parsed).peak).toBe(peak);
});

test.each([
	{ rule: "an open call reaches to now", now: 3000, call: 1.5, wall: 2 },
	{ rule: "a slow clock puts no event off the axis", now: 0, call: 0, wall: 0.5 },
])("$rule", ({ now, call, wall }) => {
	const activity = sorted(asked);
	const clock = new Clock(activity, now);
	expect([clock.seconds(activity.agents.get("a").requests), clock.wallSeconds]).toEqual([call, wall]);
});

test("three equal tasks read alike, however long each queued", () => {
	const events = [0, 400, 900].flatMap((wait, index) => {
		const child = { agent_id: `child-${index}`, request_id: `r${index}` };
		return [
			{ ...spawned, ...child, parent_id: "a", depth: 1 },
			{ type: "agent.waiting", ...child, time: 1000, cause: "queue", until: null },
			{ ...asked, ...child, time: 1000 + wait },
			{ type: "agent.finished", ...child, time: 1500 + wait, status: "completed" },
		];
	});
	const activity = sorted(...events);
	const times = [...activity.agents.values()].slice(1).map((one) => timeAgent(one, new Clock(activity)));
	expect(times.map(({ seconds, waited }) => [seconds.toFixed(3), waited])).toEqual([
		["0.500", 0],
		["0.500", 0.4],
		["0.500", 0.9],
	]);
});

test("downtime is nobody's working time", () => {
	const activity = sorted(
		asked,
		{ type: "warning", code: "resumed", time: 61_500 },
		{ type: "agent.finished", status: "completed", time: 62_000 },
	);
	expect(timeAgent(activity.agents.get("a"), new Clock(activity)).seconds).toBe(1);
});

test("an idle night is cut out of the axis", () => {
	const night = 8 * 3_600_000;
	const answered = (request_id, time) => ({ type: "request.aborted", request_id, time, record: null });
	const clock = new Clock(
		sorted(asked, answered("1", 2000), { ...asked, request_id: "2", time: 2000 + night }, answered("2", 3000 + night)),
	);
	expect([clock.axisSeconds, clock.place(2000), clock.place(2000 + night)]).toEqual([2, 0.5, 0.5]);
});

test("an agent is queued until its first model call", () => {
	const statusAfter = (...events) => findStatus(sorted(...events).agents.get("a"));
	expect([statusAfter(), statusAfter(asked)]).toEqual(["queued", "running"]);
});

test.each([
	{ rule: "a call under way is no wait", events: [asked], now: 2000, want: null },
	{ rule: "taking turns is no wait", events: [{ type: "agent.waiting", cause: "queue", until: null }], want: null },
	{
		rule: "a rate limit says when it ends",
		events: [{ type: "agent.waiting", cause: "cooldown", until: 9000 }],
		want: `Rate limited, until ${new Date(9000).toLocaleTimeString(undefined, { timeStyle: "medium" })}`,
	},
	{ rule: "a silent model is named", events: [asked], now: 20_000, want: "Waiting for the model" },
	{
		rule: "an approval names its tool",
		events: [{ type: "approval.requested", tool_call_id: "c", name: "deploy" }],
		want: "Waiting for approval to use deploy",
	},
])("$rule", ({ events, now = 0, want }) => {
	expect(describeWait(traceEvents(started, spawned, ...events), now)).toBe(want);
});

test.each([
	{ rule: "no calls cost nothing", spend: { requests: 0 }, want: "$0.00" },
	{ rule: "a call in flight is not free", spend: { requests: 0 }, status: "running", want: "–" },
])("$rule", ({ spend, status = "completed", want }) => {
	expect(formatSpendSoFar({ ...NO_SPEND, requests: 2, ...spend }, status)).toBe(want);
});
