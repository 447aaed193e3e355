import { describe, expect, test } from "vitest";
import { corpusSchema } from "../../src/corpus/schema.js";
import { buildReport } from "../../src/report/build.js";
import { parseGate } from "../../src/report/gates.js";
import { corpusOf, published, searchCorpus } from "./corpora.js";

const reportOn = (corpus, gates = []) => buildReport(corpusSchema.parse(corpus), gates.map(parseGate));
const findingCodes = ({ findings }) => findings.map(({ code }) => code);

function spoiled(spoil, corpus = corpusOf()) {
	spoil(corpus);
	return reportOn(corpus);
}

describe("findings", () => {
	test("a clean corpus has none, and passes every control", () => {
		const report = reportOn(corpusOf());
		expect(report.findings).toEqual([]);
		expect(new Set(report.controls.map(({ status }) => status))).toEqual(new Set(["passed"]));
	});

	test.each([
		{ control: "arrival", spoil: ({ runs }) => Object.assign(runs[0], { markers_found: 1 }) },
		{ control: "matcher", spoil: (corpus) => Object.assign(corpus, { matcher_self_test_ok: false }) },
		{ control: "pairing", spoil: ({ runs }) => Object.assign(runs[0], { fixture_digest: "other" }) },
		{ control: "pairing", spoil: ({ runs }) => runs.map((run) => Object.assign(run, { fixture_digest: "same" })) },
		{ control: "order", spoil: ({ runs }) => runs.map((run, at) => Object.assign(run, { order_in_round: at % 2 })) },
	])("a failed $control control leads, and drops no run", ({ control, spoil }) => {
		const { findings, comparisons } = spoiled(spoil);
		expect(findings).toEqual([{ code: "control-failed", message: expect.stringContaining(`The ${control} control`) }]);
		expect(comparisons[0].rounds).toBe(6);
	});

	test("a hung run fails, and leaves its round unpaired", () => {
		const report = spoiled(({ runs }) => Object.assign(runs[0], { status: "hung", context: null, cost: null }));
		expect(findingCodes(report)).toEqual(["control-failed", "too-few-rounds", "unpaired-round"]);
		expect(report.comparisons[0]).toMatchObject({ rounds: 5, low: null, high: null, verdict: "undecided" });
	});

	test.each([
		{ field: "context", metric: "tokens" },
		{ field: "cost", metric: "cost" },
	])("a round is not left out of the $metric ratio in silence", ({ field, metric }) => {
		const { findings, comparisons } = spoiled(({ runs }) => Object.assign(runs[1], { [field]: 0 }));
		expect(comparisons.find((one) => one.metric === metric).rounds).toBe(5);
		expect(findings[0]).toEqual({ code: "unpaired-round", message: expect.stringContaining(`${metric} of inline`) });
	});

	test("an orphan is mentioned, and changes no figure", () => {
		const report = spoiled(({ runs }) => runs.push({ ...runs[0], orphaned: true, wall: 900 }));
		expect(findingCodes(report)).toEqual(["unpaired-round"]);
		expect({ ...report, findings: [] }).toEqual(reportOn(corpusOf()));
	});

	test("nothing but orphans is nothing to compare", () => {
		const report = spoiled(({ runs }) => runs.map((run) => Object.assign(run, { orphaned: true })));
		expect(report).toMatchObject({ comparisons: [], summary: [expect.stringContaining("nothing to compare")] });
	});

	test.each([
		{
			want: "results.n4.wall_ratio states 0.5",
			spoil: ({ results }) => Object.assign(results.n4, { wall_ratio: 0.5 }),
		},
		{ want: "results.n16 has no runs", spoil: ({ results }) => Object.assign(results, { n16: {} }) },
	])("stated results are checked, and never used: $want", ({ want, spoil }) => {
		const { findings, results } = spoiled(spoil, published());
		expect(findings[0]).toEqual({ code: "results-mismatch", message: expect.stringContaining(want) });
		expect(results).toEqual(published().results);
	});

	test("an order effect needs both size and significance", () => {
		const alternating = (first, rounds) => Array.from({ length: rounds }, (_, at) => (at % 2 ? 2 : first) + at / 1000);
		expect(findingCodes(reportOn(corpusOf(alternating(3, 8))))).toEqual(["order-effect"]);
		expect(findingCodes(reportOn(corpusOf(alternating(3, 6))))).toEqual([]);
		expect(findingCodes(reportOn(corpusOf(alternating(2.1, 300))))).toEqual([]);
	});

	test("a width that was never reached is named, with a remedy that keeps what was paid for", () => {
		const { findings, notes } = reportOn(corpusOf(undefined, { units: [2, 8] }));
		expect(findings).toEqual([{ code: "too-few-rounds", message: expect.stringMatching(/at 8 units has 0. Resume/) }]);
		expect(notes).toContainEqual(expect.stringContaining("unfinished"));
	});

	test("a short experiment that is finished cannot be resumed", () => {
		const { findings, notes } = reportOn(corpusOf([1, 1]));
		expect(findings[0].message).toContain("in a new --out folder");
		expect(notes.join()).not.toContain("unfinished");
	});

	test("figures that are a lower bound are said to be", () => {
		const { notes } = spoiled(({ runs }) => Object.assign(runs[1], { usage_exact: false }));
		expect(notes).toContainEqual(expect.stringMatching(/lower bound.*inline at 2 units, round 1/));
	});

	test.each([
		{ want: "only a crossover search", spoil: ({ runs }) => Object.assign(runs[0], { unit_size: 2 }) },
		{ want: "give each name once", spoil: ({ design }) => design.arms.unshift(design.arms[1]) },
	])("runs that would be compared wrongly are refused: $want", ({ want, spoil }) => {
		expect(() => spoiled(spoil)).toThrow(want);
	});

	test("the order of the runs in the file changes nothing", () => {
		const { comparisons, results } = reportOn(published());
		expect(spoiled(({ runs }) => runs.reverse(), published())).toMatchObject({ comparisons, results });
	});
});

