import { expect, test } from "vitest";
import { finish, memoryJournal, start, tool } from "./support/run.js";
import { usageIn, usdIn, withSimulator } from "./support/simulator.js";

const CONTEXT = "Shared facts. ".repeat(3000);
const call = (name, input) => ({ name, input });

const fanningOut =
	(context) =>
	({ prompt, toolResults }) => {
		if (prompt !== "go" || toolResults.length > 0) return { text: "Done, and here is what I found." };
		return { toolCalls: [call("delegate_task", { context, goal: "task {item}", items: ["a", "b", "c", "d"] })] };
	};

/** No response begins until `count` siblings have asked, so whether they overlap does not depend on timing. */
function together(count, policy) {
	const waiting = [];
	return async (request) => {
		if (request.prompt !== "go") await new Promise((go) => waiting.push(go) >= count && waiting.map((next) => next()));
		return policy(request);
	};
}

const slowToBegin = {
	speed: 1,
	profile: { firstTokenSeconds: 0.1, noise: 0, outputTokensPerSecond: 1e9, promptTokensPerSecond: 1e9 },
};

test.each([
	{ case: "auto", options: {}, atOnce: 1, writers: 1 },
	{ case: "wait", options: { sharedPrefix: "wait", usdPerMinute: 1e6 }, atOnce: 1, writers: 1 },
	{ case: "auto, when time is dear", options: { usdPerMinute: 1e6 }, atOnce: 4, writers: 4 },
	{ case: "auto, with a short prefix", options: { context: "Short." }, atOnce: 4, writers: 0 },
	{
		case: "mark, in turn",
		options: { sharedPrefix: "mark", limits: { maxConcurrentCalls: 1 } },
		atOnce: 1,
		writers: 1,
	},
	{ case: "off, in turn", options: { sharedPrefix: "off", limits: { maxConcurrentCalls: 1 } }, atOnce: 1, writers: 4 },
])("$case: $writers of 4 siblings pay to write their prefix", ({ options, atOnce, writers }) =>
	withSimulator({ ...slowToBegin, policy: together(atOnce, fanningOut()) }, async (model, sim) => {
		const { usage, costUsd, exact } = await finish({ model, context: CONTEXT, ...options });
		expect(sim.ledger().filter(({ usage }) => usage.cache_write_5m_tokens > 5000)).toHaveLength(writers);
		expect([usage, costUsd, exact]).toEqual([usageIn(sim.ledger()), expect.closeTo(usdIn(sim.ledger()), 9), true]);
	}),
);

test("a call's context is written by the parent once, and to the cache once", () =>
	withSimulator({ ...slowToBegin, policy: fanningOut(CONTEXT.slice(0, 14_000)) }, async (model) => {
		const { tree, bill } = await finish({ model });
		expect(tree.agents.slice(1).map((agent) => bill(agent).own.usage.cache_read_tokens > 3000)).toEqual([
			false,
			true,
			true,
			true,
		]);
	}));

test("siblings go on when the one they wait for fails", () => {
	const policy = (request) => (request.prompt.endsWith("task a") ? { error: { status: 400 } } : fanningOut()(request));
	return withSimulator({ policy }, async (model) => {
		const { tasks } = await finish({ model, sharedPrefix: "wait" });
		expect(tasks().map(({ status }) => status)).toEqual(["failed", "completed", "completed", "completed"]);
	});
});

test("a turn reads the one before it from the cache, even past the 20-block lookback, in four breakpoints", () => {
	const policy = (request) =>
		request.prompt === "go" || request.toolResults.length >= 50
			? fanningOut("Some.")(request)
			: { toolCalls: Array(25).fill(call("read", {})) };
	return withSimulator({ policy }, async (model) => {
		const { tree, status } = await finish({ model, context: CONTEXT, tools: { read: tool(() => "text") } });
		const [, second, third] = tree.requests
			.filter(({ agent_id }) => agent_id === "agent-1")
			.map(({ record }) => record.usage);
		expect([status, third.cache_read_tokens]).toEqual([
			"completed",
			second.cache_read_tokens + second.cache_write_5m_tokens,
		]);
	});
});

