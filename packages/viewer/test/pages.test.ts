import { meter, subtotalOf } from "@fanmeter/metering";
import { expect, test } from "vitest";
import { listPeriods } from "../src/history/periods.js";
import { renderMeterPage, renderTracePage } from "../src/pages.js";
import { priceEvents, readPage, request, runWith, traceEvents } from "./runs.js";

const start = [{ type: "run.started" }, { type: "agent.spawned" }];
const noon = (day) => new Date(2026, 0, day, 12).getTime();
const meterDays = (...days) =>
	meter([
		subtotalOf(
			priceEvents(
				...start,
				...days.map(({ day, ...more }, index) => request(`${index}`, { time: noon(day), ...more })),
			),
		),
	]);
const tracePage = (events, options) => readPage(renderTracePage(traceEvents(...events), options));

test("a goal, a description and an agent type are shown whole", () => {
	const [goal, agent_type] = [`${"word ".repeat(2000)}end of goal`, "a-reviewer-with-a-very-long-name-indeed"];
	const child = {
		type: "agent.spawned",
		agent_id: "b",
		parent_id: "a",
		depth: 1,
		agent_type,
		goal,
		description: "Find the leak",
	};
	const text = tracePage([...start, child], { detail: true });
	for (const want of [goal, `${agent_type} #1`, "Find the leak"]) expect(text).toContain(want);
});

test.each([
	{ status: "unknown", want: "The input does not record how the run ended." },
	{ status: "failed", want: "The run failed." },
	{ status: "limit", want: "The run hit a limit." },
])("a status of $status reads: $want", ({ status, want }) => {
	expect(tracePage(runWith("x", { status }))).toContain(want);
});

test("terminal escapes and direction marks do not reach the page", () => {
	const hostile = "a\u001b[31mb\u001b]0;title\u0007c\u202ed\u2066e\u200ff\u009b1mg";
	const events = runWith(hostile, { agent_type: hostile, model: hostile, tool: hostile });
	const pages = [
		renderTracePage(traceEvents(...events), { detail: true }),
		renderMeterPage(meter([subtotalOf(priceEvents(...events))]), { detail: true }),
	];
	for (const html of pages) {
		expect(html).toContain("abcdefg");
		expect(html).not.toMatch(/(?![\n\t])[\p{Cc}\p{Bidi_Control}]/u);
	}
});

test("a run of no length has one label on its axis, and no figure that is not a number", () => {
	const html = renderTracePage(traceEvents(...start, request("1"), { type: "run.finished", status: "completed" }));
	expect(readPage(/<div class="axis">.*?<\/div>/.exec(html)[0]).trim()).toBe("0 s");
	expect(html).not.toMatch(/NaN|Infinity/);
});

test("the calls that touched some files are listed, and the files only with detail", () => {
	const trace = traceEvents(...runWith("x"));
	trace.touching = { glob: "src/**", parent_touched: false, calls: [{ ...trace.tool_calls[1], paths: ["src/a.ts"] }] };
	const [shared, whole] = [false, true].map((detail) => readPage(renderTracePage(trace, { detail })));
	expect(shared).toContain("The parent did not touch them. Subagents touched them in 1 call.");
	expect([shared.includes("src/"), whole.includes("Explore #1 Read src/a.ts")]).toEqual([false, true]);
});

test("a compaction is marked on the context", () => {
	const sized = (id, input_tokens, more) => request(id, { usage: { input_tokens }, ...more });
	const text = tracePage([
		...start,
		sized("1", 20_000),
		sized("2", 90_000),
		sized("3", 30_000, { after_compaction: true }),
	]);
	expect(text).toContain("main began with 20K tokens and reached 90K, over 3 requests, with 1 compaction.");
	expect(text).toContain("3 After a compaction 30,000");
});

test("a thousand compactions are all counted, and drawn as a hundred marks", () => {
	const requests = Array.from({ length: 1000 }, (_, index) => request(`${index}`, { after_compaction: true }));
	const html = renderTracePage(traceEvents(...start, ...requests));
	expect(html).toContain("with 1,000 compactions.");
	expect(html.match(/data-crowded="true" style/g)).toHaveLength(100);
});

test("an estimated request is not shown as a lower bound", () => {
	const text = tracePage([...start, request("1", { exact: false, estimated: true })]);
	expect(text).toMatch(/Output 1 \S+ ≈ \$0\.0100/);
	expect(text).not.toContain("≥ $");
});

test("days keep their marks: an unpriced one is not free, and the dearest is named", () => {
	const days = meterDays({ day: 1, model: "home-made" }, { day: 2, exact: false }, { day: 3 }, { day: 3 });
	const text = readPage(renderMeterPage(days));
	expect(text).toContain("2026-01-03 $0.0200 $0.0200 2026-01-02 ≥ $0.0100 ≥ $0.0100 2026-01-01 no price no price");
	expect(text).toContain("The dearest day was 2026-01-03, at $0.0200.");
});

