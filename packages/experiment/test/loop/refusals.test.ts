import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { runCrossover } from "@fanmeter/experiment";
import { expect, test } from "vitest";
import { experiment, FAST, fakeClaude } from "../helpers.js";
import { tempDir } from "../temp-dir.js";

const claude = fakeClaude("exit 1");

test.concurrent.each([
	[{ sim: false }, /claude\) is not on the PATH.*--claude/],
	[{ driver: "claude-code" }, /claude\) is not on the PATH/],
	[{ claude: "/no/such/claude" }, /missing or not executable/],
	[{ claude: "/bin/false" }, /not a working Claude Code/],
	[{ arms: ["fanout"] }, /nothing to be compared with/],
	[{ arms: ["fanout", "inlin"] }, /no arm "inlin".*inline/],
	[{ arms: ["fanout-plain", "inline"], claude }, /Add --driver engine/],
	[{ workload: "markers", unitSeconds: 3 }, /--workload blocking/],
	[{ sim: false, simSpeed: 5 }, /Add --sim/],
	[{ sim: false, driver: "engine" }, /ANTHROPIC_API_KEY/],
	[{ sim: false, driver: "engine", model: "gpt-5", env: { ANTHROPIC_API_KEY: "test" } }, /OPENAI_API_KEY/],
	[{ driver: "engine", model: "mystery" }, /"mystery" has no known price.*--prices FILE/],
	[{ model: "gpt-6-sol", claude }, /claude-code driver does not serve gpt-6-sol/],
	[{ driver: "codex", codex: claude, model: "claude-opus-4-6" }, /codex driver does not serve/],
	[{ driver: "engine", out: "/dev/null/x" }, /Cannot write to \/dev\/null\/x/],
	[{ sim: false, claude, confirm: () => false }, /nothing was spent/],
])("%j is refused before anything is written", async (options, message) => {
	const out = join(tempDir(), "out");
	await expect(experiment({ sim: true, out, ...options })).rejects.toThrow(message);
	expect(existsSync(out)).toBe(false);
});

test("a search takes one width", async () => {
	await expect(experiment({ sim: true, units: [4, 8] }, runCrossover)).rejects.toThrow("one width");
});

test("a folder that holds a different experiment is refused, and a finished one is only reported", async () => {
	const options = { ...FAST, claude, rounds: 1, out: tempDir() };
	await experiment(options);
	const path = join(options.out, "corpus.json");
	const before = readFileSync(path, "utf8");
	await expect(experiment({ ...options, units: [8] })).rejects.toThrow("units: [4] there, [8] now");
	await expect(experiment({ ...options, simSpeed: 2 })).rejects.toThrow("sim_speed: 1000 there, 2 now");
	expect((await experiment(options)).runs).toHaveLength(2);
	expect(readFileSync(path, "utf8")).toBe(before);

	writeFileSync(path, "my notes");
	await expect(experiment(options)).rejects.toThrow("Give another --out folder");
	expect(readFileSync(path, "utf8")).toBe("my notes");
});
