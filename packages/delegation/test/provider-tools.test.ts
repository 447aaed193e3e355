import { anthropic } from "@ai-sdk/anthropic";
import { openai } from "@ai-sdk/openai";
import { expect, test } from "vitest";
import { ending, scriptedModel, streaming } from "./support/model.js";
import { calling } from "./support/providers.js";
import { finish, listCrashes, tool } from "./support/run.js";
import { usdIn, withSimulator } from "./support/simulator.js";

const search = (text = "It was fixed in 2.1.") => ({ query: "the bug", url: "https://example.com/bug", text });
const tools = { web_search: anthropic.tools.webSearch_20250305({}), note: tool(() => "noted", { repeatable: true }) };

test("a search is capped, billed with its fee, and sent back with the reply, after any crash too", async () => {
	const bodies = [];
	const policy = ({ body, toolResults }) => {
		bodies.push(body);
		return toolResults.length > 0 ? { text: "Fixed" } : { searches: Array(9).fill(search()), ...calling("note", {}) };
	};
	await withSimulator({ policy }, async (model, sim) => {
		const run = await finish({ model, tools });
		expect(bodies[0].tools[0]).toEqual({ type: "web_search_20250305", name: "web_search", max_uses: 2 });
		expect([run.reply, run.exact, run.of("request.finished")[0].record.web_searches]).toEqual(["Fixed", true, 2]);
		expect(run.costUsd).toBeCloseTo(usdIn(sim.ledger()), 9);
		expect(run.costUsd).toBeGreaterThan(0.02);
		for (const resumeFrom of listCrashes(run)) await finish({ model, tools, resumeFrom });
		const sentBack = bodies.flatMap(({ messages: [, reply] }) => reply?.content.map(({ type }) => type).join() ?? []);
		expect(new Set(sentBack)).toEqual(new Set([`${"server_tool_use,web_search_tool_result,".repeat(2)}tool_use`]));
	});
});

test.each([0.4, 0.7, 1.5])(
	"a budget of $%d holds against searches that each find as much as is allowed for",
	async (maxUsd) => {
		const policy = () => ({ searches: Array(2).fill(search("word ".repeat(13_000))), ...calling("note", {}) });
		await withSimulator({ policy }, async (model, sim) => {
			const { status, codes } = await finish({ model, tools, limits: { maxUsd, maxOutputTokens: 500 } });
			expect([status, codes.includes("reservation-exceeded")]).toEqual(["limit", false]);
			expect([usdIn(sim.ledger()) > 0.15, usdIn(sim.ledger()) <= maxUsd]).toEqual([true, true]);
		});
	},
);

const ran = (toolName) => [
	{ type: "tool-call", toolCallId: "p", toolName, input: "{}", providerExecuted: true },
	{ type: "tool-result", toolCallId: "p", toolName, result: { outputs: [] } },
];

test("a fee that is not listed is held against the budget, and the cost is not called exact", async () => {
	const model = scriptedModel(() => streaming(...ran("code"), { type: "text-delta", id: "0", delta: "4" }, ending()));
	const { exact, of } = await finish({ model, tools: { code: openai.tools.codeInterpreter() } });
	expect([exact, of("request.finished")[0].held_usd]).toEqual([false, 0.04]);
	expect(model.calls[0].options.providerOptions).toEqual({ openai: { maxToolCalls: 2 } });
});

test("a turn that the provider pauses is sent back, and goes on", async () => {
	const paused = { ...ending(), finishReason: { unified: "stop", raw: "pause_turn" } };
	const model = scriptedModel(({ turn }) => (turn === 1 ? streaming(...ran("web_search"), paused) : "Found"));
	expect((await finish({ model, tools })).reply).toBe("Found");
	expect(model.calls[1].options.prompt.at(-1).role).toBe("assistant");
});

test("a tool that the provider defines and the program runs is sent as the provider's", async () => {
	const bash = anthropic.tools.bash_20250124({ execute: ({ command }) => `ran ${command}` });
	const policy = ({ body, toolResults: [result] }) =>
		result ? { text: `${body.tools[0].type} ${result.text}` } : calling("bash", { command: "ls" });
	expect((await withSimulator({ policy }, (model) => finish({ model, tools: { bash } }))).reply).toBe(
		"bash_20250124 ran ls",
	);
});

test("another provider's tool is not dropped without a word", async () => {
	const foreign = { web_search: openai.tools.webSearch() };
	const { warnings } = await withSimulator({ policy: () => ({ text: "Hi" }) }, (model) =>
		finish({ model, tools: foreign }),
	);
	expect(warnings).toMatchObject([{ code: "unsupported", message: expect.stringContaining("openai.web_search") }]);
});
