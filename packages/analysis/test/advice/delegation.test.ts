import { describe, expect, test } from "vitest";
import { describeDelegation } from "../../src/index.js";
import { bill, child, evenly, growing, HAIKU, OPUS, report, thread } from "./sessions.js";

/** The parent's request after the spawn has grown by the call and the answer, 100 tokens each. */
const parent = (later = 1, options = {}) =>
	thread("main", [{ prompt: 20_000, at: 0 }, ...evenly(growing(later, 20_200, 100), 100)], options);
/** Two reads of 8,000 tokens on a floor of 15,000. */
const READS = [15_000, 23_000, 31_000];
const reader = (id = "a", options = {}, requests = evenly(READS, 10)) => child(id, requests, options);
const inline = (prompts, options) => bill([thread("main", evenly(prompts), options)]);
const only = (agents) => report(agents).delegations[0];

describe("the inline replay is the bill of the same work done by the parent", () => {
	test("which then carries it", () => {
		const { replays } = report([parent(3), reader()]);
		const truth = inline([20_000, 28_000, 36_000, 36_100, 36_200]);
		expect([replays.inline_batched, replays.inline_serial]).toEqual([
			expect.closeTo(truth, 9),
			expect.closeTo(truth, 9),
		]);
	});

	test("with siblings' steps in one request, or one after another", () => {
		const main = thread("main", [
			{ prompt: 20_000, at: 0 },
			{ prompt: 20_300, at: 100, output: 200 },
		]);
		const { replays, delegations } = report([main, reader("a"), reader("b")]);
		const batched = bill([thread("main", evenly([20_000, 36_000, 52_000], 0, { output: 200 }))]);
		expect(replays.inline_batched).toBeCloseTo(batched, 9);
		expect(replays.inline_serial).toBeCloseTo(inline(growing(5, 20_000, 8000)) + 100 * 15e-6, 9);
		expect(delegations).toMatchObject([{ tool_call_ids: ["call-a", "call-b"], agent_types: ["scout", "scout"] }]);
	});

	test("on the parent's model and lifetime, with the price's part shown apart", () => {
		const { replays, delegations } = report([parent(1, { lifetime: "1h" }), reader("a", { model: HAIKU })]);
		expect(replays.inline_serial).toBeCloseTo(inline([20_000, 28_000, 36_000], { lifetime: "1h" }), 9);
		expect(delegations[0].price_part_usd).toBeCloseTo(2 * delegations[0].cost_usd, 9);
	});

	test("at the lifetime of a parent whose first prompt was too short to cache", () => {
		const main = thread("main", evenly([500, 700], 0).with(1, { prompt: 700, at: 100, read: 0 }), { lifetime: "1h" });
		Object.assign(main.records[0].usage, { input_tokens: 500, cache_write_1h_tokens: 0 });
		const truth = (500 * 3 + 16_500 * 6 + 8500 * 0.3 + 300 * 15) / 1e6;
		expect(report([main, reader()]).replays.inline_serial).toBeCloseTo(truth, 9);
	});

	test("written again by each later rebuild, until a compaction", () => {
		const rest = (carried) => [
			{ prompt: 20_200 + carried, at: 100 },
			{ prompt: 20_300 + carried, at: 2000 },
			...evenly([9000, 9100], 2010),
		];
		const truth = bill([thread("main", [...evenly([20_000, 28_000]), ...rest(15_800)])]);
		const { replays } = report([thread("main", [{ prompt: 20_000, at: 0 }, ...rest(0)]), reader()]);
		expect(replays.inline_serial).toBeCloseTo(truth, 9);
	});

	test("with a rebuild of no known cause before the work, or after it", () => {
		const main = thread("main", [
			{ prompt: 20_000, at: 0 },
			{ prompt: 20_200, at: 100, read: 0 },
		]);
		const missing = (at) => {
			const requests = evenly([20_000, 28_000, 36_000]);
			return expect.closeTo(bill([thread("main", requests.with(at, { ...requests[at], read: 0 }))]), 9);
		};
		expect(report([main, reader()]).replays).toMatchObject({ inline_batched: missing(1), inline_serial: missing(2) });
	});

	test("without the rebuild that waiting for a slow child caused", () => {
		const main = thread("main", [
			{ prompt: 20_000, at: 0 },
			{ prompt: 20_200, at: 420 },
		]);
		const slow = READS.map((prompt, index) => ({ prompt, at: 10 + 200 * index }));
		expect(report([main, reader("a", {}, slow)]).replays.inline_serial).toBeCloseTo(
			inline([20_000, 28_000, 36_000]),
			9,
		);
	});

	test.each([
		{
			kind: "a fork, whose floor is its parent's context",
			options: { forked: true },
			requests: evenly([20_100, 28_100, 36_100], 10),
		},
		{ kind: "a child that failed", options: { status: "failed" }, requests: evenly(READS, 10) },
		{
			kind: "a child whose first read was preloaded",
			options: { calls: [{ preloaded: true, result_bytes: 28_000 }] },
			requests: evenly([23_000, 31_000], 10),
			unwritten: 100,
		},
		{
			kind: "a child whose client added text of its own",
			options: {},
			requests: evenly([15_000, 23_500, 31_500], 10).with(1, { prompt: 23_500, at: 20, preamble_bytes: 1750 }),
		},
	])("for $kind", ({ options, requests, unwritten = 0 }) => {
		const { replays } = report([parent(), reader("a", options, requests)]);
		expect(replays.inline_serial).toBeCloseTo(inline([20_000, 28_000, 36_000]) - unwritten * 15e-6, 9);
	});

	test("for a child that delegated in turn", () => {
		const middle = child("a", [
			{ prompt: 15_000, at: 10 },
			{ prompt: 15_200, at: 60 },
		]);
		const { replays, delegations } = report([parent(), middle, reader("b", { parent: "a" }, evenly(READS, 20))]);
		expect(replays.inline_serial).toBeCloseTo(inline([20_000, 28_000, 36_000]), 9);
		expect(delegations.map(({ parent_id }) => parent_id)).toEqual(["main", "a"]);
	});

	test("without the notices of a background child, or the requests in which the parent only waited", () => {
		const main = thread("main", [
			{ prompt: 20_000, at: 0 },
			{ prompt: 20_420, at: 5, output: 0 },
			{ prompt: 20_840, at: 40 },
		]);
		const { replays } = report([main, reader("a", { background: true })]);
		expect(replays.inline_serial).toBeCloseTo(inline([20_000, 28_000, 36_000]), 9);
	});

	test("nor the one that heard a sibling which ended while a request was under way", () => {
		const main = thread("main", [
			{ prompt: 20_000, at: 0 },
			{ prompt: 20_740, at: 5, output: 0 },
			{ prompt: 21_160, at: 40, output: 0 },
			{ prompt: 21_580, at: 45 },
		]);
		const { replays } = report([main, ...["a", "b"].map((id) => reader(id, { background: true }))]);
		expect(replays.inline_serial).toBeCloseTo(inline(growing(5, 20_000, 8000)), 9);
	});
});

