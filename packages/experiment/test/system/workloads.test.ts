import { readdirSync } from "node:fs";
import { join } from "node:path";
import { promptTokens } from "@fanmeter/events";
import { describe, expect, test } from "vitest";
import { benchPolicy } from "../../src/simulated/policy.js";
import {
	EXAMPLES,
	experiment,
	experimentFile,
	FAST,
	PRIMED,
	readLedger,
	recordingApi,
	spent,
	suiteFile,
	sumUsage,
} from "../helpers.js";
import { tempDir } from "../temp-dir.js";
import { DRIVERS } from "./clients.js";

const example = (name) => join(EXAMPLES, name, "experiment.yaml");

describe.each(["claude-code", "engine"])("the %s driver", (driver) => {
	const run = (options) => experiment({ ...FAST, ...DRIVERS[driver], rounds: 1, ...options });

	test.concurrent("every arm passes its controls, and each run's tokens equal the simulator's ledger", async () => {
		const { passed, corpus, runs, out } = await run({
			arms: ["fanout", "packed", "serial", "inline"],
			units: [3],
			unitKb: 8,
		});
		expect([passed, corpus.simulated]).toEqual([true, true]);
		expect(corpus.provenance).toMatchObject({ driver, sim_speed: 1000 });
		expect(runs.map((one) => [one.arm, one.parent_fixture_touches, one.subagent_calls, one.requests])).toEqual([
			["fanout", 0, 3, 8],
			["packed", 0, 3, 4],
			["serial", 3, 0, 4],
			["inline", 3, 0, 2],
		]);
		for (const one of runs) {
			const ledger = readLedger(out, one);
			expect(one).toMatchObject({ status: "ok", markers_found: 3, fixture_kb: 24, requests: ledger.length });
			expect([one.usage, one.context]).toEqual([sumUsage(ledger), promptTokens(sumUsage(ledger))]);
			if (driver === "engine") continue;
			expect(one.isolation_ok).toBe(true);
			expect(one.usage_by_thread.subagent).toEqual(sumUsage(ledger.filter(({ agent_id }) => agent_id !== null)));
		}
	});

	test.concurrent("blocking units really wait: one after another in a single agent", async () => {
		const { passed, runs } = await run({ units: [3], unitSeconds: 0.2 });
		expect([passed, runs.map(({ markers_found }) => markers_found)]).toEqual([true, [3, 3]]);
		for (const { arm, wall } of runs) expect(wall).toBeGreaterThan(arm === "fanout" ? 0.2 : 0.6);
	});

	test.concurrent("the log example runs, with its subagents on their own model", async () => {
		const { passed, runs } = await run({ file: example("incident-logs") });
		expect(passed).toBe(true);
		expect(runs).toMatchObject([
			{ arm: "small-readers", n: 4, check_ok: true, parent_fixture_touches: 0 },
			{ arm: "inline", n: 4, check_ok: true, parent_fixture_touches: 4 },
		]);
		expect(Object.keys(runs[0].usage_by_model).sort().join()).toMatch(/^claude-haiku-4-5.*,claude-opus-4-6$/);
	});

	test.concurrent("a unit's name reaches each command as one argument", async () => {
		const outside = tempDir();
		const units = [`a; touch ${outside}/1`, `$(touch ${outside}/2) it's`, "unit.sh"];
		const files = {
			"unit.sh": 'echo "FOUND $# $1"',
			"check.sh": 'reply=$(cat); for u; do case $reply in *"FOUND 1 $u"*) ;; *) exit 1;; esac; done; [ $# = 3 ]',
		};
		const fields = { units, unit_command: ["sh", "unit.sh", "{unit}"], check: ["sh", "check.sh", "{units}"] };
		const { passed, runs } = await run({ file: experimentFile(fields, files) });
		expect(runs[1].tool_calls.map(({ touches }) => touches)).toEqual(units.map((unit) => [unit]));
		expect([passed, readdirSync(outside)]).toEqual([true, []]);
	});

	test("a live run goes to the user's account, and costs within a factor of two of its estimate", async () => {
		const api = await recordingApi(benchPolicy);
		const ANTHROPIC_BASE_URL = driver === "engine" ? `${api.url}/v1` : api.url;
		const env = { ANTHROPIC_API_KEY: "test", ANTHROPIC_BASE_URL, CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1" };
		const estimates = [];
		const confirm = ({ usd }) => estimates.push(usd) > 0;
		const { passed, spentUsd } = await experiment({ ...DRIVERS[driver], rounds: 1, units: [2], env, confirm });
		expect([passed, api.requests.length]).toEqual([true, 10]);
		expect(Math.abs(Math.log2(estimates[0] / spentUsd))).toBeLessThan(1);
	});
});

describe("Claude Code", () => {
	const run = (options) => experiment({ ...FAST, ...DRIVERS["claude-code"], rounds: 1, ...options });

	test.concurrent.each([
		{
			simFault: "parent-reads",
			passed: false,
			want: { delegation_ok: false, parent_fixture_touches: 1, markers_found: 2 },
		},
		{ simFault: "lost-marker", passed: false, want: { delegation_ok: true, markers_found: 1 } },
		{ simFault: "cut-stream", passed: true, want: { delegation_ok: true, markers_found: 2 } },
	])(
		"with the fault $simFault all runs are kept, and the controls pass: $passed",
		async ({ simFault, passed, want }) => {
			const runs = [{ arm: "fanout", status: "ok", ...want }, { arm: "inline" }];
			expect(await run({ simFault, units: [2], unitKb: 1 })).toMatchObject({ passed, runs });
		},
	);

	test.concurrent("the test example's check passes for the arm that keeps its results alone", async () => {
		const options = { file: example("slow-tests"), units: [1] };
		const [kept, lost] = await Promise.all([run(options), run({ ...options, simFault: "lost-marker" })]);
		expect([kept.passed, lost.passed]).toEqual([true, false]);
		expect(lost.runs[0]).toMatchObject({ check_ok: false, check_output: "it exited with code 1\nNo result for cart" });
	});

	test.concurrent("the suite example's overlay decides its score", async () => {
		const { passed, runs } = await run({ file: example("settings-lookup"), tasks: ["queue-batch"] });
		expect([passed, runs.map(({ score }) => score)]).toEqual([true, [1, 0]]);
	});

	test.concurrent("--cache-ttl reaches it, and a file too large for one read is read in pages", async () => {
		const { passed, corpus, runs } = await run({ units: [1], unitKb: 300, cacheTtl: "1h-main" });
		expect([passed, corpus.design.cache_ttl]).toEqual([true, "1h-main"]);
		const { main, subagent } = runs[0].usage_by_thread;
		expect([main.cache_write_5m_tokens, subagent.cache_write_1h_tokens]).toEqual([0, 0]);
		expect(Math.min(main.cache_write_1h_tokens, subagent.cache_write_5m_tokens)).toBeGreaterThan(10_000);
		expect(runs[1].read_tool_uses).toBeGreaterThan(5);
	});

	test.concurrent("like arms cost the same from the first round, and only warming up makes it so", async () => {
		const options = { file: suiteFile({}), gates: ["cost>1.01"] };
		const [primed, cold, warmed] = await Promise.all([undefined, 0, 1].map((warmup) => run({ ...options, warmup })));
		expect([primed.passed, cold.passed, warmed.passed]).toEqual([true, false, true]);
		expect(primed.corpus.warmups).toMatchObject([{ kind: "priming", requests: 1 }, { kind: "priming" }]);
		expect(warmed.corpus.warmups.map(({ kind, score }) => [kind, score])).toEqual(Array(2).fill(["whole", undefined]));
		expect([primed.runs.length, primed.report.arms.new.runs, primed.report.warmups.runs]).toEqual([2, 1, 2]);
	});

	test.concurrent("like arms that fan out cost the same too, since their subagents are primed", async () => {
		const arms = ["new", "old"].map((name) => ({ name, behaviour: "fanout" }));
		const { passed, report } = await run({ file: experimentFile({ arms }), warmup: undefined });
		expect([passed, report.results.n1.cost_ratio]).toEqual([true, expect.closeTo(1, 2)]);
	});

	test.concurrent("the cap counts priming, cuts a run short, and lets a higher one go on", async () => {
		const options = { ...PRIMED, ...DRIVERS["claude-code"], file: suiteFile({}) };
		const capped = await experiment({ ...options, maxUsd: 0.01 });
		expect(capped).toMatchObject({
			ending: "out-of-money",
			runs: [],
			corpus: { warmups: [{ interrupted_by: "cap" }] },
		});
		const { passed, runs, corpus, spentUsd } = await experiment({ ...options, out: capped.out });
		expect([passed, spentUsd]).toEqual([true, expect.closeTo(spent([...corpus.warmups, ...runs]), 9)]);
	});
});
