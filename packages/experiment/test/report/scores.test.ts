import { expect, test } from "vitest";
import { roundsLeft } from "../../src/compare/schedule.js";
import { buildReport, parseGate, roundReport } from "../../src/report/index.js";
import { corpusOf } from "./corpora.js";

const ARMS = ["new", "old"].map((name) => ({ name, behaviour: null }));

/** Plays a suite to its end. `measure` gives the fields in which a run differs from a solved one of $1 and a minute. */
function suite(tasks, rounds, measure) {
	const names = Array.from({ length: tasks }, (_, at) => `t${at}`);
	const design = {
		workload: "suite",
		arms: ARMS,
		units: [1],
		rounds,
		tasks: names,
		scored: true,
		primary_metric: "score",
	};
	const runs = [];
	for (let plans = roundsLeft(design, runs); plans.length > 0; plans = roundsLeft(design, runs))
		for (const plan of plans)
			for (const [order, { name: arm }] of ARMS.entries()) {
				const task = names.indexOf(plan.task);
				const usual = { status: "ok", wall: 60, cost: 1, context: 1000, score: 1 };
				const place = { ...plan, arm, order_in_round: (order + task + plan.round) % 2 };
				runs.push({ ...place, ...usual, ...measure({ arm, task, round: plan.round }) });
			}
	return { simulated: false, design, runs };
}

const newWins =
	(count) =>
	({ arm, task }) => ({ score: Number(arm === "new" || task >= count) });
const codes = ({ findings }) => findings.map(({ code }) => code);

test("a cheap arm that solves little costs more for each success", () => {
	const report = buildReport(suite(12, 1, (run) => ({ ...newWins(9)(run), ...(run.arm === "old" && { cost: 0.5 }) })));
	expect(report.arms).toMatchObject({
		new: { runs: 12, score: 1, cost_per_success_usd: 1, minutes_per_success: 1 },
		old: { runs: 12, score: 0.25, cost_per_success_usd: 2, minutes_per_success: 4 },
	});
	expect(report.comparisons[0]).toMatchObject({
		metric: "score",
		difference: 0.75,
		won: 9,
		tied: 3,
		verdict: "higher",
	});
	expect(report.summary[0]).toMatch(/^New scored better than old over 12 tasks: 1.00 against 0.25/);
	expect(report.tasks[0]).toMatchObject({ task: "t0", arms: { new: { score: 1 }, old: { score: 0 } } });
});

test("a suite that nobody solves says so, and what warming up cost", () => {
	const report = buildReport({ ...suite(2, 1, () => ({ score: 0 })), warmups: [{ cost: 0.5 }, { cost: 1 }] });
	expect(report.summary[0]).toMatch(
		/\(too few tasks for a verdict\)\. No run scored, so the scorer may be at fault\.$/,
	);
	expect(codes(report)).toContain("uniform-scores");
	expect(report.notes).toContainEqual(expect.stringContaining("2 further runs and $1.50"));
});

test("steady small gains win more tasks, which is said apart from the mean, and has a gate of its own", () => {
	const corpus = suite(12, 1, ({ arm }) => ({ score: arm === "new" ? 0.55 : 0.5 }));
	const gates = ["score.low>0", "wins.low>0.5", "wins.high<0.5", "wins<0.5"].map(parseGate);
	const report = buildReport(corpus, gates);
	expect(report.summary[0]).toMatch(
		/^New scored 0.55 and old 0.50.*undecided\)\. It wins more tasks than it loses \(12 to 0\)/,
	);
	expect(report.gates.map(({ failed }) => failed)).toEqual([false, true, false, false]);
	expect(() => parseGate("wins<0")).toThrow("from 0 to 1");
});

test("when no run scores, the scorer's output is shown, and no gate on the score passes", () => {
	const corpus = suite(6, 1, ({ task }) => ({ score: 0, score_output: task ? "ReferenceError: x" : "other" }));
	const { findings, gates } = buildReport(corpus, ["score.high<0", "wins<0.5"].map(parseGate));
	expect(findings.find(({ code }) => code === "uniform-scores")).toMatchObject({
		message: expect.stringContaining("scorer may be at fault"),
		output: "ReferenceError: x",
	});
	expect(gates).toMatchObject(Array(2).fill({ failed: true, detail: expect.stringContaining("no run scored") }));
});

