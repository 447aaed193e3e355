import { describe, expect, test } from "vitest";
import { advise, describeSize } from "../../src/index.js";
import { arrival, bill, call, child, DAY, evenly, growing, HAIKU, OPUS, price, pricer, thread } from "./sessions.js";

const requestsOn = (day, count, seconds, extra) =>
	growing(count, 50_000, 1000).map((prompt, index) => ({ prompt, at: day * DAY + index * seconds, ...extra }));
const session = (day, count, seconds, { user, source, quotas, speed, ...options } = {}) =>
	price([thread("main", requestsOn(day, count, seconds, { speed }), { model: OPUS, ...options })], {
		id: `${user}${day}`,
		user,
		source,
		quotas,
	});
const billOf = (trees) => trees.reduce((usd, { total }) => usd + total.cost_usd, 0);

test("each person gets their own advice, and the team's figures add theirs up", () => {
	const [ann, bob] = [session(0, 30, 600, { user: "ann" }), session(0, 80, 20, { user: "bob", lifetime: "1h" })];
	const { advice, together, people, says } = advise([...ann, ...bob], { pricer });
	const lifetimes = advice.filter(({ code }) => code === "cache-lifetime");
	expect(lifetimes.map(({ user, change }) => [user, change.lifetime])).toEqual([
		["ann", "1h"],
		["bob", "5m"],
	]);
	const alone = [ann, bob].map((trees) => advise(trees, { pricer }).together.ceiling_usd);
	expect(together.ceiling_usd).toBeCloseTo(alone[0] + alone[1], 8);
	expect(people).toMatchObject([
		{ user: "ann", cost_usd: expect.closeTo(billOf(ann), 8), floor_tokens: 50_000 },
		{ user: "bob" },
	]);
	// Bob alone would need a ceiling to save as much.
	expect(advise([...ann, ...bob], { pricer, target: 0.4 }).target).toMatchObject({ reached: true, basis: "replay" });
	expect(says.team).toContain("an hour for ann, but 5 minutes for bob");
});

test.each([
	{ target: 0.5, codes: ["cache-lifetime"], basis: "replay", reached: true },
	{ target: 0.9, codes: ["cache-lifetime", "fast-mode"], basis: "ceiling", reached: true },
	{ target: 0.99, codes: ["cache-lifetime", "fast-mode", "main-model"], basis: "ceiling", reached: false },
])("a target of $target takes $codes", ({ target: share, codes, basis, reached }) => {
	const trees = session(0, 30, 600, { speed: "fast" });
	const { target, advice, totals } = advise(trees, { pricer, target: share });
	expect(target).toMatchObject({ basis, reached });
	expect(target.items.map((item) => advice[item - 1].code)).toEqual(codes);
	expect(target.saves_usd >= share * totals.cost_usd).toBe(reached);
});

test("advice that the settings show to be taken is in no list or total", () => {
	const { advice, taken, together } = advise(session(0, 30, 600), {
		pricer,
		isTaken: ({ basis }) => basis === "replay",
	});
	expect([advice, taken].map((list) => list.map(({ code }) => code))).toEqual([["main-model"], ["cache-lifetime"]]);
	expect(together).toMatchObject({ saves_usd: 0, ceiling_usd: advice[0].saves_usd });
});

test("a saving is said as a share of the person's whole bill, whichever client it is in", () => {
	const trees = [...session(0, 30, 600), ...session(1, 60, 20, { source: "codex", model: "gpt-5.5" })];
	const [first] = advise(trees, { pricer }).advice;
	expect(first.saves_share).toBeGreaterThan(first.bill_share * 1.1);
	expect(describeSize(first)).toContain(`(${Math.round((100 * first.saves_usd) / billOf(trees))}%)`);
});

test("a saving is also a share of each limit that the history states", () => {
	const quota = (used_percent, resets_at) => ({ time: 1, window_minutes: 300, used_percent, resets_at });
	const quotas = [quota(10, 1e9), quota(70, 1e9 + 2000), quota(0, 2e9), quota(20, 2e9)];
	const [{ saves_share, limit_shares }] = advise(session(0, 30, 20, { source: "codex", model: "gpt-5.5", quotas }), {
		pricer,
	}).advice;
	expect(limit_shares).toEqual([{ window_minutes: 300, share: expect.closeTo(0.4 * saves_share, 8) }]);
});

