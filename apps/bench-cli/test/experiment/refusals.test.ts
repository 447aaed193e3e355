import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fanmeter, tempDir } from "../cli.js";
import { experiment, FAST, fakeClaude } from "./helpers.js";

test.concurrent.each([
	["run", /claude\) is not on the PATH.*--claude/],
	["run --sim --claude /no/such/claude", /missing or not executable/],
	["run --sim --claude /bin/false", /not a working Claude Code/],
	["run --sim --units 4,x", /whole number from 1 to 64/],
	["run --sim --units 4,4", /each value once/],
	["run --sim --rounds 0", /auto, or a whole number/],
	["run --sim --arms fanout", /nothing to be compared with/],
	["run --sim --arms fanout,inlin", /no arm "inlin".*inline/],
	["run --sim --arms fanout-plain,inline", /Add --driver engine/],
	["run --sim --workload markers --unit-seconds 3", /--workload blocking/],
	["run --sim-speed 5", /Add --sim/],
	["run --driver engine --yes", /ANTHROPIC_API_KEY/],
	["run --sim --driver engine --model mystery", /"mystery" has no known price/],
	["run --sim --model gpt-6-sol", /claude-code driver does not serve gpt-6-sol/],
	["run --sim --driver codex --model claude-opus-4-6", /codex driver does not serve/],
	["run --sim --driver engine --out /dev/null/x", /Cannot write to \/dev\/null\/x/],
	["crossover --sim --range 8,1", /second at least twice the first/],
	["crossover --sim --rounds auto --units 4,8", /one width/],
])("%s is refused before anything is written", async (line, message) => {
	const cwd = tempDir();
	const { exitCode, stdout, stderr } = await fanmeter(line.split(" "), { cwd });
	expect({ exitCode, stdout, written: readdirSync(cwd) }).toEqual({ exitCode: 2, stdout: "", written: [] });
	expect(stderr).toMatch(message);
});

test("a folder that holds a different experiment is refused, and a finished one is only reported", async () => {
	const args = ["run", ...FAST, "--claude", fakeClaude("exit 1"), "--rounds", "1"];
	const { out } = await experiment(args);
	const saved = () => readFileSync(join(out, "corpus.json"), "utf8");
	const before = saved();
	for (const [flag, value, message] of [
		["--units", "8", "units: [4] there, [8] now"],
		["--sim-speed", "2", "sim_speed: 1000 there, 2 now"],
	]) {
		const refused = await fanmeter([...args, "--out", out, flag, value]);
		expect(refused).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(message) });
	}
	expect((await experiment(args, { out })).runs).toHaveLength(2);
	expect(saved()).toBe(before);

	writeFileSync(join(out, "corpus.json"), "my notes");
	const { exitCode, stderr } = await fanmeter([...args, "--out", out]);
	expect([exitCode, saved(), stderr]).toEqual([2, "my notes", expect.stringContaining("Give another --out folder")]);
});