test("twelve repeats of two tasks are two observations, for every metric", () => {
	const report = buildReport(suite(2, 12, ({ arm }) => (arm === "old" ? { score: 0, cost: 3 } : {})));
	expect(report.comparisons).toHaveLength(4);
	for (const one of report.comparisons)
		expect(one).toMatchObject({ tasks: 2, rounds: 12, low: null, verdict: "undecided" });
	expect(report.arms.old.cost_per_success_usd).toBeNull();
	expect(codes(report)).toContain("too-few-tasks");
});

test("a scorer's error is no zero: its pair is left out, and a control fails", () => {
	const broken = { score: null, score_error: "it was killed by SIGSEGV" };
	const report = buildReport(suite(7, 1, ({ arm, task }) => (arm === "new" && task === 0 ? broken : {})));
	expect(report.arms.new).toMatchObject({ score: 1, score_errors: 1, cost_per_success_usd: 1 });
	expect(report.comparisons[0]).toMatchObject({ tasks: 6, difference: 0, lost: 0 });
	expect(report.findings[0].message).toMatch(/scoring control failed in 1 of 14.*SIGSEGV/);
});

test("every count of failed runs is the same", () => {
	const hung = { status: "hung", error: "it was stopped", score: 0 };
	const report = buildReport(suite(6, 1, ({ arm, task }) => (arm === "new" && task < 3 ? hung : {})));
	expect(report.arms.new).toMatchObject({ failed_runs: 3, score: 0.5, cost_per_success_usd: 2, cost_exact: false });
	expect(report.controls[0]).toMatchObject({ control: "completion", failed: 3, failures: { length: 3 } });

	const twice = corpusOf();
	for (const run of twice.runs)
		if (run.arm === "fanout") run.tool_calls = [{ ...run.tool_calls[2], parent_tool_use_id: null }];
	expect(buildReport(twice).findings[0].message).toMatch(/failed in 6 of 12 checks.*and 4 more\)/);
});

test.each([
	{ condition: "score<0", tasks: 12, failed: true },
	{ condition: "score.high<0", tasks: 12, failed: true },
	{ condition: "new:score<-0.8", tasks: 12, failed: false },
	{ condition: "score.low>0", tasks: 12, failed: false },
	{ condition: "score.low>0", tasks: 5, failed: true },
])("with 9 of $tasks tasks lost, the gate $condition fails: $failed", ({ condition, tasks, failed }) => {
	const corpus = suite(tasks, 1, ({ arm, task }) => ({ score: Number(arm === "old" || task >= 9) }));
	expect(buildReport(corpus, [parseGate(condition)]).gates).toMatchObject([{ failed }]);
});

test.each([
	{ wins: 9, rounds: 1, verdict: "higher" },
	{ wins: 6, rounds: 4, verdict: "undecided" },
])(
	"rounds: auto with $wins wins ends $verdict after $rounds, at a level for three looks",
	({ wins, rounds, verdict }) => {
		const [score] = buildReport(suite(12, "auto", newWins(wins))).comparisons;
		expect(score).toMatchObject({ rounds, verdict, level: 1 - 0.05 / 3 });
	},
);

test("with like arms, stopping early gives a verdict less than 5% of the time", () => {
	let state = 1;
	const coin = () => {
		state = (state * 48_271) % 2_147_483_647;
		return { score: Number(state < 2 ** 30) };
	};
	const stoppedEarly = Array.from({ length: 200 }, () => buildReport(suite(10, "auto", coin)).comparisons[0]);
	expect(stoppedEarly.filter(({ verdict }) => verdict !== "undecided").length).toBeLessThan(10);
});

test.each([6, 12, 20, "auto"])("a ratio that reads 1.000 is no verdict, at %s rounds", (rounds) => {
	const corpus = corpusOf(Array(rounds === "auto" ? 20 : rounds).fill(0.9998), { rounds });
	expect(roundReport(buildReport(corpus)).comparisons[0]).toMatchObject({ low: 1, high: 1, verdict: "undecided" });
});
