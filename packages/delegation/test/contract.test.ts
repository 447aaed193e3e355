// What the engine promises, through each real AI SDK provider, against stand-ins that refuse what the services refuse.

import { obedient } from "@fanmeter/samples/obedient";
import { describe, expect, test } from "vitest";
import * as z from "zod";
import { checkModel } from "../src/doctor.js";
import { calling, connect } from "./support/providers.js";
import { finish, memoryJournal, start, tool } from "./support/run.js";

const PROVIDERS = [
	{ api: "Anthropic", name: "claude-sonnet-5-6" },
	{ api: "OpenAI's Responses API", name: "responses:gpt-6-sol" },
	{ api: "Gemini", name: "gemini-3-pro" },
	{ api: "Gemini's compatible endpoint", name: "openai:gemini-3-pro", path: "/v1beta/openai" },
	{
		api: "a quirky compatible endpoint",
		name: "openai:qwen3",
		quirks: ["reasoning-outside-completion", "refuses-reasoning-content", "string-arrays", "stays-open"],
		// It learns from the first refusal.
		refusals: 1,
	},
];

const thinking = "I should weigh this with some care. ".repeat(5);
const tools = { look: tool(({ at }) => `saw ${at}`, { repeatable: true }) };
const results = ({ toolResults }) => toolResults.map(({ text }) => text).join("\n");
const lookThenAnswer = (request) =>
	request.toolResults.length === 0 ? calling("look", { at: request.prompt }) : { text: results(request) };

