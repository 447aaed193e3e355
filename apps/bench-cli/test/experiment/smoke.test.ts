// What the commands add to the experiment package, which has the tests of all the rest.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { startSimulator } from "@fanmeter/simulator";
import { expect, test } from "vitest";
import { fanmeter, tempDir } from "../cli.js";
import { FAST, suiteFile } from "./files.js";

test.concurrent("init writes a suite that run and report take, and overwrites nothing", async () => {
	const cwd = tempDir();
	expect((await fanmeter(["init", "my suite", "--example", "settings-lookup"], { cwd })).exitCode).toBe(0);
	const file = "my suite/experiment.yaml";
	const flags = ["--driver", "engine", "--tasks", "queue-batch"];
	const { exitCode, stdout, stderr } = await fanmeter(["run", file, ...FAST, ...flags], { cwd });
	expect(exitCode, stderr).toBe(0);
	expect(stderr).toMatch(/\[1\/2\] queue-batch, round 1, guided: .* score 1\.00 \(about .* left\)/);
	expect(stdout).toMatch(/^Simulated: Guided scored 1\.00 and plain 0\.00/);
	expect(stdout).toMatch(
		/\n {2}fanmeter run 'my suite\/experiment\.yaml' --tasks queue-batch --driver engine --warmup 0$/,
	);

	const corpus = /fanmeter-runs\S+/.exec(stderr)[0];
	const summary = await fanmeter(["report", corpus, "--format", "summary", "--fail-if", "score<0"], { cwd });
	expect(summary.stdout).toMatch(/^## fanmeter: passed.*SIMULATED.*\| plain +\| +0\.00.*differ on 1 of 1 task/s);

	writeFileSync(join(cwd, file), "mine");
	const again = await fanmeter(["init", "my suite"], { cwd });
	expect([again.exitCode, readFileSync(join(cwd, file), "utf8")]).toEqual([2, "mine"]);
});

test.concurrent.each([
	["run --sim --units 4,x", /whole number from 1 to 64/],
	["run --sim --units 4,4", /each value once/],
	["run --sim --rounds 0", /auto, or a whole number/],
	["crossover --sim --range 8,1", /second at least twice the first/],
	["init evals --from-git", /Cannot read the git history/],
])("%s is refused before anything is written", async (line, message) => {
	const cwd = tempDir();
	const { exitCode, stdout, stderr } = await fanmeter(line.split(" "), { cwd });
	expect({ exitCode, stdout, written: readdirSync(cwd) }).toEqual({ exitCode: 2, stdout: "", written: [] });
	expect(stderr).toMatch(message);
});

test.concurrent("a live run says what it may cost and detect, and does not start without a yes", async () => {
	const tasks = Array.from({ length: 12 }, (_, at) => ({ name: `t${at}`, prompt: "Do it." }));
	const file = suiteFile({ tasks, arms: [{ name: "new" }, { name: "old" }] });
	const api = await startSimulator({ policy: () => ({ text: "OK" }) });
	const env = { ANTHROPIC_API_KEY: "test", ANTHROPIC_BASE_URL: api.url };
	const { exitCode, stderr } = await fanmeter(["run", file, "--driver", "engine"], { env, input: "y\n" });
	await api.close();
	expect([exitCode, api.totals().requests]).toEqual([2, 0]);
	expect(stderr).toMatch(/24 runs.*after 2 short runs.*With 12 tasks.*about 0\.58.*stops at \$25\.00.*--yes/s);
});

test.concurrent("the example workflow's command is one that run accepts", async () => {
	const workflow = readFileSync(join(import.meta.dirname, "../../examples/github-workflow.yml"), "utf8");
	const flags = /fanmeter run \S+ (.*?) >/s.exec(workflow)[1].replace(/['\\]/g, "").trim().split(/\s+/);
	const arms = ["new", "old"].map((name) => ({ name, command: ["true"] }));
	const { stdout, stderr } = await fanmeter(["run", suiteFile({ arms }), ...flags]);
	expect(stdout).toMatch(/^## fanmeter: failed.*too few tasks for a bound/s);
	expect(stderr).toContain("no cap for new or old");
	expect(stderr).not.toContain("It stops at");
});
