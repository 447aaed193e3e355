import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readThreads } from "../../src/advice/replay/threads.js";
import { bookCauses } from "../../src/causes/book.js";
import { advise, explainSession } from "../../src/index.js";
import { adviseFiles, meterFiles } from "../../src/node.js";
import { arrival, call, DAY, evenly, OPUS, price, pricer, report, SONNET, thread } from "../advice/sessions.js";
import { CAPTURES } from "../histories.js";

const sum = (values) => values.reduce((all, value) => all + value, 0);
const dollars = (split) => sum(Object.values(split).map(({ cost_usd }) => cost_usd));
const stacks = (agent) => explainSession(price([agent])[0], pricer).agents[0].requests.map(({ tokens }) => tokens);

test("whatever a thread did, its spans add up to each prompt, and its causes to each day's bill", () => {
	const tokens = fc.oneof(fc.constant(0), fc.nat(3000), fc.nat(150_000));
	const request = fc.record({
		pause: fc.constantFrom(5, 400, DAY),
		model: fc.constantFrom(SONNET, SONNET, OPUS, "gpt-5.4", "home-made"),
		exact: fc.boolean(),
		after_compaction: fc.constantFrom(false, false, false, true),
		web_searches: fc.constantFrom(0, 0, 2),
		thinking_tokens: fc.option(tokens, { nil: undefined }),
		thinking_bytes: tokens,
		cost_usd: fc.option(fc.double({ min: 0.01, max: 5, noNaN: true }), { nil: undefined, freq: 2 }),
		usage: fc.record({
			input_tokens: tokens,
			cache_write_5m_tokens: tokens,
			cache_write_1h_tokens: tokens,
			cache_read_tokens: tokens,
			output_tokens: tokens,
		}),
		results: fc.array(tokens, { maxLength: 3 }),
		kinds: fc.subarray(["prompt", "injected", "summary", "shape"]),
	});
	const property = fc.property(fc.array(request, { minLength: 1, maxLength: 10 }), fc.boolean(), (requests, forked) => {
		let at = 0;
		const agent = thread(
			"main",
			requests.map(({ pause, results, kinds, ...rest }) => {
				at += pause;
				return { prompt: 0, at, ...rest };
			}),
			{
				forked,
				calls: requests.flatMap(({ results }, index) => results.map((size) => call("main", index, size))),
				arrivals: requests.flatMap(({ kinds }, index) =>
					kinds.map((kind) =>
						arrival("main", index, kind, 500, { parts: [{ kind: "tool", name: `t${index % 3}`, bytes: 900 }] }),
					),
				),
			},
		);
		const [tree] = price([agent]);
		stacks(agent).forEach((stack, index) => {
			const { output_tokens, ...prompt } = requests[index].usage;
			if (sum(Object.values(prompt)) > 0) expect(sum(Object.values(stack))).toBe(sum(Object.values(prompt)));
			expect(Math.min(...Object.values(stack))).toBeGreaterThanOrEqual(0);
		});
		const nameDay = (time) => String(Math.floor(time / DAY / 1000));
		for (const { day, rows } of bookCauses(tree, readThreads(tree, pricer), { nameDay, files: true }).days) {
			const billed = sum(tree.charges.map(({ time, cost_usd }) => (nameDay(time) === day ? (cost_usd ?? 0) : 0)));
			expect(dollars(rows)).toBeCloseTo(billed, 8);
		}
	});
	fc.assert(property, { seed: 22, numRuns: 300 });
});

test.each(["projects", "streams"])("the causes of every release's %s add up, and advise has the same", async (kind) => {
	const paths = CAPTURES.flatMap((one) => one[kind] ?? []);
	const [{ totals, by_cause, by_tool, by_prefix, cause_rows }, advice] = [
		await meterFiles(paths, { causes: true }),
		await adviseFiles(paths),
	];
	expect(dollars(cause_rows)).toBeCloseTo(totals.cost_usd, 8);
	expect(dollars(by_cause)).toBeCloseTo(totals.cost_usd, 8);
	expect(dollars(by_tool)).toBeCloseTo(by_cause.result.cost_usd, 8);
	expect(dollars(by_prefix)).toBeCloseTo(by_cause.prefix.cost_usd, 8);
	expect(advice.by_cause.result.cost_usd).toBeCloseTo(by_cause.result.cost_usd, 8);
});

