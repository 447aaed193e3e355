import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fanmeter, tempDir } from "../cli.js";
import { experiment, experimentFile, FAST, fakeClaude, PRIMED, suiteFile } from "./helpers.js";

const named = (...names) => names.map((name) => ({ name, prompt: `Do ${name}.` }));
const shell = (script) => ["sh", "-c", script];

test.concurrent("the shipped suite runs free on Claude Code, and gives scores, cost per success and a gate that fails", async () => {
	const folder = join(tempDir(), "suite");
	await fanmeter(["init", folder, "--example", "settings-lookup"]);
	const args = ["run", join(folder, "experiment.yaml"), ...FAST, "--arms", "plain,guided", "--fail-if", "score.high<0"];
	const { exitCode, report, codes, runs, out } = await experiment(args);
	expect({ exitCode, codes }).toEqual({ exitCode: 1, codes: ["gate-failed"] });
	expect(report.comparisons[0]).toMatchObject({
		metric: "score",
		difference: -0.75,
		lost: 9,
		tied: 3,
		verdict: "lower",
	});
	const spent = runs.reduce((sum, { arm, cost }) => sum + (arm === "plain" ? cost : 0), 0);
	expect(report.arms.plain).toMatchObject({
		runs: 12,
		score: 0.25,
		cost_per_success_usd: expect.closeTo(spent / 3, 9),
	});

	const summary = await fanmeter(["report", out, "--format", "summary", "--fail-if", "score<-0.8"]);
	expect(summary.exitCode).toBe(0);
	expect(summary.stdout).toMatch(/^## fanmeter: passed.*SIMULATED.*\| plain +\| +0\.25.*differ on 9 of 12 tasks/s);
	const page = await fanmeter(["report", out, "--format", "html"]);
	expect(page.stdout).toMatch(/Scores.*By task.*Score against cost.*<svg/s);
});

test.concurrent("any command is an agent, and a scorer's output, exit code, crash and hang are told apart", async () => {
	const agent = shell('echo "$(cat) $FANMETER_TASK $STYLE $(cat note.txt)"; touch made');
	const scorers = {
		number: "test -e made && grep -q brisk && echo chatter && echo 0.25",
		exit: "echo 12 tests; test $FANMETER_ARM = new",
		crash: "kill -SEGV $$",
		hang: "sleep 600",
	};
	const file = suiteFile(
		{
			tasks: Object.entries(scorers).map(([name, script]) => ({ ...named(name)[0], score: shell(script) })),
			arms: [
				{ name: "new", command: agent, env: { STYLE: "brisk" }, overlay: "new" },
				{ name: "old", command: agent },
			],
			score_timeout: 5,
		},
		{ "note.txt": "shared", "new/note.txt": "overlaid" },
	);
	const { exitCode, runs, report } = await experiment(["run", file, "--yes"]);
	expect(runs.slice(0, 2)).toMatchObject([
		{ reply: "Do number. number brisk overlaid\n", cost: null, metered: false },
		{ reply: "Do number. number  shared\n" },
	]);
	expect(runs.map(({ arm, task, score, score_error }) => [task, arm, score_error ?? score])).toEqual([
		["number", "new", 0.25],
		["number", "old", 0],
		["exit", "old", 0],
		["exit", "new", 1],
		["crash", "new", "it was killed by SIGSEGV"],
		["crash", "old", "it was killed by SIGSEGV"],
		["hang", "old", "it did not end within 5 s"],
		["hang", "new", "it did not end within 5 s"],
	]);
	expect(report.arms.new).toMatchObject({ score: 0.625, score_errors: 2, cost_per_success_usd: null });
	expect(exitCode).toBe(1);
});

test.concurrent("a command that prints a stream is metered, and its reply is the stream's", async () => {
	const usage = { input_tokens: 1000, output_tokens: 100 };
	const message = { id: "m", model: "claude-opus-4-6", content: [{ type: "text", text: "Done" }], usage };
	const modelUsage = { "claude-opus-4-6": { inputTokens: 1000, outputTokens: 100 } };
	const rows = [
		{ type: "assistant", session_id: "s", parent_tool_use_id: null, message },
		{ type: "result", session_id: "s", subtype: "success", is_error: false, result: "Done", usage, modelUsage },
	];
	const arms = [
		{ name: "new", command: ["cat", "stream.jsonl"] },
		{ name: "old", command: ["echo", '{"type":"answer"}'] },
	];
	const file = suiteFile({ arms }, { "stream.jsonl": rows.map((row) => `${JSON.stringify(row)}\n`).join("") });
	expect((await experiment(["run", file, "--yes"])).runs).toMatchObject([
		{ status: "ok", reply: "Done", cost: expect.closeTo(0.0075, 9) },
		{ status: "ok", reply: '{"type":"answer"}\n', cost: null },
	]);
});

test.concurrent("like arms cost the same from the first round, and only priming makes it so", async () => {
	const args = ["run", suiteFile({}), ...PRIMED, "--fail-if", "cost>1.01"];
	const [primed, cold, warmed] = await Promise.all(
		[[], ["--warmup", "0"], ["--warmup", "1"]].map((flags) => experiment([...args, ...flags])),
	);
	expect([primed.exitCode, cold.exitCode, warmed.exitCode]).toEqual([0, 1, 0]);
	expect(primed.corpus.warmups).toMatchObject([{ kind: "priming", requests: 1 }, { kind: "priming" }]);
	expect(warmed.corpus.warmups.map(({ kind, score }) => [kind, score])).toEqual(Array(2).fill(["whole", undefined]));
	expect([primed.runs.length, primed.report.arms.new.runs, primed.report.warmups.runs]).toEqual([2, 1, 2]);
});

test.concurrent("like arms that fan out cost the same from the first round, since their subagents are primed too", async () => {
	const arms = ["new", "old"].map((name) => ({ name, behaviour: "fanout" }));
	const { exitCode, report } = await experiment(["run", experimentFile({ arms }), ...PRIMED, "--rounds", "1"]);
	expect([exitCode, report.results.n1.cost_ratio]).toEqual([0, expect.closeTo(1, 2)]);
});

test.concurrent("like arms get no verdict on tokens or cost, and priming counts toward the cap", async () => {
	const args = ["run", suiteFile({ tasks: named(..."abcdef") }), ...PRIMED];
	const capped = await experiment([...args, "--max-usd", "0.1"]);
	expect([capped.exitCode, capped.runs.length]).toEqual([1, 0]);
	const { report } = await experiment(args, { out: capped.out });
	expect(report.comparisons.filter(({ metric }) => metric !== "wall")).toMatchObject(
		Array(3).fill({ verdict: "undecided", low: expect.any(Number) }),
	);
});

test.concurrent.each([
	{ tasks: 12, want: /24 runs.*after 2 short runs.*With 12 tasks.*difference in score of about 0\.58/s },
	{ tasks: 5, want: /With 5 tasks, no difference in score can be detected/ },
])("before a live run, it says what $tasks tasks can detect", async ({ tasks, want }) => {
	const file = suiteFile({ tasks: named(...Array.from({ length: tasks }, (_, at) => `t${at}`)) });
	const { exitCode, stderr } = await fanmeter(["run", file, "--claude", fakeClaude("exit 1")]);
	expect([exitCode, stderr]).toEqual([2, expect.stringMatching(want)]);
});

test.concurrent.each([
	[{ tasks: named("a", "a"), score: undefined }, [], /check: missing.*tasks\[1\]\.name: it is used twice/s],
	[{ arms: [{ name: "a", overlay: "nowhere" }, { name: "b" }] }, [], /arms\[0\]\.overlay: cannot copy/],
	[{ arms: [{ name: "a", effort: "high", command: ["true"] }, { name: "b" }] }, [], /command driver takes no effort/],
	[{ score: undefined, check: ["true"] }, ["--fail-if", "score<0"], /has no score/],
	[{}, ["--fail-if", "nwe:score<0"], /Name one of: new/],
])("the suite %j %j is refused before any run", async (fields, flags, message) => {
	const { exitCode, stderr } = await fanmeter([
		"run",
		suiteFile(fields),
		"--yes",
		"--claude",
		fakeClaude(""),
		...flags,
	]);
	expect([exitCode, stderr]).toEqual([2, expect.stringMatching(message)]);
});

test.concurrent("the example workflow's command is one that run accepts", async () => {
	const workflow = readFileSync(join(import.meta.dirname, "../../examples/github-workflow.yml"), "utf8");
	const flags = /fanmeter run \S+ (.*?) >/s.exec(workflow)[1].replace(/['\\]/g, "").trim().split(/\s+/);
	const arms = ["new", "old"].map((name) => ({ name, command: ["true"] }));
	const { stdout } = await fanmeter(["run", suiteFile({ arms }), ...flags]);
	expect(stdout).toMatch(/^## fanmeter: failed.*too few tasks for a bound/s);
});
