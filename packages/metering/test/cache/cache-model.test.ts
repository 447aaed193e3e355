import { NO_USAGE } from "@fanmeter/events";
import { expect, test } from "vitest";
import { cacheLifetimeMs, cachePolicy, costOfUsage, createPricer, missUsd, promptUsd } from "../../src/index.js";

test.each([
	{ model: "claude-sonnet-4-5", marked: true, minutes: 5, leastTokens: 1024 },
	{ model: "us.anthropic.claude-haiku-4-5-20251001-v1:0", marked: true, minutes: 5, leastTokens: 4096 },
	{ model: "anthropic/claude-opus-4.6", marked: true, minutes: 5, leastTokens: 4096 },
	{ model: "gpt-5.5", marked: false, minutes: 5, leastTokens: 1024 },
	{ model: "gpt-5.6-sol", marked: false, minutes: 30, leastTokens: 1024 },
	{ model: "openai.gpt-6.2-astra", marked: false, minutes: 30, leastTokens: 1024 },
	{ model: "home-made", marked: false, minutes: 5, leastTokens: 1024 },
])("$model keeps a prompt for $minutes minutes", ({ model, marked, minutes, leastTokens }) => {
	const policy = cachePolicy(model);
	expect(policy).toMatchObject({ marked, leastTokens });
	expect(cacheLifetimeMs(policy) / 60_000).toBe(minutes);
});

test("a prompt costs what the same usage is billed, and a miss the difference from a hit", () => {
	const rates = createPricer().ratesFor({ model: "claude-sonnet-4-5" });
	const usage = { ...NO_USAGE, input_tokens: 10, cache_read_tokens: 9000, cache_write_1h_tokens: 990 };
	expect(promptUsd({ tokens: 10_000, read: 9000, fresh: 10 }, rates, "1h")).toBeCloseTo(costOfUsage(usage, rates), 12);
	expect(missUsd(1e6, rates)).toBeCloseTo(3.75 - 0.3, 12);
});