describe("a result", () => {
	const calls = [call("main", 0, 8000, { paths: ["/a.ts"] })];

	test("costs its write and each later read", () => {
		const [{ calls: explained }] = explainSession(
			price([thread("main", evenly([20_000, 28_100, 28_200, 28_300]), { calls })])[0],
			pricer,
		).agents;
		const cost_usd = expect.closeTo((8000 * (3.75 + 2 * 0.3)) / 1e6, 9);
		expect(explained).toMatchObject([{ tool: "Read", files: ["/a.ts"], tokens: 8000, requests: 3, cost_usd }]);
	});

	test("is carried at the cost of the day that carries it", () => {
		const requests = [...evenly([20_000, 28_100]), { prompt: 28_200, at: DAY }];
		const { by_tool } = report([thread("main", requests, { calls })], { since: "2026-09-02" });
		expect(by_tool.Read).toEqual({ calls: 0, tokens: 0, cost_usd: expect.closeTo((8000 * 3.75) / 1e6, 9) });
	});

	test("is not blamed for growth that its size cannot explain", () => {
		const [, stack] = stacks(thread("main", evenly([20_000, 30_100]), { calls: [call("main", 0, 10)] }));
		expect([stack.result < 200, stack.other > 9800]).toEqual([true, true]);
	});

	test("is not blamed for a reply whose size was not logged", () => {
		const requests = evenly([20_000, 29_000], 0, { output: 1, exact: false, text_bytes: 0 });
		const [, stack] = stacks(thread("main", requests, { calls: [call("main", 0, 3000, { input_bytes: 21_000 })] }));
		expect([stack.reply, stack.result]).toEqual([expect.closeTo(6000, -1), expect.closeTo(3000, -1)]);
	});
});

test("a shrink at a new turn is dropped reasoning, and no compaction", () => {
	const requests = [
		{ prompt: 20_000, at: 0, output: 15_100, thinking_tokens: 15_000 },
		{ prompt: 39_100, at: 10 },
		{ prompt: 24_400, at: 20, read: 20_000 },
	];
	const agent = thread("main", requests, {
		calls: [call("main", 0, 4000)],
		arrivals: [arrival("main", 2, "prompt", 200)],
	});
	expect(stacks(agent)[2]).toMatchObject({ prefix: 20_000, result: 4000, reply: 200, prompt: 200, summary: 0 });
	expect(report([agent]).rebuilds).toMatchObject({ compacted: { count: 0 }, "new-turn": { count: 1 } });
});

test("the prefix is split by what the client logged, and what no session used is named", () => {
	const part = (kind, name, tokens) => ({ kind, name, bytes: tokens * 3.5 });
	const tools = [
		part("tool", "Read", 1000),
		part("tool", "mcp__jira__find", 2000),
		part("tool", "mcp__jira__add", 3000),
	];
	const arrivals = [
		arrival("main", 0, "shape", 9000, { parts: [part("system", "", 3000), ...tools] }),
		arrival("main", 0, "injected", 1000, {
			parts: [part("skill", "ship", 400), part("skill", "plan", 300), part("memory", "/CLAUDE.md", 300)],
		}),
	];
	const first = thread("main", evenly([10_000, 10_200]), { arrivals, calls: [call("main", 0, 100)] });
	const typed = arrival("main", 0, "prompt", 0, { name: "skill", parts: [part("skill", "ship", 0)] });
	const second = thread("main", evenly([100]), { arrivals: [typed] });
	const { by_prefix } = advise([...price([first]), ...price([second], { id: "other" })], { pricer });
	expect(by_prefix).toMatchObject({
		"mcp jira": {
			tokens: expect.closeTo(5000, -1),
			used: false,
			threads: 1,
			cost_usd: expect.closeTo((5000 * 4.05) / 1e6, 4),
		},
		"tool Read": { used: true },
		"skill ship": { used: true },
		"skill plan": { used: false },
		system: { tokens: 3000, used: null },
		"memory /CLAUDE.md": { used: null },
	});
});

test.each([
	{ cause: "prefix-changed", options: { arrivals: [arrival("main", 1, "shape", 100)] } },
	{ cause: "prefix-changed", next: { effort: "high" } },
	{ cause: "skill-loaded", options: { calls: [call("main", 0, 100, { kind: "other", skill: "ship" })] } },
	{ cause: "new-turn", options: { arrivals: [arrival("main", 1, "prompt", 100)] } },
	{ cause: "expired", next: { at: 280, sent_at: 310_000 } },
	{ cause: "unexplained", next: { at: 320, sent_at: 200_000 } },
	{ cause: "unexplained", next: { at: 600 }, options: { model: "gpt-6-sol" } },
	{ cause: "expired", next: { at: 1900 }, options: { model: "gpt-6-sol" } },
])("a rebuild is named $cause", ({ cause, next, options }) => {
	const requests = [
		{ prompt: 50_000, at: 0, sent_at: 0 },
		{ prompt: 51_000, at: 10, read: 0, ...next },
	];
	expect(report([thread("main", requests, options)]).rebuilds[cause].count).toBe(1);
});
