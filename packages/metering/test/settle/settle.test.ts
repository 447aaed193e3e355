import { readFileSync } from "node:fs";
import { join } from "node:path";
import { foldEvents } from "@fanmeter/events";
import { CAPTURES, capture, rowsOf } from "@fanmeter/samples/captures";
import { at, folderOf, reply, result, spawn, usage } from "@fanmeter/samples/transcripts";
import { parseStream } from "@fanmeter/stream-parser";
import { describe, expect, test } from "vitest";
import { createPricer, priceRun, spendOf } from "../../src/index.js";
import { billed, meterOf } from "../meter.js";

test.each(CAPTURES)("$name: a run's bill is the API's, by cache class and by thread", ({ streams, ledger }) => {
	const tree = foldEvents(parseStream(streams.map((file) => readFileSync(file, "utf8")).join("")));
	const { total, charges } = priceRun(tree, createPricer());
	const spendOn = (key, value) =>
		spendOf(
			charges.filter((charge) => charge[key] === value),
			"share",
		);
	const classes = (rows) => {
		const sum = (pick) => rows.reduce((sum, { usage }) => sum + pick(usage), 0);
		const { input_tokens, output_tokens, cache_read_input_tokens } = billed(rows);
		const [short, long] = ["5m", "1h"].map((life) =>
			sum((usage) => usage.cache_creation[`ephemeral_${life}_input_tokens`]),
		);
		return {
			input_tokens,
			output_tokens,
			cache_read_tokens: cache_read_input_tokens,
			cache_write_5m_tokens: short,
			cache_write_1h_tokens: long,
		};
	};
	expect(total).toMatchObject({ usage: classes(ledger), exact: true });
	expect(spendOn("thread", "main")).toMatchObject({
		usage: classes(ledger.filter(({ agent }) => agent === "main")),
		exact: true,
	});
	for (const { model } of charges)
		expect(spendOn("model", model).usage).toEqual(classes(ledger.filter((row) => row.model === model)));
	expect(total.cost_usd).toBeCloseTo(
		tree.stated.reduce((sum, { cost_usd }) => sum + cost_usd, 0),
		9,
	);
	if (total.requests === ledger.length)
		expect(spendOn("thread", "subagent").usage).toEqual(classes(ledger.filter(({ agent }) => agent !== "main")));
});

test("a stream's own cost stands, and the gap from ours is reported", async () => {
	const { streams } = capture("2.1.229/mixed");
	const meter = await meterOf(streams);
	expect(meter.totals.cost_usd).toBeCloseTo(rowsOf(streams[0]).at(-1).total_cost_usd, 9);
	expect([meter.cost_gap_usd.toFixed(4), meter.warnings]).toMatchObject(["0.0298", [{ code: "cost-gap" }]]);
});

test.each(["2.1.229/resumed", "2.1.358/resumed", "2.0.76/forked"])(
	"%s: a stream repairs its own process alone",
	async (name) => {
		const { streams, projects } = capture(name);
		const output = async (paths) => (await meterOf(paths)).totals.output_tokens;
		const [none, first, second, both] = await Promise.all(
			[[], [streams[0]], [streams[1]], streams].map((some) => output([...some, projects])),
		);
		expect(first - none + (second - none)).toBe(both - none);
	},
);

test("a copy of a stream, or its result alone, adds nothing", async () => {
	const { streams, projects, ledger } = capture("2.1.229/nested");
	const folder = folderOf({
		"copy.jsonl": rowsOf(streams[0]),
		"result.json": rowsOf(streams[0]).slice(-1),
		"array.json": [rowsOf(streams[0])],
	});
	for (const paths of [
		[...streams, folder],
		[join(folder, "result.json"), projects],
		[join(folder, "result.json")],
		[join(folder, "array.json")],
	]) {
		expect((await meterOf(paths)).totals).toMatchObject(billed(ledger));
	}
});

const stated = (inputTokens, outputTokens, costUSD) => ({ inputTokens, outputTokens, costUSD });
const checkpoint = (modelUsage, more = {}) => ({
	type: "cost-state",
	sessionId: "s",
	startTime: Date.parse(at(0)),
	modelUsage,
	...more,
});
const first = reply("m1", usage(1000, 100));
const HAIKU = "claude-haiku-4-5";