test("with --rounds auto, 15 of 20 rounds are no verdict, though their interval excludes 1", () => {
	const ratios = [...Array(5).fill(0.9), ...Array(15).fill(1.2)];
	expect(reportOn(corpusOf(ratios)).comparisons[0].verdict).toBe("higher");
	expect(reportOn(corpusOf(ratios, { rounds: "auto" })).comparisons).toMatchObject([
		{ metric: "wall", verdict: "undecided", decided_by: "stopping-rule" },
		{ metric: "tokens", decided_by: "interval" },
		{ metric: "cost", decided_by: "interval" },
	]);
});

describe("the cost mechanism", () => {
	const [{ gap_usd, repriced }] = reportOn(corpusOf()).cost_mechanism;
	const near = (usd) => expect.closeTo(usd, 10);

	test("splits the gap into parts that add up to it", () => {
		const parts = { input: 0.005, cache_write_5m: 0.5, cache_write_1h: -0.7, cache_read: 0.04, output: 0.025 };
		expect(gap_usd).toEqual({ ...parts, other: 0.01, total: near(0.715 - 0.835) });
	});

	test("reprices both arms, which turns the verdict", () => {
		expect(repriced).toMatchObject([
			{ pricing: "as_billed", treatment_usd: near(0.715), baseline_usd: near(0.835), verdict: "lower" },
			{ pricing: "all_5m", treatment_usd: near(0.6775), baseline_usd: near(0.535), verdict: "higher" },
			{ pricing: "all_1h", treatment_usd: near(1.015), baseline_usd: near(0.835) },
			{ pricing: "no_cache", treatment_usd: near(1.015), baseline_usd: near(0.525) },
		]);
	});

	test("an unpriced model has no cost ratio, rather than one of zero", () => {
		const report = spoiled(({ runs }) => {
			for (const run of runs)
				Object.assign(run, { cost: null, usage_by_model: { new: { usage: run.usage, cost_usd: null, rates: null } } });
		});
		expect(report.comparisons.map(({ metric }) => metric)).toEqual(["wall", "tokens"]);
		expect(findingCodes(report)).toEqual(["unpaired-round", "cache-split-missing"]);
	});
});

describe("gates", () => {
	test.each([
		{ condition: "wall>2.2", failed: true },
		{ condition: "wall > 2.3", failed: false },
		{ condition: "wall.low>2", failed: false },
		{ condition: "wall.low>=2", failed: true },
		{ condition: "wall.high<=2.5", failed: true },
		{ condition: "fanout:cost<0.9", failed: true },
	])("$condition fails: $failed", ({ condition, failed }) => {
		expect(findingCodes(reportOn(corpusOf(), [condition]))).toEqual(failed ? ["gate-failed"] : []);
	});

	test("a bound that is not known fails", () => {
		expect(reportOn(corpusOf([1, 1]), ["wall.low>9"]).gates).toMatchObject([{ failed: true }]);
	});

	test("a width or an arm with no ratio fails, though the others pass", () => {
		expect(reportOn(corpusOf(undefined, { units: [2, 8] }), ["wall>9"]).gates).toMatchObject([
			{ failed: true, detail: "fan-out at 8 units has no wall ratio to judge" },
		]);
		const corpus = corpusOf();
		corpus.design.arms.unshift({ name: "free", behaviour: null });
		corpus.runs.push({ ...corpus.runs[0], arm: "free", cost: 0 });
		const { gates } = reportOn(corpus, ["cost>9", "fanout:cost>9", "wall>9"]);
		expect(gates.map(({ failed }) => failed)).toEqual([true, false, false]);
	});

	test("a condition or an arm that does not exist is refused", () => {
		expect(() => parseGate("speed>1")).toThrow("is not a condition");
		expect(() => reportOn(corpusOf(), ["inline:wall>1"])).toThrow("Name one of: fanout.");
	});
});

describe("a crossover search", () => {
	test("is answered from its runs", () => {
		const { crossover, summary, findings } = reportOn(searchCorpus());
		expect(crossover).toMatchObject({ found: true, unit_seconds: expect.closeTo(3, 0), runs: 24 });
		expect([crossover.low < 3, crossover.high > 3]).toEqual([true, true]);
		expect(summary).toEqual([expect.stringMatching(/^Fan-out is faster than inline above [\d.]+ s a unit/)]);
		expect(findings).toEqual([]);
	});

	test.each([
		{ ratio: 1.7, want: "There is no crossover between 0.25 and 32 s" },
		{ ratio: 1, want: "No crossover was shown" },
	])("at a steady $ratio says: $want", ({ ratio, want }) => {
		expect(reportOn(searchCorpus(() => ratio))).toMatchObject({
			crossover: { found: false, unit_seconds: null },
			summary: [expect.stringContaining(want)],
		});
	});
});
