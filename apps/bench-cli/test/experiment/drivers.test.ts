import { readdirSync } from "node:fs";
import { join } from "node:path";
import { addUsage, NO_USAGE } from "@fanmeter/events";
import { startMcpServer } from "@fanmeter/simulator";
import { expect, onTestFinished, test } from "vitest";
import { fanmeter } from "../cli.js";
import { experiment, FAST, PRIMED, readJson, recordingApi, suiteFile, writeFiles } from "./helpers.js";

const CODEX = join(import.meta.dirname, "../../../../tools/codex/node_modules/@openai/codex/bin/codex.js");

const sum = (entries) => entries.map(({ usage }) => usage).reduce(addUsage, NO_USAGE);
const readLedger = (out, { raw }) => readJson(out, raw.replace(/jsonl$/, "ledger.json"));
const SIZE = ["--units", "2", "--unit-kb", "2", "--rounds", "1"];
const SMALL = [...FAST, ...SIZE];

test.concurrent("Codex passes every control, and its subagents are billed from their rollouts as the ledger has them", async () => {
	const { exitCode, codes, report, runs, out } = await experiment(["run", ...PRIMED, ...SIZE, "--driver", "codex"]);
	expect({ exitCode, codes }).toEqual({ exitCode: 0, codes: ["too-few-rounds"] });
	expect(report.controls.filter(({ status }) => status !== "passed")).toMatchObject([{ control: "order" }]);
	expect(runs.map((run) => [run.arm, run.parent_fixture_touches, run.subagent_calls, run.markers_found])).toEqual([
		["fanout", 0, 2, 2],
		["inline", 2, 0, 2],
	]);
	for (const run of runs) {
		const ledger = readLedger(out, run);
		expect(run).toMatchObject({ usage: sum(ledger), requests: ledger.length, usage_exact: true });
	}
	expect(runs.map(({ usage_by_thread }) => usage_by_thread.subagent.output_tokens > 0)).toEqual([true, false]);
});

test.concurrent("on a model with Codex's older tools, a parent that reads a unit itself fails the delegation control", async () => {
	const args = ["run", ...SMALL, "--driver", "codex", "--sim-fault", "parent-reads"];
	const { exitCode, runs } = await experiment([...args, "--model", "gpt-5.4"]);
	expect(exitCode).toBe(1);
	expect(runs).toMatchObject([
		{ delegation_ok: false, parent_fixture_touches: 1, subagent_calls: 2, markers_found: 2 },
		{ delegation_ok: true, markers_found: 2 },
	]);
});

test("a live Codex keeps the user's provider alone, and an arm's configuration reaches no other", async () => {
	const ask = { name: "exec", input: "text(await tools.mcp__own__ask({}));" };
	const api = await recordingApi(({ toolResults }) => (toolResults.length > 0 ? { text: "OK" } : { toolCalls: [ask] }));
	const server = await startMcpServer({ tools: { ask: { call: () => "FROM-SERVER" } } });
	onTestFinished(() => server.close());
	const HOME = writeFiles({
		".codex/AGENTS.md": "FROM-USER",
		".codex/config.toml": [
			'model_provider = "team"',
			'developer_instructions = "FROM-USER"',
			"[model_providers.team]",
			`name = "team"\nbase_url = "${api.url}/v1"\nwire_api = "responses"\nenv_key = "TEAM_KEY"`,
		].join("\n"),
	});
	const arms = [
		{ name: "new", overlay: "new", effort: "low", mcp_servers: { own: { url: server.url } } },
		{ name: "old" },
	];
	const file = suiteFile(
		{ arms, warmup: 0 },
		{ "new/AGENTS.md": "FROM-INSTRUCTIONS", "new/.codex/config.toml": 'developer_instructions = "FROM-SETTINGS"' },
	);
	const args = ["run", file, "--yes", "--driver", "codex", "--codex", CODEX];
	const { exitCode, corpus } = await experiment(args, { env: { HOME, TEAM_KEY: "team-key-123456" } });
	expect(exitCode).toBe(0);
	expect(api.requests.map(({ headers }) => headers.authorization)).toEqual(Array(4).fill("Bearer team-key-123456"));
	const marks = ({ body }) => [...new Set(JSON.stringify(body).match(/FROM-[A-Z]+/g))].sort();
	const lasts = [api.requests[1], api.requests[3]];
	expect(lasts.map(marks)).toEqual([["FROM-INSTRUCTIONS", "FROM-SERVER", "FROM-SETTINGS"], []]);
	expect(lasts.map(({ body }) => body.reasoning.effort === "low")).toEqual([true, false]);
	expect(JSON.stringify(corpus)).not.toContain("-123456");
	expect(readdirSync(join(HOME, ".codex"))).toEqual(["AGENTS.md", "config.toml"]);
});

test.concurrent("the engine takes a GPT model to the simulator's OpenAI API", async () => {
	const args = ["run", ...SMALL, "--driver", "engine", "--model", "gpt-6-sol"];
	const { exitCode, runs, out } = await experiment(args);
	expect(exitCode).toBe(0);
	for (const run of runs) {
		const ledger = readLedger(out, run);
		expect([ledger[0].id, run.usage]).toEqual([expect.stringMatching(/^resp_/), sum(ledger)]);
	}
});

test.concurrent("a model that the price list lacks runs on the engine once --prices gives it", async () => {
	const args = ["run", ...SMALL, "--driver", "engine", "--model", "claude-acme-9"];
	expect((await fanmeter(args)).stderr).toContain("--prices FILE");
	const rates = { input: 1, cache_write_5m: 1, cache_write_1h: 1, cache_read: 1, output: 0 };
	const prices = join(writeFiles({ "prices.json": { "claude-acme-9": rates } }), "prices.json");
	const { exitCode, runs } = await experiment([...args, "--prices", prices]);
	expect(exitCode).toBe(0);
	for (const { cost, context } of runs) expect(cost).toBeCloseTo(context / 1e6, 9);
});
