import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { startSimulator } from "@fanmeter/simulator";
import { expect, onTestFinished, test } from "vitest";
import { benchPolicy } from "../../../../packages/experiment/src/simulated/policy.js";
import { CLAUDE, fanmeter, tempDir } from "../cli.js";
import { experiment, FAST, fakeClaude } from "./helpers.js";

const spent = (runs) => runs.reduce((sum, { cost }) => sum + cost, 0);

/** A live run takes its key and address from the user's environment. These lead to a simulator of the test's own. */
async function userAccount(suffix = "") {
	const api = await startSimulator({ policy: benchPolicy, speed: Infinity });
	onTestFinished(() => api.close());
	const env = { ANTHROPIC_API_KEY: "test", CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1" };
	return { api, env: { ...env, ANTHROPIC_BASE_URL: api.url + suffix } };
}

test.each([
	{ driver: ["--claude", CLAUDE], suffix: "" },
	{ driver: ["--driver", "engine"], suffix: "/v1" },
])(
	"a live run with $driver.0 at the base URL$suffix shows an estimate, and spends nothing without a yes",
	async ({ driver, suffix }) => {
		const { api, env } = await userAccount(suffix);
		const out = join(tempDir(), "out");
		const args = ["run", ...driver, "--rounds", "1", "--units", "2"];
		const refused = await fanmeter([...args, "--out", out], { env, input: "y\n" });
		expect(refused.exitCode).toBe(2);
		expect(refused.stderr).toMatch(/2 runs of claude-opus-4-6, after 2 short runs.*stops at \$25\.00.*--yes/s);
		expect([api.totals().requests, existsSync(out)]).toEqual([0, false]);

		const { exitCode, runs, corpus } = await experiment([...args, "--yes"], { env, out });
		expect([exitCode, api.totals().requests]).toEqual([0, 10]);
		const estimate = Number(/about \$(\d+\.\d+)/.exec(refused.stderr)[1]);
		expect(Math.abs(Math.log2(estimate / spent([...corpus.warmups, ...runs])))).toBeLessThan(1);
	},
);

test.concurrent("a simulated run gives Claude Code none of the user's keys or settings", async () => {
	const seen = join(tempDir(), "env");
	const claude = fakeClaude(`env > ${seen}`);
	const env = { ANTHROPIC_API_KEY: "mine", ANTHROPIC_AUTH_TOKEN: "mine", CLAUDE_CONFIG_DIR: "/mine", HOME: "/mine" };
	await experiment(["run", ...FAST, "--claude", claude, "--rounds", "1"], { env });
	expect(readFileSync(seen, "utf8")).toContain("ANTHROPIC_BASE_URL=http://127.0.0.1:");
	expect(readFileSync(seen, "utf8")).not.toContain("mine");
});

test.concurrent("a live run takes the user's own claude from the PATH, never the repository's", async () => {
	const env = { PATH: `${dirname(fakeClaude("exit 1"))}:/usr/bin:/bin` };
	const { corpus } = await experiment(["run", "--yes", "--rounds", "1"], { env });
	expect(corpus).toMatchObject({ simulated: false, claude_code_version: "9.9.9 (Claude Code)" });
});

test.concurrent("--max-usd stops between rounds, counts earlier spend, and a higher cap goes on", async () => {
	const args = ["run", ...FAST, "--units", "2", "--rounds", "2"];
	const tiny = await experiment([...args, "--max-usd", "0.01"]);
	expect(tiny).toMatchObject({ exitCode: 1, runs: [{ status: "interrupted", orphaned: true }] });
	expect(tiny.stderr).toContain("Stopped early by --max-usd");

	const whole = await experiment([...args, "--max-usd", "100"], { out: tiny.out });
	expect([whole.exitCode, whole.runs.length]).toEqual([0, 5]);

	const cap = 1.5 * spent(whole.runs.slice(1, 3));
	const capped = await experiment([...args, "--max-usd", String(cap)]);
	expect(capped.runs.map(({ status }) => status)).toEqual(["ok", "ok"]);
	expect(spent(capped.runs)).toBeLessThan(cap);
	expect(capped.exitCode).toBe(1);
});

test.concurrent("an engine run that its cap may have slowed is not counted as a measurement", async () => {
	const { exitCode, runs } = await experiment(["run", ...FAST, "--driver", "engine", "--max-usd", "0.9"]);
	expect(exitCode).toBe(1);
	expect(runs).toMatchObject([{ status: "interrupted", error: "it reached --max-usd", orphaned: true }]);
	expect(spent(runs)).toBeLessThan(0.9);
	const roomy = await experiment(["run", ...FAST, "--driver", "engine", "--rounds", "1", "--max-usd", "3.5"]);
	expect(roomy.runs.map(({ status }) => status)).toEqual(["ok", "ok"]);
});
