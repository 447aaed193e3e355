import { cpSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { addUsage, NO_USAGE, promptTokens } from "@fanmeter/events";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { CLI, fanmeter, tempDir } from "../cli.js";
import { experiment, FAST, readJson } from "./helpers.js";

const ALL_ARMS = ["--arms", "fanout,packed,serial,inline"];
const sum = (entries) => entries.map(({ usage }) => usage).reduce(addUsage, NO_USAGE);

const runOnce = (...args) => experiment(["run", ...FAST, "--units", "3", "--rounds", "1", ...args]);

describe.each(["claude-code", "engine"])("the %s driver", (driver) => {
	const run = (...args) => runOnce("--driver", driver, ...args);

	test.concurrent("every arm passes its controls, and each run's tokens equal the simulator's ledger", async () => {
		const { exitCode, corpus, runs, out, report } = await run(...ALL_ARMS, "--unit-kb", "8");
		expect({ exitCode, simulated: report.simulated }).toEqual({ exitCode: 0, simulated: true });
		expect(corpus.provenance).toMatchObject({ driver, sim_speed: 1000 });
		expect(runs.map((one) => [one.arm, one.parent_fixture_touches, one.subagent_calls, one.requests])).toEqual([
			["fanout", 0, 3, 8],
			["packed", 0, 3, 4],
			["serial", 3, 0, 4],
			["inline", 3, 0, 2],
		]);
		for (const one of runs) {
			const ledger = readJson(out, one.raw.replace(/jsonl$/, "ledger.json"));
			expect(one).toMatchObject({ status: "ok", markers_found: 3, fixture_kb: 24, requests: ledger.length });
			expect(one.usage).toEqual(sum(ledger));
			expect(one.context).toBe(promptTokens(sum(ledger)));
			if (driver === "engine") continue;
			expect(one.isolation_ok).toBe(true);
			expect(one.usage_by_thread.subagent).toEqual(sum(ledger.filter(({ agent_id }) => agent_id !== null)));
		}
		expect((await fanmeter(["report", out, "--json"])).stdout).toBe(JSON.stringify(report, null, 2));
	});

	test.concurrent("blocking units really wait: one after another in a single agent", async () => {
		const { exitCode, runs } = await run("--workload", "blocking", "--unit-seconds", "0.2");
		expect(exitCode).toBe(0);
		expect(runs.map(({ markers_found }) => markers_found)).toEqual([3, 3]);
		for (const { arm, wall } of runs) expect(wall).toBeGreaterThan(arm === "fanout" ? 0.2 : 0.6);
	});
});

test.concurrent.each([
	{ fault: "parent-reads", want: { delegation_ok: false, parent_fixture_touches: 1, markers_found: 3 } },
	{ fault: "lost-marker", want: { delegation_ok: true, markers_found: 2 } },
])("the fault $fault fails a control, and all runs are kept", async ({ fault, want }) => {
	const { exitCode, codes, runs } = await runOnce("--sim-fault", fault, "--unit-kb", "1");
	expect(exitCode).toBe(1);
	expect(codes).toContain("control-failed");
	expect(runs).toMatchObject([{ arm: "fanout", status: "ok", ...want }, { arm: "inline" }]);
});

test.concurrent("a cut stream is got over, and its run still passes", async () => {
	const { exitCode, runs } = await runOnce("--sim-fault", "cut-stream", "--unit-kb", "1", "--units", "2");
	expect({ exitCode, found: runs.map(({ markers_found }) => markers_found) }).toEqual({ exitCode: 0, found: [2, 2] });
});

test.concurrent("the order rotates, a round's arms share their bytes, and the table ends with the live command", async () => {
	const cwd = tempDir();
	const args = ["run", ...FAST, "--units", "1,2", "--rounds", "2", "--unit-kb", "1"];
	const { exitCode, stdout, stderr } = await fanmeter(args, { cwd });
	expect(exitCode).toBe(0);
	expect(stdout).toMatch(/simulated/i);
	expect(stdout).toMatch(/\n {2}fanmeter run --units 1,2 --unit-kb 1 --rounds 2 --warmup 0$/);
	expect(stderr).toMatch(/\[1\/8\] 1 unit, round 1, fanout: .* controls passed \(about .* left\)/);
	const { runs } = readJson(cwd, /fanmeter-runs\S+/.exec(stderr)[0]);
	expect(runs.map(({ n, round, arm }) => `${n}/${round}/${arm}`).join(" ")).toBe(
		"1/0/fanout 1/0/inline 1/1/inline 1/1/fanout 2/0/fanout 2/0/inline 2/1/inline 2/1/fanout",
	);
	const digests = runs.map(({ fixture_digest }) => fixture_digest);
	expect(digests.map((digest) => digests.indexOf(digest))).toEqual([0, 0, 2, 2, 4, 4, 6, 6]);
});

test.concurrent("--cache-ttl reaches Claude Code, and a file too large for one read is read in pages", async () => {
	const args = ["--units", "1", "--rounds", "1", "--unit-kb", "300", "--cache-ttl", "1h-main"];
	const { exitCode, corpus, runs } = await experiment(["run", ...FAST, ...args]);
	expect({ exitCode, recorded: corpus.design.cache_ttl }).toEqual({ exitCode: 0, recorded: "1h-main" });
	const { main, subagent } = runs[0].usage_by_thread;
	expect([main.cache_write_5m_tokens, subagent.cache_write_1h_tokens]).toEqual([0, 0]);
	expect(Math.min(main.cache_write_1h_tokens, subagent.cache_write_5m_tokens)).toBeGreaterThan(10_000);
	expect(runs[1].read_tool_uses).toBeGreaterThan(5);
});

test.concurrent("the engine's three ways to fan out differ in what the parent writes", async () => {
	const args = ["--driver", "engine", "--arms", "fanout,fanout-listed,fanout-plain", "--rounds", "1", "--unit-kb", "1"];
	const { exitCode, runs, out } = await experiment(["run", ...FAST, ...args]);
	expect(exitCode).toBe(0);
	const inputs = runs.map(({ raw }) => {
		const events = readFileSync(join(out, raw), "utf8").trim().split("\n").map(JSON.parse);
		return Object.keys(events.find(({ type }) => type === "tool.called").input);
	});
	expect(inputs).toEqual([["context", "goal", "items"], ["context", "tasks"], ["tasks"]]);
});

test.concurrent("an installed CLI with no Claude Code falls back to the engine under --sim, and says so", async () => {
	const installed = join(tempDir(), "lib/node_modules/fanmeter");
	for (const name of ["bin", "dist", "package.json"])
		cpSync(join(dirname(CLI), "..", name), join(installed, name), { recursive: true });
	const cwd = tempDir();
	const args = [join(installed, "bin/fanmeter.js"), "run", ...FAST, "--rounds", "1", "--out", "out"];
	const options = { cwd, extendEnv: false, env: { HOME: cwd, PATH: "/usr/bin:/bin" }, reject: false };
	const refused = await execa(process.execPath, [...args, "--driver", "claude-code"], options);
	expect(refused).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("--claude") });
	const { exitCode, stderr } = await execa(process.execPath, args, options);
	expect({ exitCode, driver: readJson(cwd, "out/corpus.json").provenance.driver }).toEqual({
		exitCode: 0,
		driver: "engine",
	});
	expect(stderr).toContain("Claude Code is not installed");
});
