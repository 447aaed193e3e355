import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { expect, test } from "vitest";
import { fanmeter } from "../cli.js";
import { corpusOf, PUBLISHED, published, renameArm, saved } from "./corpora.js";

const TEXT = readFileSync(PUBLISHED, "utf8");
const report = (content, ...flags) => fanmeter(["report", saved(content), ...flags]);

function spoiled(spoil) {
	const corpus = published();
	spoil(corpus);
	return corpus;
}

test("the published corpus reproduces, as it was published and as Windows would save it", async () => {
	const { format_version, simulated, provenance, ...original } = published();
	const { stdout, exitCode } = await report(
		`\ufeff${JSON.stringify(original, null, 2).replaceAll("\n", "\r\n")}`,
		"--json",
	);
	const printed = JSON.parse(stdout);
	expect([exitCode, printed.simulated]).toEqual([0, false]);
	expect(printed.results).toEqual(original.results);
	const common = { treatment: "fanout", baseline: "inline", rounds: 6, level: 0.96875, verdict: "higher" };
	expect(printed.comparisons.filter(({ metric }) => metric === "wall")).toMatchObject([
		{ n: 4, ratio: 1.728, low: 1.26, high: 1.836, ...common },
		{ n: 8, ratio: 1.793, low: 1.335, high: 2.055, ...common },
	]);
	expect(printed.findings).toEqual([
		{ code: "tool-mix-differs", message: expect.stringContaining("Bash made 6 of 72") },
		{ code: "order-effect", message: expect.stringMatching(/inline arm took 21% longer.*p = 0\.015/) },
		{ code: "cache-split-missing", message: expect.any(String) },
	]);
});

test("a folder's report opens with a plain sentence, and rounds each figure once", async () => {
	const { stdout } = await fanmeter(["report", dirname(saved(TEXT))]);
	expect(stdout).toMatch(/^Fan-out took 1\.73 times as long as inline at 4 units \(1\.26 to 1\.84\)\./);
	expect(stdout).toContain("at 8 units (1.33 to 2.05)");
});

test("a parent's read is found in the recorded calls, leads the report, and exits 1", async () => {
	const corpus = spoiled(({ runs }) => Object.assign(runs[0].tool_calls[5], { parent_tool_use_id: null }));
	const { stdout, exitCode } = await report(corpus, "--format", "markdown");
	expect(exitCode).toBe(1);
	expect(stdout).toMatch(/^FAILED \(control-failed\).*fan-out at 4 units, round 1: the parent touched 1 of 4/);
	expect(stdout).toContain("## Ratios");
});

test("a failed gate exits 1, and says why beside the CSV", async () => {
	const { stdout, stderr, exitCode } = await report(
		TEXT,
		"--format",
		"csv",
		"--fail-if",
		"wall>1.75",
		"--fail-if",
		"cost>1",
	);
	expect([exitCode, stderr]).toEqual([1, "gate-failed: The gate wall>1.75 failed: fan-out at 8 units has 1.793."]);
	expect(stdout.split("\n")[1]).toBe(
		"4,,fanout,inline,wall,6,1.728,1.26,1.836,0.96875,higher,20.015,11.665,true,false",
	);
});

test.concurrent.each([
	{ flags: [], label: "Simulated: " },
	{ flags: ["--format", "csv", "--runs"], label: /simulated\n2,,0,0,"?'=1\+1.*,true\n/ },
])("an arm's name stays text, and the simulation is labelled, with $flags", async ({ flags, label }) => {
	const { stdout } = await report(renameArm(corpusOf(), "fanout", "=1+1\u001b[2J\u0007"), ...flags);
	expect(stdout).toMatch(label);
	expect([stdout.includes("\u001b"), stdout.includes("\u0007")]).toEqual([false, false]);
});

test.concurrent.each([
	{ want: "is empty", content: "" },
	{ want: "is cut off", content: TEXT.slice(0, 5000) },
	{ want: "runs: missing", content: { name: "a package" } },
	{ want: "runs is empty", content: { runs: [] } },
	{ want: "runs[3].wall: Too small", content: spoiled(({ runs }) => Object.assign(runs[3], { wall: -1 })) },
	{ want: "runs[3].cost: missing", content: spoiled(({ runs }) => delete runs[3].cost) },
	{ want: "runs[3].context: a finished", content: spoiled(({ runs }) => Object.assign(runs[3], { context: null })) },
	{ want: "runs[24].round: runs[0] is the same", content: spoiled(({ runs }) => runs.push(runs[0])) },
	{ want: "needs a newer fanmeter", content: { ...published(), format_version: 2 } },
])("bad input exits 2 and names the file: $want", async ({ want, content }) => {
	const { stdout, stderr, exitCode } = await report(content);
	expect([exitCode, stdout]).toEqual([2, ""]);
	expect(stderr).toContain("corpus.json");
	expect(stderr).toContain(want);
});

test("only the page with --detail and the terminal show a suite's tasks, its repository and its scorer's output", async () => {
	const corpus = corpusOf();
	const tasks = [...new Set(corpus.runs.map(({ round }) => `hush-task-${round}`))];
	Object.assign(corpus.design, { workload: "hush commits", tasks, scored: true });
	for (const run of corpus.runs)
		Object.assign(run, { task: tasks[run.round], score: 0, score_output: "hush output", tampering: ["hush.js"] });
	const [page, detailed, text] = await Promise.all(
		[["--format", "html"], ["--format", "html", "--detail"], []].map((flags) => report(corpus, ...flags)),
	);
	expect(page.stdout).toContain("task 6");
	expect(page.stdout).not.toContain("hush");
	expect(detailed.stdout).toMatch(/hush-task-5.*hush output.*hush commits/s);
	expect(text.stdout).toMatch(/scorer may be at fault.*What the scorer printed\s+hush output/s);
});
