import { describe, expect, test } from "vitest";
import { assessLenses } from "../../src/lenses/assess.js";
import { selectLenses } from "../../src/lenses/select.js";

const reviews = (count, lens, outcome, more) =>
	Array(count).fill({ agents_run: [lens].flat(), outcome, complexity: "standard", ...more });
const filler = [...reviews(50, "other", "fixed"), ...reviews(50, "other", "no-op")];
const lensOf = (log) => assessLenses(log).lenses.find(({ name }) => name === "lens");

describe("a log", () => {
	test.each([
		{ noOps: 29, hits: 0, verdict: "prune-candidate" },
		{ noOps: 28, hits: 0, verdict: "insufficient" },
		{ noOps: 45, hits: 1, verdict: "prune-candidate" },
		{ noOps: 44, hits: 1, verdict: "insufficient" },
		{ noOps: 27, hits: 3, verdict: "keep" },
		{ noOps: 0, hits: 5, verdict: "keep" },
		{ noOps: 0, hits: 1, verdict: "insufficient" },
	])("with $hits hits and $noOps no-ops says $verdict", ({ noOps, hits, verdict }) => {
		const log = [...filler, ...reviews(noOps, "lens", "no-op"), ...reviews(hits, "lens", "escalated")];
		expect(lensOf(log)).toMatchObject({ dispatches: noOps + hits, no_ops: noOps, verdict });
	});

	test("under 100 reviews gives no verdict, and skipped reviews do not count", () => {
		const report = assessLenses([...reviews(99, "lens", "no-op"), ...reviews(5, "lens", "skipped")]);
		expect(report).toMatchObject({
			records: 99,
			skipped: 5,
			records_needed: 1,
			min_dispatches: 29,
			lenses: [{ verdict: "insufficient" }],
		});
	});

	test("is judged within a complexity and a domain", () => {
		const docs = reviews(20, "lens", "no-op", { diff_shape: "docs" });
		const complexDocs = reviews(20, "lens", "no-op", { diff_shape: "docs", complexity: "complex" });
		expect(lensOf([...filler, ...docs, ...complexDocs]).verdict).toBe("insufficient");
		expect(
			lensOf([...filler, ...docs, ...docs, ...reviews(9, "lens", "fixed", { diff_shape: "code" })]).groups,
		).toMatchObject([
			{ domain: "docs", verdict: "prune-candidate" },
			{ domain: "code", verdict: "keep" },
		]);
	});

	test("counts a finding as a hit for each lens that ran, once, whatever the outcome says", () => {
		const log = reviews(1, ["lens", "lens", "other"], "no-op", { findings_new: 1 });
		expect(assessLenses(log).lenses).toMatchObject(Array(2).fill({ dispatches: 1, no_ops: 0 }));
	});

	test("gives exact intervals", () => {
		const rate = { no_op_rate: 0.3, low: expect.closeTo(0.06674, 4), high: expect.closeTo(0.65245, 4) };
		const report = assessLenses([...reviews(3, "lens", "no-op"), ...reviews(7, "lens", "fixed")]);
		expect(report).toMatchObject({
			lenses: [rate],
			by_complexity: [rate],
			by_domain: [{ domain: null, ...rate }],
			warnings: [],
		});
	});

	test("with hardly any no-ops is suspect, but an empty one is not", () => {
		expect(assessLenses(reviews(10, "lens", "fixed")).warnings).toMatchObject([{ code: "few-no-ops" }]);
		expect(assessLenses([])).toMatchObject({ records_needed: 100, warnings: [] });
	});
});

describe("a change", () => {
	test.each([
		{ path: "docs/auth.md", shape: "docs", lenses: "doc spec-compliance" },
		{ path: "src/sum.test.ts", shape: "tests", lenses: "spec-compliance test" },
		{ path: "src/Auth/check.go", shape: "code+security", lenses: "spec-compliance test correctness security" },
		{
			path: ".github/workflows/ci.yml",
			shape: "code+infrastructure",
			lenses: "spec-compliance test correctness security",
		},
	])("to $path needs $lenses", ({ path, shape, lenses }) => {
		const { run, diff_shape } = selectLenses([path]);
		expect([diff_shape, run.map(({ name }) => name.replace("-review", "")).join(" ")]).toEqual([shape, lenses]);
	});

	test("follows the user's rules, cheapest first, and never drops a lens that has no rule", () => {
		const rules = {
			domains: { sql: { paths: ["**/*.sql"] }, web: { paths: ["web/**"] } },
			lenses: [
				{ name: "dear", cost: 9, domains: ["sql"] },
				{ name: "ui", cost: 2, domains: ["web"] },
				{ name: "cheap", cost: 1 },
			],
		};
		const { run, skip } = selectLenses(["a.sql"], { rules, otherLenses: ["new", "ui"] });
		expect([run.map(({ name }) => name), skip]).toEqual([["cheap", "dear", "new"], ["ui"]]);
	});

	test("refuses a rule for a domain that does not exist", () => {
		const rules = { domains: {}, lenses: [{ name: "a", cost: 1, domains: ["sq1"] }] };
		expect(() => selectLenses([], { rules })).toThrow(/"sq1" is not under domains/);
	});
});

test("names that differ by letter case or spaces are one group, under the first spelling", () => {
	const report = assessLenses([
		{ agents_run: ["Doc-Review"], outcome: "no-op", complexity: "standard", diff_shape: "Docs" },
		{ agents_run: ["doc-review", "DOC-REVIEW "], outcome: "fixed", complexity: "Standard", diff_shape: "docs" },
	]);
	expect(report.lenses).toMatchObject([
		{ name: "Doc-Review", groups: [{ complexity: "standard", domain: "Docs", dispatches: 2 }] },
	]);
	const { run } = selectLenses(["README.md"], { otherLenses: ["Doc-Review"] });
	expect(run.map(({ name }) => name)).toEqual(["doc-review", "spec-compliance-review"]);
});