describe("an applied edit", () => {
	const at = new Date(2026, 8, 11).toISOString();
	const check = (code, before, since) => {
		const edit = { ...advise(before, { pricer }).advice.find((advice) => advice.code === code), at };
		return { edit, ...advise([...before, ...since], { pricer, applied: [edit] }).applied[0] };
	};

	test.each([
		{ code: "cache-lifetime", with: { lifetime: "1h" } },
		{ code: "main-model", with: { model: "claude-opus-5-6" } },
		{ code: "fast-mode", without: { speed: "fast" } },
	])("of $code realised what the sessions since would have cost without it", ({ code, with: made, without }) => {
		const [since, undone] = [made, without].map((options) => session(12, 25, 600, options));
		const { edit, ...result } = check(code, session(0, 30, 600, without), since);
		expect(result).toMatchObject({
			sessions: 1,
			realised_usd: expect.closeTo(billOf(undone) - billOf(since), 8),
			predicted_usd: expect.closeTo(edit.saves_share * billOf(undone), 8),
			mechanism: { before: 0, after: 1, moved: true },
			harm: null,
		});
	});

	test("lost money where the pauses have stopped", () => {
		const { realised_usd, says } = check(
			"cache-lifetime",
			session(0, 30, 600),
			session(12, 25, 20, { lifetime: "1h" }),
		);
		expect([realised_usd < 0, says]).toEqual([true, expect.stringContaining("it lost $")]);
	});

	test("saved nothing where it has not taken effect", () => {
		expect(check("cache-lifetime", session(0, 30, 600), session(12, 25, 600))).toMatchObject({
			realised_usd: 0,
			mechanism: { moved: false },
			says: expect.stringContaining("has not taken effect"),
		});
	});

	test("is too early after a few requests, and a session that began before it does not count", () => {
		const since = [...session(9, 40, 4000, { lifetime: "1h" }), ...session(12, 5, 600, { lifetime: "1h" })];
		expect(check("cache-lifetime", session(0, 30, 600), since)).toMatchObject({
			sessions: 1,
			predicted_usd: null,
			realised_usd: null,
			says: expect.stringContaining("too early"),
		});
	});

	test("of long-context realised the longer context, less the compaction and the reading after it", () => {
		const on = (day, prompts) =>
			price(
				[
					thread(
						"main",
						prompts.map((prompt, index) => ({ prompt, at: day * DAY + index, after_compaction: prompt === 40_100 })),
						{ model: OPUS },
					),
				],
				{ id: `s${day}` },
			);
		const long = [20_000, 150_000, ...growing(200, 150_100, 100)];
		const since = on(12, [20_000, 150_000, ...growing(200, 40_100, 100)]);
		const { realised_usd, mechanism } = check("long-context", on(0, long), since);
		const naive = billOf(on(12, long)) - billOf(since);
		expect(mechanism).toMatchObject({ after: 0, moved: true });
		expect([realised_usd > 0.8 * naive, realised_usd < naive]).toEqual([true, true]);
	});

	test("of prefix realised the parts that are gone, and nothing while they are still there", () => {
		const on = (day, tools) => {
			const parts = Object.entries(tools).map(([name, tokens]) => ({ kind: "tool", name, bytes: tokens * 3.5 }));
			const floor = Object.values(tools).reduce((sum, tokens) => sum + tokens);
			const arrivals = [arrival("main", 0, "shape", floor, { parts })];
			return price([thread("main", evenly(growing(30, floor, 100), day * DAY), { arrivals })], { id: `s${day}` });
		};
		const heavy = { Read: 12_000, Workflow: 8000 };
		const before = growing(10, 0, 1).flatMap((day) => on(day, heavy));
		const [lean, still] = [{ Read: 12_000 }, heavy].map((tools) => on(12, tools));
		expect([lean, still].map((since) => check("prefix", before, since))).toMatchObject([
			{ realised_usd: expect.closeTo(billOf(still) - billOf(lean), 8), mechanism: { after: 12_000, moved: true } },
			{ realised_usd: 0, mechanism: { moved: false } },
		]);
	});

	test("of delegate-reading realised what its subagent saved against the same work inline", () => {
		const calls = [call("main", 0, 50_000)];
		const before = [0, 1, 2].flatMap((day) =>
			price([thread("main", evenly([20_000, ...growing(90, 70_100, 100)], day * DAY), { calls })], { id: `s${day}` }),
		);
		const reader = child("a", evenly([9000, 59_100], 12 * DAY + 1), { agent_type: "reader", model: HAIKU });
		const main = thread("main", evenly(growing(91, 20_000, 100), 12 * DAY));
		const { realised_usd, mechanism } = check("delegate-reading", before, price([main, reader]));
		expect(mechanism).toMatchObject({ before: 0, after: 1, moved: true });
		expect(realised_usd).toBeCloseTo(billOf(before) / 3 - bill([main, reader]), 1);
	});

	test.each([
		{ failing: 2, harm: [] },
		{ failing: 9, harm: [{ name: "failed calls a call" }] },
	])("shows harm only beyond drift: about $failing calls fail, against 2", ({ failing, harm }) => {
		const week = (first, failed, lifetime) =>
			growing(6, first, 1).flatMap((day) => {
				const calls = growing(20, 0, 1).map((by) =>
					call("main", by, 900, { kind: "other", is_error: by < failed + (day % 3) - 1 }),
				);
				return session(day, 25, 600, { calls, lifetime });
			});
		expect(check("cache-lifetime", week(0, 2, "5m"), week(12, failing, "1h")).harm).toMatchObject(harm);
	});
});

test.each([
	{ kind: "the same work", counts: [22, 41, 30, 12, 50, 28], says: "that is ordinary drift" },
	{ kind: "three times the requests", counts: [92, 101, 88, 110, 95, 90], says: "more than ordinary drift" },
	{ kind: "two sessions", counts: [92, 101], says: "too few sessions" },
])("a comparison with $kind says $says", ({ counts, says }) => {
	const arrivals = [arrival("main", 0, "prompt", 2)];
	const week = (first, own) => own.flatMap((count, at) => session(first + at, count, 20, { arrivals }));
	const trees = [...week(0, [30, 18, 44, 25, 37, 20]), ...week(7, counts)];
	expect(advise(trees, { pricer, compare: true, until: "2026-09-14" }).says.comparison).toContain(says);
});
