// The real Claude Code, in a live run whose account is a simulator of the test's own.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { startMcpServer } from "@fanmeter/simulator";
import { expect, onTestFinished, test } from "vitest";
import { experiment, recordingApi, suiteFile, writeFiles } from "../helpers.js";
import { CLAUDE } from "./clients.js";

const QUIET = { CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1" };

/** Uses whatever the configuration offers, and replies with the results. */
function tryEverything({ tools, toolResults, prompt, body }) {
	if (!prompt.includes("Do it.") || toolResults.length > 0)
		return { text: toolResults.map(({ text }) => text).join("\n") || "OK" };
	const review = { subagent_type: "reviewer", description: "Review", prompt: "Review.", run_in_background: false };
	return {
		toolCalls: [
			{ name: "Bash", input: { command: "sh show.sh" } },
			...tools.filter(({ name }) => name.startsWith("mcp__")).map(({ name }) => ({ name, input: {} })),
			...(JSON.stringify(body).includes("AGENT-LISTED") ? [{ name: "Agent", input: review }] : []),
		],
	};
}

test("an overlay's instructions, agents, settings and servers, and an arm's own fields, reach that arm alone", async () => {
	const api = await recordingApi(tryEverything);
	const server = async (answer) => {
		const started = await startMcpServer({ tools: { ask: { call: () => answer } } });
		onTestFinished(() => started.close());
		return started.url;
	};
	const file = suiteFile(
		{
			commands: [["sh", "show.sh"]],
			warmup: 0,
			arms: [
				{ name: "overlaid", prompt: "ARM-1", overlay: "configs/new" },
				{
					name: "fields",
					prompt: "ARM-2",
					effort: "low",
					env: { COLOUR: "FROM-ENV" },
					mcp_servers: { own: { url: await server("FROM-OWN-SERVER") } },
				},
				{ name: "plain", prompt: "ARM-3" },
			],
		},
		{
			"show.sh": 'echo "$COLOUR"; find . -name CLAUDE.md -exec echo FROM-FILES ";"',
			"configs/new/CLAUDE.md": "FROM-INSTRUCTIONS",
			"configs/new/.claude/agents/reviewer.md": "---\nname: reviewer\ndescription: AGENT-LISTED\n---\nFROM-AGENT",
			"configs/new/.claude/settings.json": { model: "claude-sonnet-4-6", env: { COLOUR: "FROM-SETTINGS" } },
			"configs/new/.mcp.json": { mcpServers: { docs: { type: "http", url: await server("FROM-OVERLAY-SERVER") } } },
		},
	);
	// Otherwise a server's tools are offered only after a search for them.
	const env = { ...QUIET, ENABLE_TOOL_SEARCH: "false", ANTHROPIC_API_KEY: "test", ANTHROPIC_BASE_URL: api.url };
	const { passed, runs } = await experiment({ file, claude: CLAUDE, env });
	expect(passed).toBe(true);

	const sentBy = (arm) => api.requests.filter(({ prompt }) => prompt.includes(arm));
	const marks = (requests) =>
		[...new Set(JSON.stringify(requests.map(({ body }) => body)).match(/FROM-[A-Z-]+/g))].sort();
	expect(marks(sentBy("ARM-1").slice(0, 1))).toEqual(["FROM-INSTRUCTIONS"]);
	expect(marks(sentBy("ARM-1"))).toEqual(["FROM-FILES", "FROM-INSTRUCTIONS", "FROM-OVERLAY-SERVER", "FROM-SETTINGS"]);
	expect(api.requests.filter(({ system }) => system.includes("FROM-AGENT"))).toHaveLength(1);
	expect(marks(sentBy("ARM-2"))).toEqual(["FROM-ENV", "FROM-OWN-SERVER"]);
	expect([marks(sentBy("ARM-3")), sentBy("ARM-3").length]).toEqual([[], 2]);

	const firsts = ["ARM-1", "ARM-2", "ARM-3"].map((arm) => sentBy(arm)[0]);
	expect(firsts.map(({ model }) => model)).toEqual(["claude-sonnet-4-6", "claude-opus-4-6", "claude-opus-4-6"]);
	expect(firsts.map(({ body }) => body.output_config?.effort === "low")).toEqual([false, true, false]);
	expect(runs.map(({ usage_by_thread }) => usage_by_thread.subagent.output_tokens > 0)).toEqual([true, false, false]);
});

test.each([
	{ shell: "no key", key: undefined },
	{ shell: "a key and an address of its own", key: "shell-key-123456" },
])("with $shell in the shell, a live run keeps the user's helper and gateway, and nothing else", async ({ key }) => {
	const secret = "team-secret-123456";
	const gateway = await recordingApi(() => ({ text: `The header was ${secret}.` }));
	const direct = await recordingApi(() => ({ text: "OK" }));
	const HOME = writeFiles({
		".claude/CLAUDE.md": "MY-INSTRUCTIONS",
		".claude/settings.json": {
			apiKeyHelper: "echo helper-key-123456",
			language: "MY-LANGUAGE",
			env: {
				ANTHROPIC_BASE_URL: gateway.url,
				ANTHROPIC_CUSTOM_HEADERS: `x-team: ${secret}`,
				CLAUDE_CODE_MAX_OUTPUT_TOKENS: "4321",
			},
		},
	});
	const env = { ...QUIET, HOME, ANTHROPIC_API_KEY: key, ANTHROPIC_BASE_URL: direct.url };
	const { passed, corpus, out } = await experiment({ file: suiteFile({ warmup: 0 }), claude: CLAUDE, env });
	expect([passed, direct.requests.length, gateway.requests.length]).toEqual([true, 0, 2]);
	const [{ headers, body, maxTokens }] = gateway.requests;
	expect(headers).toMatchObject({ "x-team": secret, authorization: "Bearer helper-key-123456" });
	expect(JSON.stringify(body)).not.toContain("MY-");
	expect(maxTokens).not.toBe(4321);

	expect(corpus.runs[0].reply).toBe("The header was [secret].");
	expect(JSON.stringify(corpus)).not.toContain("-123456");
	for (const name of readdirSync(join(out, "raw")))
		expect(readFileSync(join(out, "raw", name), "utf8")).not.toContain("key-123456");
});