test.each(["overloaded", "cut-stream"])("a run gets through the fault %s, charged what is known", (fault) =>
	withSimulator({ policy: fanningOut(), faults: [fault] }, async (model, sim) => {
		const { tree, usage, of } = await finish({ model, limits: { maxRetries: 9 } });
		expect(tree.agents.map(({ status }) => status)).toEqual(Array(5).fill("completed"));
		expect(of("request.aborted").length).toBeGreaterThan(0);
		expect({ ...usage, output_tokens: 0 }).toEqual({ ...usageIn(sim.ledger()), output_tokens: 0 });
	}),
);

test("a stop closes the connection, and the call is charged for its prompt", () =>
	withSimulator(
		{ speed: 1, profile: { firstTokenSeconds: 0 }, policy: () => ({ text: CONTEXT }) },
		async (model, sim) => {
			const controller = new AbortController();
			const run = start({ model, prompt: CONTEXT, signal: controller.signal });
			for await (const { type } of run) if (type === "text.delta") controller.abort();
			await sim.idle();
			const { status, usage, exact } = await run.result;
			expect([status, exact, sim.ledger()[0].status]).toEqual(["cancelled", false, "aborted"]);
			expect(usage.cache_write_5m_tokens).toBe(sim.ledger()[0].usage.cache_write_5m_tokens);
		},
	));

test("with the provider's own 1-hour caching, writes are reserved and billed at that rate, in four breakpoints", () => {
	const policy = (request) =>
		request.prompt === "go" || request.toolResults.length > 0
			? fanningOut("Some.")(request)
			: { toolCalls: [call("read", {})] };
	return withSimulator({ policy }, async (model, sim) => {
		const providerOptions = { anthropic: { cacheControl: { type: "ephemeral", ttl: "1h" } } };
		const { tree, usage, of } = await finish({
			model,
			providerOptions,
			context: CONTEXT,
			tools: { read: tool(() => "text") },
		});
		expect(tree.agents.map(({ status }) => status)).toEqual(Array(5).fill("completed"));
		expect(usage).toEqual({ ...usageIn(sim.ledger()), cache_write_5m_tokens: 0 });
		expect(usage.cache_write_1h_tokens).toBeGreaterThan(5000);
		const [{ reserved_usd, reserved_tokens }] = of("request.started");
		expect(reserved_usd).toBeCloseTo(((reserved_tokens - 8192) * 6 + 8192 * 15) / 1e6, 9);
	});
});

test("a thinking budget, which the provider adds to the output cap, is reserved too", () =>
	withSimulator({ policy: () => ({ thinking: CONTEXT, text: CONTEXT }) }, async (model, sim) => {
		const providerOptions = { anthropic: { thinking: { type: "enabled", budgetTokens: 4000 } } };
		await finish({ model, providerOptions, limits: { maxUsd: 0.1 } });
		expect(usdIn(sim.ledger())).toBeGreaterThan(0.08);
		expect(usdIn(sim.ledger())).toBeLessThanOrEqual(0.1);
	}));

test("a resumed run sends what the first would have sent, signed reasoning included", () => {
	const bodies = [];
	const policy = ({ body, toolResults }) => {
		bodies.push(body);
		return toolResults.length > 0 ? { text: "done" } : { thinking: "Hmm.", toolCalls: [call("read", { a: 1 })] };
	};
	return withSimulator({ policy }, async (model) => {
		const options = { model, tools: { read: tool(() => "text") }, history: [{ role: "user", text: "hi" }] };
		const journal = memoryJournal();
		await finish({ ...options, journal });
		const cut = journal.events.findIndex(({ type }) => type === "tool.finished") + 1;
		await finish({ ...options, history: undefined, resumeFrom: journal.events.slice(0, cut) });
		expect(bodies[1].messages[1].content[0]).toMatchObject({ thinking: "Hmm.", signature: expect.any(String) });
		expect(bodies.slice(2)).toEqual([bodies[1]]);
	});
});
