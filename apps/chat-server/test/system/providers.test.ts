import { createPricer } from "@fanmeter/metering";
import { startMcpServer } from "@fanmeter/simulator";
import { expect, onTestFinished, test } from "vitest";
import { chatPolicy } from "../../src/agent/chat-policy.js";
import { clientOf } from "../client.js";
import { expectWholeJournal, startModel } from "../harness.js";
import { startServer } from "../server.js";

const KEY = "a-made-up-key";

/** Thinks before every reply, so that each API's rules for sending reasoning back apply. Subagents use the MCP tool. */
function policy(request) {
	const [result] = request.toolResults;
	const thinking = "Let me see.";
	if (!request.system.startsWith("You are a subagent")) return { thinking, ...chatPolicy(request) };
	if (result) return { thinking, text: result.text };
	return { thinking, toolCalls: [{ name: "wiki__read", input: { page: request.prompt } }] };
}

test.each([
	{
		api: "anthropic",
		env: (url) => ({ FANMETER_MODEL: "anthropic:claude-sonnet-5-6", ANTHROPIC_API_KEY: KEY, ANTHROPIC_BASE_URL: url }),
		config: { provider_options: { anthropic: { effort: "low" } }, settings: { stop_sequences: ["END"] } },
		sent: { output_config: { effort: "low" }, stop_sequences: ["END"] },
	},
	{
		api: "responses",
		env: (url) => ({ FANMETER_MODEL: "responses:gpt-5.6", OPENAI_API_KEY: KEY, OPENAI_BASE_URL: `${url}/v1` }),
		config: { provider_options: { openai: { reasoningEffort: "low" } } },
		sent: { reasoning: { effort: "low" }, store: false },
	},
	{
		api: "gemini",
		env: (url) => ({ FANMETER_MODEL: "google:gemini-3-pro-preview", GEMINI_API_KEY: KEY, GOOGLE_GEMINI_BASE_URL: url }),
		config: { provider_options: { google: { thinkingConfig: { thinkingLevel: "low" } } }, settings: { top_p: 0.5 } },
		sent: { generationConfig: { thinkingConfig: { thinkingLevel: "low" }, topP: 0.5 } },
	},
	{
		api: "chat",
		env: (url) => ({ FANMETER_MODEL: "openai:home-made:7b", OPENAI_API_KEY: KEY, OPENAI_BASE_URL: `${url}/v1/` }),
		config: { prices: { "home-made:7b": { input: 1, output: 2 } }, settings: { temperature: 0.2 } },
		sent: { model: "home-made:7b", temperature: 0.2, stream_options: { include_usage: true } },
	},
])("over the $api API, two turns delegate, use MCP over HTTP, and cost what was billed", async (provider) => {
	const model = await startModel({ policy, apiKey: KEY });
	const wiki = await startMcpServer({
		tools: { read: { call: ({ page }) => `All about ${page}`, annotations: { readOnlyHint: true } } },
	});
	const config = { ...provider.config, mcp_servers: { wiki: { url: wiki.url } } };
	const server = await startServer({ env: provider.env(model.url), config });
	onTestFinished(() => server.kill().then(model.close).then(wiki.close));
	const client = clientOf(server);

	const first = await client.finished(await client.send("- owls\n- bats"));
	wiki.forgetSessions();
	const second = await client.finished(await client.send("- moths", first.conversation_id));
	expect([first, second]).toMatchObject([
		{ status: "completed", exact: true, reply: expect.stringMatching(/All about owls.*All about bats/s) },
		{ status: "completed", exact: true, reply: expect.stringContaining("All about moths") },
	]);
	expectWholeJournal(await client.events(second.id));
	expect(model.requests).toMatchObject(Array(10).fill({ api: provider.api, body: provider.sent }));

	const pricer = createPricer({ prices: provider.config.prices });
	const costs = model.ledger().map((entry) => pricer.costOf({ ...entry, time: entry.started_at, speed: "standard" }));
	const billed = costs.reduce((sum, cost) => sum + cost);
	expect(billed).toBeGreaterThan(0);
	expect(await client.me()).toMatchObject({ simulated: false, spent_today_usd: expect.closeTo(billed, 9) });
});

test("a provider that quotes the key it refuses does not show it to the user", async () => {
	const model = await startModel({ apiKey: "another-key" });
	const env = { FANMETER_MODEL: "openai:any", OPENAI_BASE_URL: `${model.url}/v1`, OPENAI_API_KEY: KEY };
	const server = await startServer({ env });
	onTestFinished(() => server.kill().then(model.close));
	const client = clientOf(server);
	const events = await client.events(await client.send("hi"));
	expect(events.at(-1).error).toContain("Invalid API key: [the API key] (HTTP 401)");
	expect(JSON.stringify(events)).not.toContain(KEY);
});
