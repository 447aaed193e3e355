// Each folder in ../data was written by the release that it is named after.
import { cpSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildReport, readCorpus } from "@fanmeter/experiment";
import { roundReport } from "@fanmeter/experiment/report";
import { expect, onTestFinished, test } from "vitest";
import { experiment, PRIMED, readJson, repository, shell } from "../helpers.js";
import { tempDir } from "../temp-dir.js";

const DATA = join(import.meta.dirname, "../data");

/** Puts a half-finished folder where its release left it, so that the same options must find it. */
function restore(stored, name) {
	const [before, cwd] = [process.cwd(), tempDir()];
	process.chdir(cwd);
	onTestFinished(() => process.chdir(before));
	const out = join(cwd, "fanmeter-runs", name);
	cpSync(join(DATA, stored, "results"), out, { recursive: true });
	const options = {
		...PRIMED,
		file: join(DATA, stored, "experiment/experiment.yaml"),
		driver: "engine",
		out: undefined,
	};
	return { out, options, corpus: readJson(out, "corpus.json") };
}

async function reportsOn(name) {
	const { summary, notes, comparisons, ...rest } = readJson(DATA, "85c9368", name, "report.json");
	const then = { ...rest, comparisons: comparisons.map(({ allowance, ...figures }) => figures) };
	return { then, now: roundReport(buildReport(await readCorpus(join(DATA, "85c9368", name)))) };
}

test("a corpus of passes and fails gives the figures that it gave", async () => {
	const { then, now } = await reportsOn("passes");
	expect(now).toMatchObject(then);
});

test("a corpus of partial scores gives them too, but its verdict is now on tasks won, and not on the mean", async () => {
	const { then, now } = await reportsOn("partial-credit");
	expect(then.comparisons[0].verdict).toBe("higher");
	// Eight equal gains, and one unseen outright loss with the weight that it passes 2.5% of the time.
	const low = expect.closeTo(0.05 - 1.05 * (1 - 0.025 ** (1 / 8)), 6);
	Object.assign(then.comparisons[0], { low, verdict: "undecided", wins: { verdict: "higher" } });
	expect(now).toMatchObject(then);
});

test("a suite that 85c9368 began is found and resumed", async () => {
	const { options, corpus } = restore("85c9368/unfinished", "settings-lookup-dd8f96-1");
	const { passed, runs } = await experiment({ ...options, tasks: corpus.design.tasks });
	expect(passed).toBe(true);
	expect(runs).toMatchObject([...corpus.runs, { arm: "plain", score: 0 }, { arm: "guided", score: 1 }]);
});

test("a folder that 0b21769 began is found and resumed, even with 560 MB of output in it", async () => {
	const { options, corpus, out } = restore("0b21769", "incident-logs-0ee1da-1");
	const flood = { ...corpus.runs[3], wall: null };
	writeFileSync(join(out, "corpus.json"), JSON.stringify({ ...corpus, runs: corpus.runs.with(3, flood) }));
	truncateSync(join(out, flood.raw), 560e6);
	const { passed, runs } = await experiment({ ...options, units: [1], rounds: 2 });
	expect(passed).toBe(true);
	expect(runs).toMatchObject([
		...corpus.runs.slice(0, 3),
		flood,
		{ round: 1, status: "ok" },
		{ round: 1, status: "ok" },
	]);
});

test("a suite that 85c9368 drafted from commits still tells a solution from none", async () => {
	const { folder } = repository({
		Start: {
			"test.sh": 'for file in tests/*.sh; do sh "$file" || exit 1; done',
			"tests/start.sh": "true",
			"sum.sh": "echo 0",
		},
		"Add two numbers": { "sum.sh": "echo $(($1 + $2))", "tests/sum.sh": '[ "$(sh sum.sh 1 2)" = 3 ]' },
	});
	cpSync(join(DATA, "85c9368/from-git"), join(folder, "evals"), { recursive: true });
	const file = join(folder, "evals/experiment.yaml");
	const solve = JSON.stringify(shell("echo 'expr $1 + $2' > sum.sh"));
	const text = readFileSync(file, "utf8").replace("name: new", () => `name: new\n    command: ${solve}`);
	writeFileSync(file, text.replace("name: current", "name: current\n    command: [pwd]"));
	expect(await experiment({ file })).toMatchObject({ passed: true, runs: [{ score: 1 }, { score: 0 }] });
});
