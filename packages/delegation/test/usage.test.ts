import { expect, test } from "vitest";
import { ending, httpError, never, openReply, scriptedModel, streaming } from "./support/model.js";
import { finish, until } from "./support/run.js";

const say = (delta, type = "text") => ({ type: `${type}-delta`, id: "0", delta });
const THOUGHT = say("x".repeat(3000), "reasoning");
const counted = (output, raw, reasoning) => ({
	...ending(),
	usage: { inputTokens: { total: 100 }, outputTokens: { total: output, reasoning }, raw },
});

test.each([
	{ fault: "only the total shows the reasoning", end: counted(5, { total_tokens: 905 }), want: 805, code: "corrected" },
	{ fault: "the reasoning is more than the output", end: counted(5, {}, 800), want: 805, code: "corrected" },
	{ fault: "nothing shows the reasoning", end: counted(100, {}), want: 1001, code: "distrusted" },
	{ fault: "all is zero", end: ending("stop", { input: 0, output: 0 }), want: 1001, code: "distrusted" },
	{ fault: "there is no usage", end: { ...ending(), usage: undefined }, want: 1001, code: "missing" },
])("when $fault, the call is billed $want output tokens and is not exact", async ({ end, want, code }) => {
	const run = await finish({ model: scriptedModel(() => streaming(THOUGHT, say("Yes"), end)) });
	expect([run.usage.output_tokens, run.exact, run.codes]).toEqual([want, false, [`usage-${code}`]]);
	expect(run.of("request.finished")[0].record.estimated).toBe(true);
});

test("a low count for text that makes long tokens is believed", async () => {
	const run = await finish({ model: scriptedModel(() => streaming(say("-".repeat(3000)), counted(100))) });
	expect([run.usage.output_tokens, run.exact]).toEqual([100, true]);
});

test("cache writes that only the raw usage shows are billed at the write rate", async () => {
	const end = counted(10, { prompt_tokens_details: { cache_write_tokens: 80 } });
	const { usage, costUsd } = await finish({ model: scriptedModel(() => streaming(say("Yes"), end)) });
	expect(usage).toMatchObject({ input_tokens: 20, cache_write_5m_tokens: 80 });
	expect(costUsd).toBeCloseTo((20 * 4 + 80 * 5 + 10 * 20) / 1e6, 12);
});

test.each([
	{ when: "as it streams", reply: () => openReply(THOUGHT, say("x".repeat(600))), output: 1200 },
	{ when: "before it answers", reply: never, output: 0 },
])("a call that is stopped $when is charged an estimate", async ({ reply, output }) => {
	const [model, controller] = [scriptedModel(reply), new AbortController()];
	const journal = { append: async (events) => events.some(({ type }) => type === "text.delta") && controller.abort() };
	const running = finish({ model, prompt: "word ".repeat(6000), journal, signal: controller.signal });
	if (output === 0) await until(() => model.calls.length).then(() => controller.abort());
	const { of, exact } = await running;
	const [{ record, held_usd }] = of("request.aborted");
	expect([exact, record.estimated, record.usage.output_tokens]).toEqual([false, true, output]);
	expect(record.usage.cache_write_5m_tokens).toBeGreaterThan(10_000);
	expect(record.cost_usd + held_usd).toBeCloseTo(of("request.started")[0].reserved_usd, 9);
});

test("a gateway's timeout is charged nothing, and holds its worst case", async () => {
	const model = scriptedModel(() => Promise.reject(httpError(504)));
	const { of, costUsd } = await finish({ model, limits: { maxRetries: 0 } });
	expect([costUsd, of("request.aborted")[0].held_usd]).toEqual([0, of("request.started")[0].reserved_usd]);
});
