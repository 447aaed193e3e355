import { describe, expect, test } from "vitest";
import { advise } from "../../src/index.js";
import { bill, call, child, DAY, evenly, growing, HAIKU, OPUS, price, pricer, report, thread } from "./sessions.js";

const find = (agents, code, options) => report(agents, options).advice.find((advice) => advice.code === code);
const spaced = (count, seconds, extra) =>
	growing(count, 50_000, 1000).map((prompt, index) => ({ prompt, at: index * seconds, ...extra }));
const times = (count, make) => growing(count, 0, 1).map(make);
const main = (count = 2) => thread("main", spaced(count, 100));
const siblings = (prompts, options = {}, first = () => ({})) =>
	times(6, (index) => {
		const requests = evenly(prompts, 10);
		const calls = options.paths ? [call(`a${index}`, 0, 40_000, { paths: options.paths(index) })] : [];
		return child(`a${index}`, requests.with(0, { ...requests[0], ...first(index) }), { ...options, calls });
	});

describe("each saving is the bill less the bill with the change", () => {
	test.each([
		{ from: "5m", to: "1h", seconds: 600 },
		{ from: "1h", to: "5m", seconds: 20 },
	])("the main thread's cache for $to", ({ from, to, seconds }) => {
		const [ran, changed] = [from, to].map((lifetime) => [thread("main", spaced(80, seconds), { lifetime })]);
		expect(find(ran, "cache-lifetime")).toMatchObject({
			scope: "main",
			basis: "replay",
			saves_usd: expect.closeTo(bill(ran) - bill(changed), 8),
			action: `In ~/.claude/settings.json, set "promptCacheTtl": "${to}"`,
		});
	});

	test("one agent type's cache, where an hour would cost the others more", () => {
		const others = siblings([15_000, 90_000], { model: HAIKU });
		const slow = (lifetime) => child("b", spaced(5, 400), { agent_type: "tester", lifetime });
		const advice = find([main(), slow("5m"), ...others], "cache-lifetime");
		expect(advice).toMatchObject({
			scope: "tester",
			setting: { file: "~/.claude/agents/tester.md", must_exist: true },
		});
		expect(advice.saves_usd).toBeCloseTo(bill([slow("5m")]) - bill([slow("1h")]), 8);
	});

	test("siblings that read a prefix in place of writing it, less the request that holds them back", () => {
		const warm = child("late", [{ prompt: 30_100, at: 110, read: 30_000 }], { by: 1 });
		const cold = siblings([30_100, 31_000]);
		const shared = siblings([30_100, 31_000], {}, (index) => ({ read: index ? 30_000 : 0 }));
		const saves_usd = expect.closeTo(bill(cold) - bill(shared) - 50_000 * 0.3e-6, 8);
		expect(find([main(3), ...cold, warm], "shared-prefix")).toMatchObject({ basis: "replay", saves_usd });
		expect(find([main(), ...cold], "shared-prefix").basis).toBe("ceiling");
		expect(find([main(), ...shared], "shared-prefix")).toBeUndefined();
	});

	test("a pack of the file that all siblings read", () => {
		const warm = (read) => (index) => ({ read: index ? read : 0 });
		const ran = siblings([5000, 45_100], { paths: () => ["spec.md"] }, warm(5000));
		const packed = siblings([45_000, 45_100], {}, warm(45_000));
		expect(find([main(), ...ran], "shared-reads").saves_usd).toBeCloseTo(bill(ran) - bill(packed), 8);
		const apart = siblings([5000, 45_100], { paths: (index) => [`${index}.md`] }, warm(5000));
		expect(find([main(), ...apart], "shared-reads")).toBeUndefined();
	});

	test("a lean floor, only where the floor is most of the bill", () => {
		const saves_usd = expect.closeTo(bill(siblings([30_000, 31_000])) - bill(siblings([3000, 4000])), 8);
		expect(find([main(), ...siblings([30_000, 31_000])], "agent-floor")).toMatchObject({ basis: "ceiling", saves_usd });
		expect(find([main(), ...siblings([30_000, 150_000])], "agent-floor")).toBeUndefined();
	});

	test("a cheaper model, as a ceiling", () => {
		const on = (model) => siblings([5000, 60_000], { model });
		expect(find([main(), ...on(OPUS)], "cheaper-model")).toMatchObject({
			basis: "ceiling",
			saves_usd: expect.closeTo(bill(on(OPUS)) - bill(on("claude-sonnet-5-6")), 8),
			setting: { fields: { model: "claude-sonnet-5-6" } },
		});
	});

	test("fast mode off, as a ceiling", () => {
		const ran = [thread("main", spaced(10, 20, { speed: "fast" }), { model: OPUS })];
		expect(find(ran, "fast-mode")).toMatchObject({ basis: "ceiling", saves_usd: expect.closeTo(bill(ran) / 2, 8) });
	});

	test("the current model of the same class, with as many tokens as it makes of the same text", () => {
		const on = (model, more) => [
			thread(
				"main",
				spaced(30, 20).map(({ prompt, at }) => ({ prompt: prompt * more, at, output: 100 * more })),
				{ model },
			),
		];
		for (const [model, more] of [
			[OPUS, 1],
			["claude-opus-4-5", 1.3],
		]) {
			const saves_usd = expect.closeTo(bill(on(model, 1)) - bill(on("claude-opus-5-6", more)), 5);
			expect(find(on(model, 1), "main-model")).toMatchObject({
				basis: "ceiling",
				saves_usd,
				setting: { values: { model: "claude-opus-5-6" } },
			});
		}
		expect(find(on("claude-opus-5-6", 1), "main-model")).toBeUndefined();
	});

	test("a lower effort, as a ceiling of all the thinking, written and carried", () => {
		const on = (thinking_tokens, effort) => {
			const output = 100 + thinking_tokens;
			return [thread("main", evenly(growing(30, 20_000, output), 0, { output, thinking_tokens, effort }))];
		};
		const saves_usd = expect.closeTo(bill(on(900)) - bill(on(0)), 8);
		expect(find(on(900, "high"), "effort")).toMatchObject({
			basis: "ceiling",
			saves_usd,
			change: { effort: "medium" },
		});
		expect([find(on(900, "low"), "effort"), find(on(900), "effort")]).toEqual([undefined, undefined]);
	});

	test("and their total is one replay with them all, which is less than their sum", () => {
		const on = (lifetime, speed) => [thread("main", spaced(10, 600, { speed }), { model: OPUS, lifetime })];
		const { advice, together, totals } = report(on("5m", "fast"));
		expect(advice.map(({ code }) => code)).toEqual(["cache-lifetime", "fast-mode"]);
		expect(together.saves_usd).toBeCloseTo(totals.cost_usd - bill(on("1h", "fast")), 8);
		expect(together.ceiling_usd).toBeCloseTo(totals.cost_usd - bill(on("1h", "standard")), 8);
		expect(together.ceiling_usd).toBeLessThan(advice[0].saves_usd + advice[1].saves_usd);
	});
});

