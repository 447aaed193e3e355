import { expect, test } from "vitest";
import { quoteFirstCall } from "../src/index.js";
import { billedUsd, delegating, fanOut, httpError, PRICES, rootThen, scriptedModel, tick } from "./support/model.js";
import { finish, tool } from "./support/run.js";

const verbose = () => tick().then(() => ({ text: "words", output: Infinity }));
const tools = { read: tool(() => "日本語".repeat(2000)) };

test.each([0, 0.01, 0.05, 0.3, 2])("a tree that would spend without end stays within $%d", async (maxUsd) => {
	const model = scriptedModel(() => ({ calls: [["read"], ...fanOut(3).calls], output: Infinity }));
	const { status, costUsd, error } = await finish({ model, tools, limits: { maxUsd } });
	expect([status, error]).toEqual(["limit", expect.stringContaining("maxUsd")]);
	expect(costUsd).toBeCloseTo(billedUsd(model), 9);
	expect(costUsd).toBeLessThanOrEqual(maxUsd);
	if (maxUsd > 0.01) expect(costUsd).toBeGreaterThan(maxUsd / 2);
});

test("the reservation allows for the long-context tier", async () => {
	const prices = { scripted: { input: 4, output: 20, long_context: { above: 5000, input: 40, output: 200 } } };
	const options = { model: scriptedModel(verbose), prompt: "x".repeat(6000), prices, limits: { maxUsd: 0.6 } };
	const { costUsd } = await finish(options);
	expect(costUsd).toBeGreaterThan(0.5);
	expect(costUsd).toBeLessThanOrEqual(0.6);
});

test("calls wait for reservations to clear, with their output cap whole", async () => {
	const model = rootThen(fanOut(6), () => tick().then(() => "short"));
	const { status } = await finish({ model, limits: { maxUsd: 0.6 } });
	expect([status, model.peak]).toEqual(["completed", 2]);
	expect(new Set(model.calls.map(({ options }) => options.maxOutputTokens))).toEqual(new Set([8192]));
});

test("with nobody to wait for, the output cap shrinks", async () => {
	const model = rootThen(fanOut(2));
	expect((await finish({ model, limits: { maxUsd: 0.08 } })).status).toBe("completed");
	expect(Math.max(...model.calls.map(({ options }) => options.maxOutputTokens))).toBeLessThan(4000);
});

test("the root answers from partial results, and no more than a quarter is kept back for it", async () => {
	const model = rootThen(fanOut(20), verbose);
	const { status, reply, tasks, tree, codes } = await finish({ model, limits: { maxUsd: 1 } });
	expect([status, codes]).toEqual(["limit", ["budget-reached"]]);
	expect(JSON.parse(reply).results).toEqual(tasks());
	expect(new Set(tasks().map(({ status }) => status))).toEqual(new Set(["completed", "limit"]));
	const beforeTheAnswer = tree.requests.slice(0, -1).reduce((sum, { record }) => sum + record.cost_usd, 0);
	expect(beforeTheAnswer).toBeGreaterThan(0.73);
	expect(beforeTheAnswer).toBeLessThanOrEqual(0.75);
});

test("results are cut to what the root can afford to read", async () => {
	const model = rootThen(fanOut(12), () => ({ text: "語".repeat(8000), output: 800 }));
	const { reply, costUsd } = await finish({ model, limits: { maxUsd: 0.5 } });
	expect(JSON.parse(reply).results[0]).toMatchObject({ status: "completed", truncated: true });
	expect(costUsd).toBeLessThanOrEqual(0.5);
});

test.each([
	{ tasks: 49, limits: { maxUsd: 0.1 } },
	{ tasks: 1000, limits: { maxUsd: 0.2 } },
	{ tasks: 1000, limits: { maxUsd: 0.5, maxAgents: 1001 } },
])("a root that cannot afford to list $tasks tasks answers from some, with $limits", async ({ tasks, limits }) => {
	const { status, reply, costUsd } = await finish({ model: rootThen(fanOut(tasks)), limits });
	const { results, omitted_for_budget = 0, omitted_for_size = 0 } = JSON.parse(reply.split("\n")[0]);
	expect([status, results.length + omitted_for_budget + omitted_for_size]).toEqual(["limit", tasks]);
	expect(results[0]).toMatchObject({ task_index: 0, status: "completed", summary: "did task 0" });
	expect(costUsd).toBeLessThanOrEqual(limits.maxUsd);
});