test.each([
	{ last: 3, unit: "day", count: 3, labels: ["1 Jan", "3 Jan"] },
	{ last: 400, unit: "week", count: 58, labels: ["29 Dec 2025", "1 Feb 2027"] },
	{ last: 1000, unit: "month", count: 33, labels: ["Jan 2026", "Sep 2028"] },
])("$last days are drawn by $unit, and lose no dollar", ({ last, unit, count, labels }) => {
	const { periods, ...grain } = listPeriods(meterDays({ day: 1 }, { day: 2 }, { day: last }), () => 0);
	expect([grain.unit, periods.length, periods[0].label, periods.at(-1).label]).toEqual([unit, count, ...labels]);
	expect(periods.reduce((sum, { total }) => sum + total.cost_usd, 0)).toBeCloseTo(0.03, 10);
});

test("by shows its splits alone", () => {
	const titles = (by) =>
		[...renderMeterPage(meterDays({ day: 1 }), { by }).matchAll(/<h2>(.*?)<\/h2>/g)].map(([, title]) => title);
	expect(titles(["thread", "day"])).toEqual(["Spend by day", "By thread"]);
	expect(titles(undefined)).toEqual(["Spend by day", "The dearest sessions", "By agent type", "By model"]);
});

test("sessions that start together get ids that tell them apart, and a command names the page's folder", () => {
	const ids = ["019f0060-033e-7a01-8000-000000000001", "019f0060-033e-7b02-8000-000000000002"];
	const sessions = ids.map((session_id) =>
		subtotalOf(priceEvents({ type: "run.started", session_id }, start[1], request(session_id))),
	);
	const [shared, whole] = [false, true].map((detail) =>
		readPage(renderMeterPage(meter(sessions), { detail, paths: ["logs/"] })),
	);
	expect(shared).toMatch(/019f0060-033e-7a01 .*019f0060-033e-7b02 /);
	expect([shared.includes("logs/"), shared.includes("fanmeter trace PATH ID")]).toEqual([false, true]);
	expect(whole).toContain("fanmeter trace logs/ ID");
});

/** An agent that lives from one second to another, and is in a request for each span of `busy`. */
function live(agent_id, parent_id, [from, to], busy, more = {}) {
	return [
		{ type: "agent.spawned", time: from * 1000, agent_id, parent_id, agent_type: agent_id, ...more },
		...busy.flatMap(([sent, ended]) => [
			{ type: "request.started", time: sent * 1000, agent_id, request_id: agent_id + sent },
			request(agent_id + sent, { time: ended * 1000, agent_id }),
		]),
		{ type: "agent.finished", time: to * 1000, agent_id, status: "completed" },
	];
}

const waitFor = (from, to) => [
	{ type: "tool.called", time: from * 1000, request_id: "a0", tool_call_id: "w", name: "wait_agent", kind: "wait" },
	{ type: "tool.finished", time: to * 1000, tool_call_id: "w", output: "", is_error: false },
];

test.each([
	{
		rule: "a compaction is no subagent",
		events: [
			live("a", null, [0, 20], [[0, 1]]),
			live("short", "a", [1, 3], [[1, 3]]),
			live("compaction", "a", [3, 20], [[3, 20]], { origin: "upkeep" }),
		],
		want: "for 2.00 s, was short #1",
	},
	{
		rule: "a call that waits for a subagent does not hide it",
		events: [
			live(
				"a",
				null,
				[0, 10],
				[
					[0, 1],
					[9, 10],
				],
			),
			live("b", "a", [1, 8], [[1, 8]]),
			waitFor(2, 9),
		],
		want: "for 7.00 s, was b #1",
	},
	{
		rule: "a subagent answers for those below it",
		events: [
			live("a", null, [0, 20], [[0, 1]]),
			live("b", "a", [1, 9], [[1, 9]]),
			live("c", "a", [9, 20], [[9, 13]]),
			live("d", "c", [13, 20], [[13, 20]]),
		],
		want: "for 11.0 s, was c #2 For 7.00 s of that, it waited for d #3",
	},
	{
		rule: "a subagent holds nothing up between its turns",
		events: [
			live(
				"a",
				null,
				[0, 20],
				[
					[0, 1],
					[3, 12],
					[16, 17],
				],
			),
			live(
				"b",
				"a",
				[1, 20],
				[
					[1, 3],
					[17, 20],
				],
			),
			live("c", "a", [12, 16], [[12, 16]]),
		],
		want: "for 5.00 s, was b #1",
	},
])("who held the run up: $rule", ({ events, want }) => {
	expect(tracePage([start[0], ...events.flat().sort((a, b) => a.time - b.time)])).toContain(want);
});