describe("advice is left out", () => {
	test.each([
		{ kind: "after too few pauses", agents: [thread("main", spaced(3, 600), { model: OPUS })] },
		{ kind: "when it is small", agents: [thread("main", spaced(4, 600), { model: HAIKU })] },
	])("$kind", ({ agents }) => {
		const { advice, says, replays } = report(agents);
		expect(replays.cache_1h).toBeLessThan(replays.as_run);
		expect([advice, says.advice]).toEqual([[], expect.stringMatching(/^Nothing worth changing/)]);
	});

	test.each([{ cost_usd: undefined }, { cost_usd: 1 }])("and not called needless, with no rates: %o", (stated) => {
		const { advice, says } = report([thread("main", spaced(30, 600, stated), { model: "claude-home-made" })]);
		expect([advice, says.advice]).toEqual([[], expect.stringMatching(/^Cannot say/)]);
	});

	test.each(["../../etc/x", "claude-code-guide", "workflow-subagent"])("where %s reads no file", (agent_type) => {
		const agents = siblings([5000, 60_000], { model: OPUS, agent_type });
		expect(report([main(), ...agents]).advice.filter(({ setting }) => setting?.kind === "agent")).toEqual([]);
	});
});

test.each([
	{ from: "gpt-5.5", to: "gpt-6.2-sol" },
	{ from: "gpt-6-astra", to: "gpt-6.2-sol" },
	{ from: "claude-sonnet-4-5", to: "claude-haiku-4-5" },
	{ from: "gpt-6.2-sol", to: undefined },
])("a cheaper model than $from is one step down: $to", ({ from, to }) => {
	const agents = [main(), ...siblings([5000, 90_000], { model: from })];
	expect(find(agents, "cheaper-model")?.change.model).toBe(to);
});

