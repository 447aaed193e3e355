import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { openModels } from "../../src/agent/models.js";
import { dailyBudget, readConfig } from "../../src/settings/config.js";
import { readEnvironment } from "../../src/settings/environment.js";

const folder = mkdtempSync(join(tmpdir(), "fanmeter-config-"));
afterAll(() => rmSync(folder, { recursive: true }));

function read(content) {
	writeFileSync(join(folder, "config"), content);
	return readConfig(join(folder, "config"), { simulated: false });
}

const YAML = "limits:\n  max_depth: 1\nusers:\n  zoë:\n    daily_budget_usd: 3\n";

test.each([
	{ form: "YAML", content: YAML },
	{ form: "YAML from Windows", content: `\ufeff${YAML.replaceAll("\n", "\r\n")}` },
	{
		form: "JSON with tabs",
		content: JSON.stringify({ limits: { max_depth: 1 }, users: { zoë: { daily_budget_usd: 3 } } }, null, "\t"),
	},
])("a config in $form is read", async ({ content }) => {
	const config = await read(content);
	expect(config.limits).toMatchObject({ maxDepth: 1, maxUsd: 5, maxAgents: 50 });
	expect(["zoë", "other", "constructor"].map((user) => dailyBudget(config, user).usd)).toEqual([3, 25, 25]);
});

test("the example config is valid", async () => {
	const config = await readConfig(join(import.meta.dirname, "../../fanmeter.example.yaml"), { simulated: false });
	expect(Object.keys(config.agent_types)).toEqual(["scout"]);
});

test.each([
	{ content: "limits:\n  maxDepth: 1", says: /limits: Unrecognized key: "maxDepth"/ },
	{ content: "users:\n  ann:\n    daily_budget_usd: $5", says: /users\.ann\.daily_budget_usd: .*expected number/ },
	{ content: "a: 1\nkey: 'secret", says: /not valid YAML or JSON: .* line 2, column \d+\.$/ },
	{ content: "- a list", says: /top level/ },
	{ content: "# nothing yet\n", says: /holds no settings/ },
	{ content: Buffer.from(`\ufeff${YAML}`, "utf16le"), says: /not UTF-8/ },
])("a bad config is refused with $says", async ({ content, says }) => {
	await expect(read(content)).rejects.toThrow(says);
});

test("tokens may have spaces around them and colons within", () => {
	expect(readEnvironment({ FANMETER_TOKENS: " ann : a:b , zoë:c," }).FANMETER_TOKENS).toEqual([
		{ user: "ann", secret: "a:b" },
		{ user: "zoë", secret: "c" },
	]);
});

test.each([
	{ env: { FANMETER_TOKENS: "ann:x,hunter2" }, says: "FANMETER_TOKENS: Entry 2 is not name:secret" },
	{ env: { FANMETER_TOKENS: "ann:" }, says: "Entry 1" },
	{ env: { FANMETER_TOKENS: "ann:hunter2,bob:hunter2" }, says: "share a secret" },
	{ env: { FANMETER_SIM_SPEED: "fast" }, says: "FANMETER_SIM_SPEED: Expected a number above 0" },
	{ env: { DATABASE_URL: "mysql://u:hunter2@db/x" }, says: "DATABASE_URL: Expected postgres://" },
	{ env: { FANMETER_MODEL: "qwen3:8b" }, says: "ollama:qwen3:8b" },
	{ env: { FANMETER_MODEL: "anthropic/claude-haiku-4-5" }, says: "needs ANTHROPIC_API_KEY" },
	{ env: { FANMETER_MODEL: "openai:x", OPENAI_BASE_URL: "localhost:1" }, says: "OPENAI_BASE_URL: Expected an http" },
])("a bad setting is refused with “$says”, quoting no secret", async ({ env, says }) => {
	const start = async () => (await openModels(readEnvironment(env))).resolve();
	const { message } = await start().catch((error) => error);
	expect(message).toContain(says);
	expect(message).not.toContain("hunter2");
});
