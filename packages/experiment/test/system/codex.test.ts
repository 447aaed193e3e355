import { readdirSync } from "node:fs";
import { join } from "node:path";
import { startMcpServer } from "@fanmeter/simulator";
import { expect, onTestFinished, test } from "vitest";
import { experiment, FAST, PRIMED, readLedger, recordingApi, suiteFile, sumUsage, writeFiles } from "../helpers.js";
import { DRIVERS } from "./clients.js";

const SMALL = { ...DRIVERS.codex, units: [2], unitKb: 2, rounds: 1 };

test.concurrent("Codex passes every control, and its subagents are billed from their rollouts as the ledger has them", async () => {
	const { passed, codes, report, runs, out } = await experiment({ ...PRIMED, ...SMALL });
	expect({ passed, codes }).toEqual({ passed: true, codes: ["too-few-rounds"] });
	expect(report.controls.filter(({ status }) => status !== "passed")).toMatchObject([{ control: "order" }]);
	expect(runs.map((run) => [run.arm, run.parent_fixture_touches, run.subagent_calls, run.markers_found])).toEqual([
		["fanout", 0, 2, 2],
		["inline", 2, 0, 2],
	]);
	for (const run of runs) {
		const ledger = readLedger(out, run);
		expect(run).toMatchObject({ usage: sumUsage(ledger), requests: ledger.length, usage_exact: true });
	}
	expect(runs.map(({ usage_by_thread }) => usage_by_thread.subagent.output_tokens > 0)).toEqual([true, false]);
});

test.concurrent("on a model with Codex's older tools, a parent that reads a unit itself fails the delegation control", async () => {
	const { passed, runs } = await experiment({ ...FAST, ...SMALL, simFault: "parent-reads", model: "gpt-5.4" });
	expect(passed).toBe(false);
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
	const { passed, corpus } = await experiment({ ...DRIVERS.codex, file, env: { HOME, TEAM_KEY: "team-key-123456" } });
	expect(passed).toBe(true);
	expect(api.requests.map(({ headers }) => headers.authorization)).toEqual(Array(4).fill("Bearer team-key-123456"));
	const marks = ({ body }) => [...new Set(JSON.stringify(body).match(/FROM-[A-Z]+/g))].sort();
	const lasts = [api.requests[1], api.requests[3]];
	expect(lasts.map(marks)).toEqual([["FROM-INSTRUCTIONS", "FROM-SERVER", "FROM-SETTINGS"], []]);
	expect(lasts.map(({ body }) => body.reasoning.effort === "low")).toEqual([true, false]);
	expect(JSON.stringify(corpus)).not.toContain("-123456");
	expect(readdirSync(join(HOME, ".codex"))).toEqual(["AGENTS.md", "config.toml"]);
});