test("a type that keeps losing is advised away, by the least of its range", () => {
	const errands = times(8, (by) => child(`a${by}`, evenly([40_000, 40_500], by * 100 + 10), { by }));
	const { advice, delegating } = report([main(9), ...errands]);
	expect(advice.find(({ code }) => code === "work-inline")).toMatchObject({
		scope: "scout",
		saves_usd: -delegating.by_agent_type.scout.saved_high_usd,
		setting: { values: { permissions: { deny: ["Agent(scout)"] } } },
	});
});

describe("periods", () => {
	const session = (id, day, requests, options) => {
		const shifted = requests.map((one) => ({ ...one, at: one.at + day * DAY }));
		return price([thread("main", shifted, options)], { id });
	};
	const trees = [
		session("before", 1, spaced(10, 600)),
		session("now", 8, spaced(20, 600), { lifetime: "1h" }),
		session("also", 9, spaced(5, 20), { model: OPUS }),
	].flat();

	test("of one session add up to the whole", () => {
		const requests = growing(6, 50_000, 1000).map((prompt, index) => ({ prompt, at: (index * DAY) / 4 }));
		const agents = [
			thread("main", requests),
			...[0, 4].map((by) => child(`a${by}`, evenly([9000, 30_000], requests[by].at + 1), { by })),
		];
		const [early, late, all] = [{ until: "2026-09-01" }, { since: "2026-09-02" }, {}].map((range) =>
			report(agents, range),
		);
		expect([early.delegations.length, late.delegations.length]).toEqual([1, 1]);
		for (const [name, usd] of Object.entries(all.replays))
			expect(early.replays[name] + late.replays[name]).toBeCloseTo(usd, 9);
		expect(Object.values(all.by_class).reduce((sum, usd) => sum + usd)).toBeCloseTo(all.totals.cost_usd, 9);
	});

	test("are compared in five parts that add up exactly, and show that advice worked", () => {
		const { comparison, totals } = advise(trees, { pricer, compare: true });
		const { before, after, change_usd, parts_usd } = comparison;
		expect([before.since, before.until, after.since, after.until]).toEqual([
			"2026-08-28",
			"2026-09-03",
			"2026-09-04",
			"2026-09-10",
		]);
		expect(change_usd).toBeCloseTo(totals.cost_usd - trees[0].total.cost_usd, 9);
		expect(Object.values(parts_usd).reduce((sum, usd) => sum + usd)).toBeCloseTo(change_usd, 9);
		expect([parts_usd.sessions > 0, parts_usd.cache_misses < 0]).toEqual([true, true]);
	});

	test.each([
		{ later: "1h", list: "taken" },
		{ later: "5m", list: "advice" },
	])("put advice among $list, where later days cache for $later", ({ later, list }) => {
		const days = [session("old", 1, spaced(30, 600)), session("new", 8, spaced(20, 600), { lifetime: later })];
		const { advice, taken } = advise(days.flat(), { pricer });
		const lists = Object.entries({ advice, taken }).filter(([, own]) =>
			own.some(({ code }) => code === "cache-lifetime"),
		);
		expect(lists.map(([name]) => name)).toEqual([list]);
	});

	test("put all of a change on the one factor that moved", () => {
		const same = [1, 8, 9].flatMap((day) => session(`s${day}`, day, spaced(10, 600)));
		const { parts_usd, change_usd } = advise(same, { pricer, compare: true }).comparison;
		expect(parts_usd.sessions).toBeCloseTo(change_usd, 9);
	});

	test("cannot be compared with an empty one", () => {
		const { comparison, says } = advise(trees, { pricer, compare: true, until: "2026-09-02" });
		expect([comparison.parts_usd, says.comparison]).toEqual([
			null,
			expect.stringMatching(/^There is nothing to compare/),
		]);
	});
});
