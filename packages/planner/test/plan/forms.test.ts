import { expect, test } from "vitest";
import { planSlices } from "../../src/index.js";

const rates = { input: 5, cache_write_5m: 6.25, cache_write_1h: 10, cache_read: 0.5, output: 25 };
const four = (fields) => ({
	slices: ["a", "b", "c", "d"].map((id) => ({ id, tokens: 8000, turns: 2, seconds: 20, ...fields })),
});
const hurried = { rates, usdPerMinute: 5, turnSeconds: 3, floor: { spawnSeconds: 0 } };
const seconds = ({ by_spawn_form }) => Object.values(by_spawn_form).map((form) => form.seconds);

test.each([
	{ rule: "each form saves one call", fields: {}, want: [80, 26, 23, 20] },
	{ rule: "a slice may refuse a preload", fields: { preload: false }, want: [80, 26, 26, 23] },
	{ rule: "a slice of one turn has none to spare", fields: { turns: 1 }, want: [80, 26, 26, 23] },
	{ rule: "a preload saves no more than a slice's own turn", fields: { seconds: 4 }, want: [16, 10, 8, 5] },
])("$rule", ({ fields, want }) => {
	const plan = planSlices(four(fields), { ...hurried, spawnForm: "preloaded" });
	expect(seconds(plan)).toEqual(want);
	expect(plan.predicted.plan).toEqual(plan.by_spawn_form.preloaded);
});

test("a direct answer saves reading and repeating the summaries", () => {
	const { preloaded, direct } = planSlices(four(), { ...hurried, spawnForm: "direct" }).by_spawn_form;
	expect(preloaded.cost_usd - direct.cost_usd).toBeCloseTo((400 * (6.25 + 25)) / 1e6, 9);
});

test("a deadline counts the parent's last call", () => {
	const meets = (spawnForm) => planSlices(four(), { ...hurried, spawnForm, deadlineSeconds: 21 }).meets_deadline;
	expect([meets("preloaded"), meets("direct")]).toEqual([false, true]);
});

test("a fork's floor is a cache read, so it is split where a fresh agent is packed", () => {
	const plan = (forked) => planSlices(four({ turns: 6 }), { rates, floor: { tokens: 40_000, forked } });
	expect(plan(true).floor.cost_usd).toBeCloseTo(0.02, 9);
	expect([plan(false).groups.length, plan(true).groups.length]).toEqual([1, 4]);
});