test.each([{ total: 1000 }, { noCache: 1000 }, { total: 1000, noCache: 0, cacheRead: 0, cacheWrite: 0 }])(
	"a prompt reported as %o is billed in full",
	async (inputTokens) => {
		const usage = { inputTokens, outputTokens: { total: 100 } };
		const stream = ReadableStream.from([{ type: "finish", usage, finishReason: { unified: "stop" } }]);
		const { costUsd } = await finish({ model: scriptedModel(() => ({ stream })) });
		expect(costUsd).toBeCloseTo((1000 * 4 + 100 * 20) / 1e6, 9);
	},
);

test("an agent that cannot afford to read its children's results passes them up", async () => {
	const model = rootThen(delegating({ goal: "lead" }), ({ goal }) =>
		goal === "lead" ? fanOut(9) : { text: "found it", output: Infinity },
	);
	const { tasks } = await finish({ model, limits: { maxUsd: 0.6 } });
	expect(tasks()).toMatchObject([{ status: "limit", summary: expect.stringContaining("found it") }]);
});

test("an agent near the end of the budget is asked to answer", async () => {
	const model = scriptedModel(({ latest }) => (latest.startsWith("[fanmeter]") ? "so far" : { calls: [["read"]] }));
	const { reply, codes } = await finish({
		model,
		tools: { read: tool(() => "x".repeat(500)) },
		limits: { maxUsd: 0.2 },
	});
	expect([reply, codes]).toEqual(["so far", ["wrapped-up"]]);
});

test("a cut call may have been billed in full, so its retries count at their worst case", async () => {
	const model = scriptedModel(() => ({ text: "half", output: Infinity, cut: true }));
	const result = await finish({ model, limits: { maxUsd: 0.4, maxRetries: 9 } });
	expect(result).toMatchObject({ status: "limit", exact: false });
	expect(model.calls).toHaveLength(3);
	expect(billedUsd(model)).toBeLessThanOrEqual(0.4);
});

test("a call that the provider turned away costs nothing", async () => {
	const model = scriptedModel(() => (model.calls.length < 5 ? Promise.reject(httpError(529)) : "ok"));
	expect(await finish({ model, limits: { maxUsd: 0.2 } })).toMatchObject({ status: "completed", exact: true });
});

test("a model with no price is held to maxTokens, and its cost is unknown, not zero", async () => {
	const model = rootThen(fanOut(9), verbose);
	const { costUsd, tasks, usage, error, codes } = await finish({ model, prices: {}, limits: { maxTokens: 40_000 } });
	expect([costUsd, tasks()[0].cost_usd, codes[0]]).toEqual([null, null, "unpriced-model"]);
	expect(error).toContain("maxTokens");
	expect(usage.cache_write_5m_tokens + usage.output_tokens).toBeLessThanOrEqual(40_000);
});

test("a provider that bills a prompt of its own is reported, and allowed for from then on", async () => {
	const model = scriptedModel(({ goal, turn }) => ({
		...(goal === "go" && turn === 1 ? fanOut(20) : { text: "ok" }),
		input: 20_000,
	}));
	const { costUsd, codes } = await finish({ model, limits: { maxUsd: 0.5, maxOutputTokens: 100 } });
	expect(codes).toContain("reservation-exceeded");
	expect(costUsd).toBeLessThanOrEqual(0.5);
});

test("a quote is what the first call reserves, and the least budget that starts it", async () => {
	const model = scriptedModel(() => "ok");
	const options = { model, prompt: "go", prices: PRICES, history: [{ role: "user", text: "Earlier. ".repeat(99) }] };
	const { least, most } = await quoteFirstCall(options);
	expect(model.calls).toEqual([]);
	const [started] = (await finish(options)).of("request.started");
	expect({ usd: started.reserved_usd, tokens: started.reserved_tokens }).toEqual(most);
	const statusWith = async (maxUsd) => (await finish({ ...options, limits: { maxUsd } })).status;
	expect([await statusWith(least.usd * 1.001), await statusWith(least.usd * 0.999)]).toEqual(["completed", "limit"]);
});