describe.each(PROVIDERS)("$api", ({ quirks, refusals = 0, ...provider }) => {
	/** Every reply reasons first, so that every later request has a signature to get right. */
	async function open(policy, options) {
		const link = await connect(provider, {
			policy: (request) => ({ thinking, ...policy(request) }),
			quirks,
			...options,
		});
		const given = { model: link.model, prices: link.prices, tools };
		/** The run completed, nothing was refused, and its bill is the service's own. */
		async function expectBilled({ status, error, usage, costUsd }) {
			const billed = await link.billed();
			expect({ status, error, usage }).toEqual({ status: "completed", usage: billed.usage });
			expect(costUsd).toBeCloseTo(billed.usd, 9);
			expect(billed.refused).toBeLessThanOrEqual(refusals);
		}
		return { ...link, given, expectBilled };
	}

	test("the doctor's checks pass: tool call, nested fan-out, reasoning, abort, resume, bill", async () => {
		const { model, prices, billed } = await open(obedient);
		const { ok, checks, cost_usd } = await checkModel(model, { prices });
		expect(checks.filter(({ name, status }) => status !== "passed" && name !== "long-prompt")).toEqual([]);
		expect(ok).toBe(true);
		// The aborted call is an estimate, and misses what the service wrote that had not yet arrived.
		expect(cost_usd / (await billed()).usd).toBeCloseTo(1, 1);
	});

	test("a nested fan-out with a cached context is billed to the token, in every class", async () => {
		const { given, expectBilled } = await open((request) => {
			const depth = request.prompt.split("\n").at(-1).split("/").length;
			if (depth === 3 || request.toolResults.length > 0) return lookThenAnswer(request);
			return calling("delegate_task", { goal: `${"up/".repeat(depth)}{item}`, items: ["a", "b"] });
		});
		const run = await finish({ ...given, context: "Shared rules. ".repeat(500), limits: { maxConcurrentCalls: 1 } });
		await expectBilled(run);
		expect(run.tree.agents.map(({ status }) => status)).toEqual(Array(7).fill("completed"));
		expect(run.usage.cache_read_tokens).toBeGreaterThan(0);
	});

	test("preloaded, forked children answer directly", async () => {
		const { given, expectBilled } = await open(({ messages, toolResults }) => {
			const seen = messages.at(-1).text.match(/saw \w+/);
			if (seen) return { text: seen[0] };
			if (toolResults.length === 0) return calling("look", { at: "root" });
			const preload = [{ tool: "look", input: { at: "{item}" } }];
			return calling("delegate_task", { direct: true, fork: true, preload, goal: "Report", items: ["a", "b"] });
		});
		const run = await finish(given);
		await expectBilled(run);
		expect([run.reply, run.of("request.finished").length]).toEqual(["saw a\n\nsaw b", 4]);
	});

	test("a packed child takes its next task after it was told to wrap up", async () => {
		const { given, expectBilled } = await open((request) => {
			const answers = request.messages.filter(({ text }) => text === "Done").length;
			if (request.prompt !== "go")
				return request.toolResults.length > answers ? { text: "Done" } : calling("look", { at: "it" });
			return request.toolResults.length > 0
				? { text: "All done" }
				: calling("delegate_task", { goal: "{item}", items: ["a", "b"] });
		});
		const run = await finish({ ...given, pack: 2, agentTypes: { general: { limits: { maxTurns: 2 } } } });
		await expectBilled(run);
		expect(run.tasks().map(({ summary }) => summary)).toEqual(["Done", "Done"]);
	});

	test("a run resumes after any event", async () => {
		const { given, billed } = await open(lookThenAnswer);
		const journal = memoryJournal();
		await start({ ...given, journal }).result;
		for (let kept = 1; kept < journal.events.length; kept++) {
			if (journal.events[kept].type === "text.delta") continue;
			const { status, reply } = await finish({ ...given, resumeFrom: journal.events.slice(0, kept) });
			expect({ kept, status, reply }).toEqual({ kept, status: "completed", reply: "saw go" });
		}
		if (refusals === 0) expect((await billed()).refused).toBe(0);
	});

	test("a typed answer needs no forced tool, and its messages are the next turn's history", async () => {
		const { given } = await open((request) =>
			request.toolResults.length === 0 ? lookThenAnswer(request) : { text: `{"messages":${request.messages.length}}` },
		);
		const output = z.object({ messages: z.int() });
		const first = await finish({ ...given, output });
		const second = await finish({ ...given, output, messages: JSON.parse(JSON.stringify(first.messages)) });
		expect([first.error, second.error]).toEqual([undefined, undefined]);
		expect(second.output.messages).toBeGreaterThan(first.output.messages);
	});

	test("an agent that outgrows the window is compacted, and goes on", async () => {
		let pages = 0;
		const policy = ({ messages }) => {
			if (/summar/i.test(messages.at(-1).text) && messages.length > 1) return { text: "I have read some pages." };
			return pages++ < 8 ? calling("page", {}) : { text: "Read" };
		};
		const { given } = await open(policy, { limits: { contextTokens: 12_000 } });
		const page = tool(() => "A page of text. ".repeat(500));
		const run = await finish({ ...given, tools: { page }, limits: { maxOutputTokens: 500 } });
		expect([run.error, run.reply]).toEqual([undefined, "Read"]);
		expect(run.tree.agents.some(({ origin }) => origin === "upkeep")).toBe(true);
	});

	test("a stream that sends only pings is given up, and charged for what it wrote", async () => {
		const stalls = [["only-pings"]];
		const { given, sim } = await open(() => ({ text: "Word after word. ".repeat(200), quirks: stalls.shift() }));
		const run = await finish({ ...given, limits: { maxIdleSeconds: 0.5 } });
		const written = sim.ledger()[0].usage.output_tokens;
		expect([run.status, run.exact]).toEqual(["completed", false]);
		expect(run.of("request.aborted")[0].record.usage.output_tokens).toBeGreaterThan(0.8 * written);
	});

	test("the budget holds against long reasoning", async () => {
		const { given, billed } = await open(() => ({ thinking: thinking.repeat(40), ...calling("look", { at: "it" }) }));
		const run = await finish({ ...given, limits: { maxUsd: 0.2 } });
		expect(run.of("request.finished").length).toBeGreaterThan(2);
		expect([run.code, (await billed()).usd <= 0.2]).toEqual(["maxUsd", true]);
	});

	test("a rate limit is waited out", async () => {
		const replies = [{ error: { status: 429, retryAfterSeconds: 0.05 } }, { text: "Done" }];
		const run = await finish((await open(() => replies.shift())).given);
		expect([run.reply, run.of("agent.waiting")[0].detail]).toEqual(["Done", expect.stringContaining("429")]);
	});
});
