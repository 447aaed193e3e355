import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { advise, adviseSession } from "../../src/index.js";
import { arrival, bill, call, child, evenly, growing, HAIKU, OPUS, price, pricer, thread } from "./sessions.js";

const sessionsOf = (count, agents, header) =>
	growing(count, 0, 1).flatMap((at) => price(agents, { id: `${header?.user ?? "s"}${at}`, ...header }));
const find = (trees, code) => advise(trees, { pricer }).advice.find((advice) => advice.code === code);
const paced = (requests, options) =>
	thread(
		"main",
		requests.map((one, index) => ({ at: index * 10, ...one })),
		options,
	);
const sized = (...range) => growing(...range).map((prompt) => ({ prompt }));

describe("delegate-reading", () => {
	const reads = growing(4, 0, 1).map((by) => call("main", by, 10_000, { paths: [`/app/${by}.ts`] }));
	const reading = (later, calls = reads) => paced([...sized(4, 20_000, 10_100), ...later], { calls });
	const carried = sized(60, 60_400, 100);
	/** With the defaults: a brief of 300 tokens, a report of 2,500, and 12,000 read again in two requests. */
	const handedOver = [
		{ prompt: 20_000, output: 300 },
		{ prompt: 22_800, output: 150 },
		{ prompt: 28_950, output: 150 },
	];
	const reader = thread("reader", [...evenly(growing(4, 15_000, 10_100)), { prompt: 55_400, at: 40, output: 2500 }]);

	test("is the bill less that of the same work with a subagent, and names its stretches", () => {
		const saved = bill([reading(carried)]) - bill([paced([...handedOver, ...sized(60, 35_100, 100)])]) - bill([reader]);
		const advice = find(sessionsOf(3, [reading(carried)]), "delegate-reading");
		expect(advice).toMatchObject({
			basis: "estimate",
			saves_usd: expect.closeTo(3 * saved, 8),
			change: { tokens: 40_000 },
		});
		expect(advice.saves_low_usd).toBeLessThan(advice.saves_usd);
		expect(advice.saves_high_usd).toBeGreaterThan(advice.saves_usd);
		const stretch = {
			first_request: 0,
			last_request: 3,
			tokens: 40_000,
			later_requests: 60,
			saves_usd: expect.closeTo(saved, 8),
		};
		expect(advice.stretches).toMatchObject([stretch, stretch, stretch]);
		expect(adviseSession(price([reading(carried)])[0], pricer).stretches).toMatchObject([stretch]);
		expect([advice.setting.kind, advice.extra_settings[0].kind]).toEqual(["instruction", "agent"]);
		expect(advice.message).toContain("by default");
	});

	test.each([
		{ kind: "the session ends soon", agent: reading(carried.slice(0, 5)) },
		{
			kind: "it then edits those files",
			agent: reading(carried, [
				...reads,
				...reads.map(({ paths }, at) => call("main", 10 + at, 0, { kind: "edit", paths })),
			]),
		},
		{
			kind: "it runs a command between its reads",
			agent: reading(carried, [
				...reads,
				...growing(4, 0, 1).map((by) => call("main", by, 0, { kind: "shell", command: "make" })),
			]),
		},
	])("is not advised where $kind", ({ agent }) => {
		expect(find(sessionsOf(3, [agent]), "delegate-reading")).toBeUndefined();
	});

	test("gives back what a context that had to compact would have gone on to carry", () => {
		const full = sized(100, 60_400, 1000).map((one) => ({ ...one, output: 1000 }));
		const compacted = (marked) => [
			reading([
				...full,
				{ prompt: 30_000, after_compaction: marked, output: 1000 },
				...sized(20, 31_000, 1000).map((one) => ({ ...one, output: 1000 })),
			]),
		];
		const [forced, woundBack] = [true, undefined].map((marked) =>
			find(sessionsOf(3, compacted(marked)), "delegate-reading"),
		);
		expect(forced?.saves_usd ?? 0).toBeLessThan(woundBack.saves_usd - 1);
	});

	test("takes the model and the floor of the user's own reading subagents", () => {
		const scout = child("a", evenly([9000, 30_000], 50), { model: HAIKU, by: 5 });
		const advice = find(sessionsOf(3, [reading(carried), scout]), "delegate-reading");
		expect(advice.extra_settings[0].fields.model).toBe(HAIKU);
		expect(advice.message).toContain("9K tokens to start and 30% read again, as in your 3 subagents");
	});
});

/** With the defaults: a summary of 5,000 tokens, 10,000 kept, and 10,000 read again in five requests. */
const compactionAt = (prompt, restarted) => [
	{ prompt, output: 5000 },
	...sized(5, restarted, 2000).map((one) => ({ ...one, output: 150 })),
];

