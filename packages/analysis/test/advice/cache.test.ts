import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Rebill } from "../../src/advice/delegation/rebill.js";
import { coldRead, readSteps } from "../../src/advice/replay/steps.js";
import { adviseSession } from "../../src/index.js";
import { bill, evenly, growing, HAIKU, OPUS, price, pricer, report, SONNET, thread } from "./sessions.js";

const SEEDED = { seed: 13, numRuns: 150 };
const first = { prompt: 50_000, at: 0 };

describe("rebuilds", () => {
	test.each([
		{ cause: "expired", next: { prompt: 51_000, at: 301 }, tokens: 50_000 },
		{ cause: "model-changed", next: { prompt: 51_000, at: 900, model: "claude-sonnet-4-6" }, tokens: 50_000 },
		{ cause: "compacted", next: { prompt: 20_000, at: 10, read: 8000 }, tokens: 12_000 },
		{ cause: "compacted", next: { prompt: 51_000, at: 10, read: 0, after_compaction: true }, tokens: 50_000 },
		{ cause: "unexplained", next: { prompt: 51_000, at: 10, read: 9000 }, tokens: 41_000 },
	])("$cause: $tokens tokens, at the write price less the read price", ({ cause, next, tokens }) => {
		const { rebuilds } = adviseSession(price([thread("main", [first, next])])[0], pricer);
		const cost_usd = expect.closeTo((tokens * (3.75 - 0.3)) / 1e6, 9);
		expect(rebuilds).toEqual([{ agent_id: "main", request_id: "main-1", cause, tokens, cost_usd }]);
	});

	test("an hour's cache outlasts the pause, and a provider that kept the entry longer made no rebuild", () => {
		const hour = thread("main", [first, { prompt: 51_000, at: 3000 }], { lifetime: "1h" });
		const lucky = thread("main", [first, { prompt: 51_000, at: 400, read: 50_000 }]);
		for (const agent of [hour, lucky]) expect(adviseSession(price([agent])[0], pricer).rebuilds).toEqual([]);
	});

	test("the backtest stands beside always guessing a hit", () => {
		const requests = [
			...evenly([50_000, 51_000, 52_000]),
			{ prompt: 53_000, at: 900 },
			{ prompt: 54_000, at: 910, read: 0 },
		];
		expect(report([thread("main", requests)]).backtest).toMatchObject({
			pairs: 4,
			misses: 2,
			hit_or_miss_right: 0.75,
			always_hit_right: 0.5,
			misses_predicted: 0.5,
		});
	});

	test("a model that caches by itself has its misses reported, and no lifetime to choose", () => {
		const requests = growing(30, 50_000, 1000).map((prompt, index) => ({ prompt, at: index * 600 }));
		const { rebuilds, replays, advice } = report([thread("main", requests, { model: "gpt-5.4" })], { source: "codex" });
		expect(rebuilds.expired.count).toBe(29);
		expect(rebuilds.expired.cost_usd).toBeCloseTo((rebuilds.expired.tokens * (2.5 - 0.25)) / 1e6, 9);
		expect([replays.cache_5m, replays.cache_1h]).toEqual([replays.as_run, replays.as_run]);
		expect(advice.map(({ code }) => code)).not.toContain("cache-lifetime");
	});
});

describe("a replay", () => {
	const tokens = fc.oneof(fc.constant(0), fc.nat(150_000));
	const anyRecord = fc.record({
		time: fc.option(fc.integer({ min: 1.79e12, max: 1.79e12 + 1e7 })),
		model: fc.constantFrom(SONNET, OPUS, "gpt-5.4", "gpt-6-luna"),
		speed: fc.constant("standard"),
		after_compaction: fc.boolean(),
		cost_usd: fc.option(fc.double({ min: 0.01, max: 5, noNaN: true }), { nil: undefined, freq: 2 }),
		usage: fc.record({
			input_tokens: tokens,
			cache_write_5m_tokens: tokens,
			cache_write_1h_tokens: tokens,
			cache_read_tokens: tokens,
			output_tokens: fc.integer({ min: 1, max: 9000 }),
		}),
	});

	test("with no change gives each request's real cost, whatever its cache did", () => {
		const property = fc.property(fc.array(anyRecord, { minLength: 1, maxLength: 8 }), (records) => {
			const [{ charges, agents }] = price([{ ...thread("main", []), records }]);
			const steps = readSteps(agents[0], pricer);
			const rebill = new Rebill({ pricer, limit: Infinity, floor: 0 }, steps[0]);
			steps.forEach((step, index) => {
				const move = { step, added: false, prompt: step.prompt, output: step.record.usage.output_tokens };
				expect(step.usd + rebill.extraUsd({ ...move, cold: coldRead(step) })).toBeCloseTo(charges[index].cost_usd, 8);
			});
		});
		fc.assert(property, SEEDED);
	});

	test("at the other lifetime gives what that cache would have billed, through tiers and changes of model", () => {
		const turn = fc.record({
			growth: fc.integer({ min: 1, max: 60_000 }),
			pause: fc.constantFrom(5, 299, 301, 3599, 3601),
			model: fc.constantFrom(SONNET, SONNET, SONNET, HAIKU),
		});
		const property = fc.property(fc.array(turn, { minLength: 1, maxLength: 12 }), (turns) => {
			let [prompt, at] = [20_000, 0];
			const requests = turns.map(({ growth, pause, model }) => {
				[prompt, at] = [prompt + growth, at + pause];
				return { prompt, at, model };
			});
			const [short, long] = ["5m", "1h"].map((lifetime) => [thread("main", requests, { lifetime })]);
			for (const ran of [short, long]) {
				expect(report(ran).replays.cache_5m).toBeCloseTo(bill(short), 8);
				expect(report(ran).replays.cache_1h).toBeCloseTo(bill(long), 8);
			}
		});
		fc.assert(property, SEEDED);
	});

	test("keeps to the cost that a source states", () => {
		const listed = [thread("main", [first, { prompt: 51_000, at: 600 }])];
		const records = listed[0].records.map((record) => ({ ...record, cost_usd: pricer.costOf(record) / 2 }));
		const halved = report([{ ...listed[0], records }]);
		expect(halved.replays.cache_1h).toBeCloseTo(report(listed).replays.cache_1h / 2, 9);
		expect(halved.by_class.other).toBe(0);
	});

	test("leaves a thread with no clock as it ran", () => {
		const requests = [50_000, 51_000].map((prompt) => ({ prompt, at: null }));
		const { replays } = report([thread("main", requests, { lifetime: "1h" })]);
		expect(replays.cache_5m).toBe(replays.as_run);
	});
});