describe("a verdict", () => {
	test.each([
		{ later: 1, verdict: "lost" },
		{ later: 14, verdict: "unclear" },
		{ later: 40, verdict: "paid" },
	])("is $verdict with $later requests to come", ({ later, verdict }) => {
		const agents = [parent(later), reader()];
		const truth = inline([20_000, 28_000, ...growing(later, 36_000, 100)]) - bill(agents);
		const { saved_low_usd, saved_high_usd, ...rest } = only(agents);
		expect(rest.verdict).toBe(verdict);
		expect([saved_low_usd < truth, truth < saved_high_usd]).toEqual([true, true]);
	});

	test("sets the children's own time against the parent's wait", () => {
		const main = thread("main", [
			{ prompt: 20_000, at: 0 },
			{ prompt: 20_300, at: 35 },
		]);
		const { overall } = report([main, reader("a"), reader("b"), reader("c")]).delegating;
		expect(overall.seconds).toEqual({ waited: 35, inline_batched: 20, inline_serial: 60 });
		expect([overall.saved_low_seconds < -15, overall.saved_high_seconds > 25]).toEqual([true, true]);
	});

	test("allows that the parent would have written a long report itself, and that it would not", () => {
		const main = thread("main", [
			{ prompt: 20_000, at: 0 },
			{ prompt: 29_100, at: 100 },
		]);
		const agents = [main, reader("a", {}, evenly(READS, 10).with(2, { prompt: 31_000, at: 30, output: 9000 }))];
		const unwritten = inline([20_000, 28_000, 36_000]) - bill(agents);
		const { saved_low_usd, saved_high_usd } = only(agents);
		expect([saved_low_usd < unwritten, unwritten + 8900 * 15e-6 < saved_high_usd]).toEqual([true, true]);
	});

	test("allows that a slow reply after the answers would have been as slow inline", () => {
		const { saved_low_seconds, saved_high_seconds } = only([parent(), reader()]);
		expect([saved_low_seconds, saved_high_seconds]).toEqual([20 * 0.85 - 100, 20 * 1.15 - 30]);
	});

	test("gives no time where the pause may have been a person's", () => {
		const main = thread("main", [
			{ prompt: 20_000, at: 0 },
			{ prompt: 20_200, at: 5000 },
		]);
		expect(only([main, reader()])).toMatchObject({ saved_low_seconds: null, saved_low_usd: expect.any(Number) });
	});

	test("says when the work would have passed the parent's own window", () => {
		const huge = () =>
			reader(
				"a",
				{},
				evenly(growing(20, 15_000, 9600), 1).map((one, at) => ({ ...one, at })),
			);
		expect(describeDelegation(only([parent(5), huge()]))).toContain("would have forced a compaction");
		const allowed = parent(5, { model: OPUS });
		expect(only([allowed, huge()]).adds_compaction).toBe(true);
		for (const record of allowed.records) record.context_window = 400_000;
		expect(only([allowed, huge()]).adds_compaction).toBe(false);
	});

	test("holds the truth for a child that was resumed much later", () => {
		const own = (from, carried) => evenly(growing(30, 20_200 + carried, 100), from);
		const main = thread("main", [{ prompt: 20_000, at: 0 }, ...own(30, 0), { prompt: 23_300, at: 350 }]);
		const resumed = child("a", [...evenly([15_000, 15_500], 10), ...evenly([15_700, 55_700], 330)]);
		const truth = inline([20_000, ...growing(30, 20_500, 100), 63_600]) - bill([main, resumed]);
		const { saved_low_usd, saved_high_usd } = only([main, resumed]);
		expect([saved_low_usd < truth, truth < saved_high_usd]).toEqual([true, true]);
	});

	test("widens by the output that was not logged, and so holds the truth", () => {
		const cheap = (extra) =>
			reader("a", { model: HAIKU }, evenly(READS, 10, extra).with(2, { prompt: 31_000, at: 30 }));
		const truth = only([parent(), cheap({ output: 7000 })]);
		const bounded = only([parent(), cheap({ output: 1, exact: false })]);
		expect(bounded.saved_high_usd).toBeGreaterThan((truth.saved_low_usd + truth.saved_high_usd) / 2);
		expect(only([parent(), cheap({ output: 1 })]).saved_high_usd).toBeLessThan(truth.saved_low_usd);
	});

	test("holds the truth where a parent's growth may be its unlogged call, or a file that it read beside it", () => {
		const main = (spawner) =>
			thread("main", [{ prompt: 20_000, at: 0, ...spawner }, ...evenly(growing(20, 50_000, 100), 100)]);
		const { replays } = report([main({}), reader()]);
		const { saved_low_usd, saved_high_usd } = only([main({ output: 1, exact: false }), reader()]);
		expect(saved_low_usd).toBeLessThan(replays.inline_batched - replays.as_run);
		expect(saved_high_usd).toBeGreaterThan(replays.inline_serial - replays.as_run);
	});
});