test.each([
	{
		rule: "a compaction that only the totals hold is unattributed",
		rows: [first, checkpoint({ [HAIKU]: stated(3000, 100, 0) })],
		want: {
			totals: { input_tokens: 3000 },
			by_agent_type: { unattributed: { input_tokens: 2000, cost_usd: 0.002, messages: 0 } },
		},
	},
	{
		rule: "a later checkpoint repeats an earlier one",
		rows: [
			first,
			checkpoint({ [HAIKU]: stated(3000, 100, 0) }),
			reply("m2", usage(500, 1), { second: 9 }),
			checkpoint({ [HAIKU]: stated(3500, 101, 0) }),
		],
		want: { totals: { input_tokens: 3500 } },
	},
	{
		rule: "totals that began after a request do not hold it",
		rows: [
			first,
			reply("m2", usage(500, 1), { second: 9 }),
			checkpoint({ [HAIKU]: stated(700, 1, 0) }, { startTime: Date.parse(at(5)) }),
		],
		want: { totals: { input_tokens: 1700 } },
	},
	...["claude-haiku-4-5-20251001[1m]", "us.anthropic.claude-haiku-4-5-20251001-v1:0", "arn:aws:bedrock:profile/x"].map(
		(name) => ({
			rule: `totals under the name ${name} are not added on top`,
			rows: [first, checkpoint({ [name]: stated(1000, 100, 9) })],
			want: { totals: { input_tokens: 1000, cost_usd: 0.0015 } },
		}),
	),
	{
		rule: "a stated cost prices a model that we do not know",
		rows: [reply("m1", usage(1, 1), { model: "new" }), checkpoint({ new: stated(1, 1, 2) })],
		want: { totals: { cost_usd: 2, lower_bound: false }, unpriced_models: [] },
	},
	{
		rule: "a guessed cost does not",
		rows: [
			reply("m1", usage(1, 1), { model: "new" }),
			checkpoint({ new: stated(1, 1, 2) }, { hasUnknownModelCost: true }),
		],
		want: { totals: { cost_usd: 0, lower_bound: true }, unpriced_models: ["new"] },
	},
])("$rule", async ({ rows, want }) => {
	expect(await meterOf([folderOf({ "s.jsonl": rows })])).toMatchObject(want);
});

test.each([
	{ held_usd: 1, lower_bound: true },
	{ held_usd: 0, lower_bound: false },
])(
	"an engine call that ended with no usage and holds $held_usd dollars: lower bound $lower_bound",
	async ({ held_usd, lower_bound }) => {
		const events = [
			{ type: "agent.spawned", parent_id: null, depth: 0, agent_type: "main", tool_call_id: null, goal: "" },
			{ type: "request.aborted", request_id: "1", record: null, reason: "lost", held_usd },
		].map((event, index) => ({ ...event, seq: index + 1, time: 0, run_id: "r", agent_id: "main" }));
		expect((await meterOf([folderOf({ "run.jsonl": events })])).totals).toMatchObject({ messages: 0, lower_bound });
	},
);

describe("the streams of a session that was forked on 2.1.280", () => {
	const { streams, ledger } = capture("2.1.280/resumed");
	const [original, resumed] = streams.map(rowsOf).sort((a, b) => a.at(-1).total_cost_usd - b.at(-1).total_cost_usd);
	const as = (session_id, rows) => JSON.parse(JSON.stringify(rows).replaceAll(original[0].session_id, session_id));
	const anew = (rows) => JSON.parse(JSON.stringify(rows).replace(/"(msg|toolu)_01/g, '"$1_02'));
	const costOf = async (...files) =>
		(await meterOf([folderOf(Object.fromEntries(files.map((rows, n) => [`${n}.jsonl`, rows])))])).totals;
	const [first, both] = [original, resumed].map((rows) => rows.at(-1).total_cost_usd);

	test("count the original once", async () => {
		const totals = await costOf(as("fork", resumed), original);
		expect(totals).toMatchObject({ ...billed(ledger), cost_usd: expect.closeTo(both, 9) });
	});

	test("count it once for two forks", async () => {
		const totals = await costOf(original, as("fork", resumed), as("other", anew(resumed)));
		expect(totals.cost_usd).toBeCloseTo(first + 2 * (both - first), 9);
	});

	test("are not taken for a fork of a run that merely costs less", async () => {
		const unrelated = as("unrelated", anew(original));
		unrelated.at(-1).modelUsage["claude-opus-4-6"].inputTokens -= 1;
		const alone = (await costOf(unrelated)).cost_usd;
		expect((await costOf(unrelated, as("fork", resumed))).cost_usd).toBeCloseTo(alone + both, 9);
	});
});

test("a model that is priced as its relative is an estimate, and a warning names it", async () => {
	const rows = [reply("msg_1", usage(1e6, 0), { model: "claude-opus-6" }), reply("msg_2", usage(1e6, 0))];
	const { totals, by_model, warnings, unpriced_models } = await meterOf([folderOf({ "s.jsonl": rows })]);
	expect(totals).toMatchObject({ cost_usd: 5, estimated: true, lower_bound: false });
	expect([by_model["claude-haiku-4-5"].estimated, unpriced_models]).toEqual([undefined, []]);
	expect(warnings).toEqual([{ code: "estimated", message: expect.stringContaining("claude-opus-6 is priced as") }]);
});

test("a lower bound says how much is missing: output that was not logged, and a subagent whose file is gone", async () => {
	const opus = { model: "claude-opus-4-6" };
	const content = [{ type: "text", text: "x".repeat(3003) }];
	const { totals } = await meterOf([
		folderOf({
			"s.jsonl": [
				reply("msg_1", usage(10, 1), { ...opus, content, stop_reason: null }),
				reply("msg_2", usage(10, 1), { ...opus, content: [spawn("c1", "Plan"), spawn("c2", "Plan")] }),
				reply("msg_3", usage(40_000, 0), { ...opus, agentId: "a" }),
				result("c1", { agentId: "a" }),
				result("c2", { agentId: "gone" }),
			],
		}),
	]);
	expect(totals).toMatchObject({ lower_bound: true, missing_usd: expect.closeTo((1000 * 25 + 40_000 * 5) / 1e6, 9) });
});
