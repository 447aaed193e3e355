import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { exactSchedules } from "../../src/plan/exact.js";
import { linkSlices } from "../../src/plan/graph.js";
import { readOptions } from "../../src/plan/options.js";
import { planSlices } from "../../src/plan/plan.js";
import { pickBest } from "../../src/plan/schedule.js";
import { approximateSchedules } from "../../src/plan/search.js";
import { readSlices } from "../../src/plan/slices.js";

const rates = { input: 5, cache_write_5m: 6.25, cache_write_1h: 10, cache_read: 0.5, output: 25 };
const alike = (count, slice) => ({ slices: Array.from({ length: count }, (_, i) => ({ id: `s${i}`, ...slice })) });
const small = { tokens: 1000, turns: 2, seconds: 60 };

const anySlices = (minLength, maxLength) =>
	fc
		.array(
			fc.record({
				tokens: fc.noBias(fc.integer({ min: 0, max: 120 })).map((root) => root * root * 4),
				turns: fc.noBias(fc.integer({ min: 1, max: 15 })),
				seconds: fc.noBias(fc.integer({ min: 0, max: 120 })),
				back: fc.array(fc.integer({ min: 1, max: 8 }), { maxLength: 2 }),
			}),
			{ minLength, maxLength, size: "max" },
		)
		.map((list) =>
			list
				.map(({ back, ...slice }, i) => ({
					id: `s${i}`,
					...slice,
					depends_on: back.filter((by) => by <= i).map((by) => `s${i - by}`),
				}))
				.reverse(),
		);

const anyOptions = fc.record({
	rates: fc.constant(rates),
	floor: fc.record({ startSeconds: fc.constantFrom(0, 15) }),
	usdPerMinute: fc.constantFrom(0, 0.02, 0.3, 5),
	deadlineSeconds: fc.constantFrom(undefined, undefined, 150, 300),
	maxParallel: fc.constantFrom(1, 2, 20),
	maxContextTokens: fc.constantFrom(60_000, 200_000),
});

/** The documented model, written again from scratch. Null for a layout that breaks a rule. */
function judge(waves, { floor, maxParallel, maxContextTokens }) {
	const done = [];
	let [usd, seconds] = [0, 0];
	for (const wave of waves) {
		if (wave.length > maxParallel) return null;
		for (const agent of wave) {
			let carried = 0;
			for (const [place, slice] of agent.entries()) {
				const known = [...done, ...agent.slice(0, place)].map(({ id }) => id);
				if (!slice.depends_on.every((id) => known.includes(id))) return null;
				usd += slice.turns * carried * 0.5e-6;
				carried += slice.tokens;
			}
			if (agent.length > 1 && carried + 10_000 > maxContextTokens) return null;
		}
		usd += wave.length * 0.0625;
		seconds += wave.length * 2.4 + floor.startSeconds;
		seconds += Math.max(...wave.map((agent) => agent.reduce((sum, slice) => sum + slice.seconds, 0)));
		done.push(...wave.flat());
	}
	return { usd, seconds };
}

/** Each slice in turn continues the last agent, starts an agent, or starts a wave. */
function* everyLayout(left, waves = []) {
	if (left.length === 0) yield waves;
	for (const slice of left) {
		const rest = left.filter((other) => other !== slice);
		yield* everyLayout(rest, [...waves, [[slice]]]);
		const wave = waves.at(-1);
		if (!wave) continue;
		yield* everyLayout(rest, [...waves.slice(0, -1), [...wave, [slice]]]);
		yield* everyLayout(rest, [...waves.slice(0, -1), [...wave.slice(0, -1), [...wave.at(-1), slice]]]);
	}
}

function judgePlan(plan, slices, options) {
	expect(plan.groups.flat().sort()).toEqual(slices.map(({ id }) => id).sort());
	const waves = plan.waves.map((wave) =>
		wave.map((group) => plan.groups[group].map((id) => slices.find((slice) => slice.id === id))),
	);
	const cost = judge(waves, options);
	expect(cost?.seconds).toBeCloseTo(plan.predicted.plan.seconds, 6);
	return cost;
}

describe("the search", () => {
	test("equals exhaustive search on small inputs", () => {
		const property = fc.property(anySlices(1, 5), anyOptions, (slices, options) => {
			const { usdPerMinute, deadlineSeconds = Infinity } = options;
			const all = [...everyLayout(slices)].map((waves) => judge(waves, options)).filter(Boolean);
			const fastest = Math.min(...all.map(({ seconds }) => seconds));
			const latest = Math.max(deadlineSeconds, fastest) + 1e-6;
			const score = ({ usd, seconds }) => usd + (usdPerMinute * seconds) / 60;
			const plan = planSlices({ slices }, options);
			const cost = judgePlan(plan, slices, options);
			expect(cost.seconds).toBeLessThanOrEqual(latest);
			expect(score(cost)).toBeCloseTo(Math.min(...all.filter(({ seconds }) => seconds <= latest).map(score)), 8);
			expect(plan.meets_deadline).toBe(deadlineSeconds === Infinity ? null : fastest <= deadlineSeconds);
		});
		fc.assert(property, { seed: 1, numRuns: 100 });
	});

	test("breaks no rule on inputs too large to search exactly, and does no worse than fanning all out", () => {
		const property = fc.property(anySlices(11, 120), anyOptions, (slices, options) => {
			const plan = planSlices({ slices }, { ...options, deadlineSeconds: undefined });
			judgePlan(plan, slices, options);
			const score = ({ cost_usd, seconds }) => cost_usd + (options.usdPerMinute * seconds) / 60;
			expect(score(plan.predicted.plan)).toBeLessThanOrEqual(score(plan.predicted.all_fanned_out) + 1e-9);
			expect(plan.optimal).toBe(false);
		});
		fc.assert(property, { seed: 2, numRuns: 10 });
	});

	test("for large inputs comes close to the best plan, where that is known", () => {
		const gaps = fc.sample(fc.tuple(anySlices(9, 9), anyOptions), { seed: 3, numRuns: 20 }).map(([slices, options]) => {
			const tasks = linkSlices(readSlices({ slices }));
			const { model, goal } = readOptions(options);
			const [best, found] = [exactSchedules(tasks, model), approximateSchedules(tasks, model, goal)].map((list) =>
				pickBest(list, goal),
			);
			expect(found.seconds).toBeLessThanOrEqual(Math.max(goal.deadlineSeconds, best.seconds * 1.02));
			return (found.usd + goal.usdPerSecond * found.seconds) / (best.usd + goal.usdPerSecond * best.seconds) - 1;
		});
		expect(Math.max(...gaps)).toBeLessThan(0.03);
	});
});