describe("what cannot be replayed is not taken as zero", () => {
	const standIn = [{ prompt: 31_000, at: 30, request_id: "a:last" }];
	test.each([
		{ kind: "a missing file", agents: [parent(), reader("a", { incomplete: true }, [])], why: "missing-usage" },
		{ kind: "a last request alone", agents: [parent(), reader("a", {}, standIn)], why: "missing-usage" },
		{
			kind: "estimated usage",
			agents: [parent(), reader("a", {}, evenly(READS, 10, { estimated: true }))],
			why: "missing-usage",
		},
		{ kind: "a child with no price", agents: [parent(), reader("a", { model: "home-made" })], why: "unpriced" },
		{ kind: "a parent with no price", agents: [parent(1, { model: "home-made" }), reader()], why: "unpriced" },
		{
			kind: "a stated cost with no rates",
			agents: [parent(), reader("a", { model: "home-made" }, evenly(READS, 10, { cost_usd: 1 }))],
			why: "unpriced",
		},
		{ kind: "no spawning call", agents: [parent(), reader("a", { spawn: undefined })], why: "no-spawn" },
		{ kind: "no parent", agents: [reader()], why: "no-spawn" },
		{ kind: "a child still at work", agents: [parent(), reader("a", { status: "running" })], why: "running" },
	])("$kind", ({ agents, why }) => {
		const { delegations, delegating, replays, says } = report(agents);
		expect(delegations).toMatchObject([
			{ cannot_say: why, verdict: "unclear", saved_low_usd: null, saved_high_usd: null },
		]);
		expect(delegating.overall).toMatchObject({ cannot_say: 1, unclear: 0, saved_low_usd: null });
		expect(replays.inline_serial).toBe(replays.as_run);
		expect(says.verdict).toMatch(/^Cannot say/);
	});

	test("a chain too deep to follow is cut off, and a client's upkeep is no delegation", () => {
		const ids = growing(3000, 0, 1);
		const chain = ids.map((id) => child(`a${id}`, evenly([2000, 2200]), { parent: id ? `a${id - 1}` : "main" }));
		const { delegations } = report([parent(), ...chain, reader("warm-up", { thread: "upkeep" })]);
		expect(delegations).toHaveLength(3000);
		expect(delegations.filter(({ cannot_say }) => cannot_say === "too-deep")).toHaveLength(2900);
	});
});

test("the break-even is where the replay changes sign", () => {
	const { points, typical } = report([parent(11), reader()]).delegating.break_even;
	expect(typical).toMatchObject({ floor_tokens: 15_000, work_tokens: 16_000, later_requests: 11 });
	expect(points.map(({ later_requests }) => later_requests)).toEqual([1, 11, 100]);
	expect(report([parent(11), reader()]).says.break_even).toMatch(
		/It pays once it reads 24K tokens with 11 requests still to come, or 3K with 100.*, and never at a session's end/,
	);
	for (const { later_requests, work_tokens } of points.slice(1)) {
		const gain = (work) => {
			const { replays } = report([parent(later_requests), reader("a", {}, evenly([15_000, 15_000 + work], 10))]);
			return replays.inline_serial - replays.as_run;
		};
		expect([gain(work_tokens * 0.6) < 0, gain(work_tokens * 1.1) > 0]).toEqual([true, true]);
	}
});