test("long-context pays for each summary, rebuild and reading again, and takes the highest threshold that will do", () => {
	const head = [{ prompt: 20_000 }, { prompt: 150_000 }];
	const ran = [paced([...head, ...sized(200, 150_100, 100)], { model: OPUS })];
	const compacted = [paced([...head, ...compactionAt(150_000, 30_100), ...sized(200, 40_100, 100)], { model: OPUS })];
	const advice = find(price(ran), "long-context");
	const chosen = { tokens: 150_000, compactions: 1, saves_usd: expect.closeTo(bill(ran) - bill(compacted), 8) };
	expect(advice).toMatchObject({
		basis: "estimate",
		saves_usd: chosen.saves_usd,
		setting: { values: { autoCompactWindow: 183_000 } },
	});
	expect(advice.thresholds).toMatchObject([chosen, { tokens: 125_000 }, { tokens: 100_000 }]);
});

test("cold-return compacts while the cache is warm, and is a habit with no edit", () => {
	const head = [{ prompt: 20_000 }, { prompt: 150_000 }];
	const afterPause = (requests) => requests.map((one, index) => ({ ...one, at: 7200 + index }));
	const ran = [paced([...head, ...afterPause(sized(3, 150_100, 100))])];
	const [summary, ...rereads] = compactionAt(150_000, 30_100);
	const compacted = [paced([...head, summary, ...afterPause([...rereads, ...sized(3, 40_100, 100)])])];
	const saves_usd = expect.closeTo(3 * (bill(ran) - bill(compacted)), 8);
	expect(find(sessionsOf(3, ran), "cold-return")).toMatchObject({
		saves_usd,
		setting: null,
		action: expect.stringContaining("/compact"),
	});
});

describe("prefix", () => {
	const tools = { Read: 10_000, Edit: 2000, Workflow: 3000, mcp__tracker__find: 5000 };
	const parts = Object.entries(tools).map(([name, tokens]) => ({ kind: "tool", name, bytes: tokens * 3.5 }));
	const starting = (floor, calls = []) => [
		paced(sized(30, floor, 100), {
			calls,
			arrivals: floor === 20_000 ? [arrival("main", 0, "shape", floor, { parts })] : [],
		}),
	];

	test("leaves out what no session used, but never a tool that work needs", () => {
		const saves_usd = expect.closeTo(10 * (bill(starting(20_000)) - bill(starting(12_000))), 8);
		const deny = (advice) => advice.setting.values.permissions.deny;
		const advice = find(sessionsOf(10, starting(20_000)), "prefix");
		expect([advice.saves_usd, deny(advice)]).toEqual([saves_usd, ["Workflow", "mcp__tracker"]]);
		const user = price(starting(20_000, [call("main", 0, 0, { name: "mcp__tracker__close", kind: "other" })]));
		expect(deny(find([...sessionsOf(10, starting(20_000)), ...user], "prefix"))).toEqual(["Workflow"]);
		expect(find(sessionsOf(9, starting(20_000)), "prefix")).toBeUndefined();
	});

	test("sets a person's against their colleagues', as a ceiling", () => {
		const team = [
			...sessionsOf(3, starting(42_000), { user: "ann" }),
			...sessionsOf(3, starting(27_000), { user: "bob" }),
		];
		const { advice, says } = advise(team, { pricer });
		const saves_usd = expect.closeTo(3 * (bill(starting(42_000)) - bill(starting(27_000))), 8);
		expect(advice.filter(({ code }) => code === "prefix")).toMatchObject([
			{ user: "ann", basis: "ceiling", saves_usd },
		]);
		expect(says.team).toContain("42K tokens for ann");
	});
});

test("on any session, every figure is finite, within its range and below the bill, and periods add up", () => {
	const request = fc.record({
		tokens: fc.nat(30_000),
		seconds: fc.constantFrom(5, 5, 5, 5, 400, 5000, 90_000),
		compacts: fc.integer({ min: 0, max: 25 }),
		kind: fc.constantFrom("read", "read", "search", "shell"),
	});
	const property = fc.property(
		fc.array(request, { minLength: 60, maxLength: 90 }),
		fc.constantFrom(OPUS, "gpt-5.5"),
		(steps, model) => {
			let [prompt, at] = [20_000, 0];
			const requests = steps.map(({ tokens, seconds, compacts }) => {
				const one = { prompt, at, after_compaction: prompt === 30_001 || undefined };
				[prompt, at] = [compacts === 0 && prompt > 150_000 ? 30_001 : prompt + 100 + tokens, at + seconds];
				return one;
			});
			const calls = steps.map(({ tokens, kind }, by) => call("main", by, tokens, { kind }));
			const trees = sessionsOf(3, [thread("main", requests, { calls, model })]);
			const { advice, together, totals, replays } = advise(trees, { pricer });
			for (const { saves_low_usd: low, saves_usd, saves_high_usd: high } of advice)
				expect(low <= saves_usd && saves_usd <= high && high < totals.cost_usd).toBe(true);
			for (const usd of Object.values(together)) expect(usd).toBeLessThan(totals.cost_usd);
			const halves = [{ until: "2026-09-03" }, { since: "2026-09-04" }].map((range) =>
				advise(trees, { pricer, ...range }),
			);
			expect(halves[0].replays.cache_1h + halves[1].replays.cache_1h).toBeCloseTo(replays.cache_1h, 6);
		},
	);
	fc.assert(property, { seed: 23, numRuns: 12 });
});