describe("a plan", () => {
	test("is one agent for small slices when time has no price", () => {
		const plan = planSlices(alike(4, small), { rates });
		expect(plan.groups).toEqual([["s0", "s1", "s2", "s3"]]);
		expect(plan.predicted.plan).toEqual(plan.predicted.all_sequential);
		expect(plan.predicted.plan.seconds).toBeCloseTo(242.4);
		expect(plan.predicted.all_fanned_out.seconds).toBeCloseTo(69.6);
		expect(plan.floor_estimate).toMatchObject({ extra_tokens: 30_000, extra_usd: 0.1875 });
		expect(plan.placements.map(({ reason }) => reason)).toEqual(["first", "packed", "packed", "packed"]);
	});

	test("splits slices below the floor that would carry too much, and still runs one agent at a time", () => {
		const { predicted, waves, groups, placements } = planSlices(alike(8, { tokens: 8000, turns: 10, seconds: 60 }), {
			rates,
		});
		expect(predicted.all_sequential.cost_usd - predicted.all_fanned_out.cost_usd).toBeCloseTo(1.12 - 0.4375);
		expect(groups.map((group) => group.length)).toEqual([2, 2, 2, 2]);
		expect(waves).toEqual([[0], [1], [2], [3]]);
		expect(placements[2]).toMatchObject({ reason: "carry-exceeds-floor", carry_usd: expect.closeTo(0.08) });
	});

	test("packs slices far above the floor that take one turn, unless the context is full", () => {
		const file = alike(2, { tokens: 60_000, turns: 1, seconds: 10 });
		expect(planSlices(file, { rates }).groups).toHaveLength(1);
		const tight = planSlices(file, { rates, maxContextTokens: 100_000 });
		expect(tight.placements[1].reason).toBe("context-full");
		expect(tight.predicted.all_sequential.fits_context).toBe(false);
	});

	test("changes at the break-even that it states", () => {
		const file = alike(4, small);
		const price = planSlices(file, { rates }).break_even.faster_plan_usd_per_minute;
		expect(planSlices(file, { rates, usdPerMinute: price * 0.99 }).groups).toHaveLength(1);
		expect(planSlices(file, { rates, usdPerMinute: price * 1.01 }).waves).toEqual([[0, 1]]);
	});

	test("fans out only as far as a deadline needs", () => {
		expect(planSlices(alike(4, small), { rates, deadlineSeconds: 130 }).waves).toEqual([[0, 1]]);
	});

	test("never fans out slices that are shorter than a spawn", () => {
		const plan = planSlices(alike(6, { ...small, seconds: 0.3 }), { rates, usdPerMinute: 1000 });
		expect(plan.groups).toHaveLength(1);
		expect(plan.break_even.all_fanned_out_usd_per_minute).toBeNull();
	});

	test("sizes a slice from its steps, by the file's own figures where it has them", () => {
		const slices = [{ id: 1, steps: 3, complexity: "standard" }];
		const guessed = planSlices({ slices }, { rates });
		expect(guessed.warnings.map(({ code }) => code)).toContain("sizes-guessed");
		const own = planSlices({ slices, per_step: { standard: small } }, { rates });
		expect(own.predicted.plan.seconds).toBeCloseTo(182.4);
		expect(own.warnings.map(({ code }) => code)).not.toContain("sizes-guessed");
	});
});

test.each([
	{ slices: [{ id: "a" }, { id: "a" }], message: 'slices[1].id: "a" is used twice' },
	{ slices: [{ id: "a", depends_on: ["b"] }], message: 'slices[0].depends_on: no slice has the id "b"' },
	{ slices: [{ id: "a", depends_on: ["a"] }], message: "cycle: a -> a." },
	{
		slices: [
			{ id: "x", depends_on: ["a"] },
			{ id: "a", depends_on: ["b"] },
			{ id: "b", depends_on: ["a"] },
		],
		message: "cycle: a -> b -> a.",
	},
	{ slices: [{ id: "a", dependsOn: [] }], message: "dependsOn" },
	{ slices: [{ id: "a", turns: undefined }], message: "slices[0].turns" },
	{ slices: [{ id: "a", output_tokens: 1001 }], message: "slices[0].output_tokens" },
	{ slices: [], message: "at least one slice" },
])("refuses bad slices with: $message", ({ slices, message }) => {
	expect(() => planSlices({ slices: slices.map((slice) => ({ ...small, ...slice })) }, { rates })).toThrow(message);
});
