import { NO_USAGE, promptTokens } from "@fanmeter/events";
import { calcPrice, findProvider, waitForUpdate } from "@pydantic/genai-prices";
import fc from "fast-check";
import { expect, test } from "vitest";
import { contextWindow, createPricer, priceListSchema } from "../../src/index.js";

const request = (model, usage, more = {}) => ({
	model,
	time: Date.UTC(2026, 8, 1),
	speed: "standard",
	usage: { ...NO_USAGE, ...usage },
	...more,
});
const thousand = { input_tokens: 1000, output_tokens: 1000 };

test("any request costs what calcPrice says, but for Sonnet 4, whose long-context tier it lacks", () => {
	const pricer = createPricer();
	const models = ["anthropic", "openai", "deepseek", "google"]
		.flatMap((providerId) => findProvider({ providerId }).models.map(({ id }) => id))
		.filter((id) => /^(claude|gpt-[45]|deepseek|gemini-2)/.test(id) && pricer.ratesFor({ model: id }))
		.filter((id) => !/4-sonnet|sonnet-4-0/.test(id));
	const tokens = fc.nat(120_000);
	const usages = fc.record(Object.fromEntries(Object.keys(NO_USAGE).map((field) => [field, tokens])));
	const times = fc.nat(2 * 365 * 1440).map((minute) => Date.UTC(2025, 0, 1, 0, minute));
	expect(models.length).toBeGreaterThan(30);
	fc.assert(
		fc.property(fc.constantFrom(...models), usages, times, (model, usage, time) => {
			const theirs = {
				input_tokens: promptTokens(usage),
				cache_write_tokens: usage.cache_write_5m_tokens + usage.cache_write_1h_tokens,
				cache_write_1h_tokens: usage.cache_write_1h_tokens,
				cache_read_tokens: usage.cache_read_tokens,
				output_tokens: usage.output_tokens,
			};
			expect(pricer.costOf(request(model, usage, { time }))).toBeCloseTo(
				calcPrice(theirs, model, { timestamp: new Date(time) }).total_price,
				9,
			);
		}),
		{ seed: 1, numRuns: 3000 },
	);
});

test.each([
	{
		rule: "200,000 prompt tokens stay in the base tier",
		record: request("claude-sonnet-4-5", { input_tokens: 200_000 }),
		usd: 0.6,
	},
	{
		rule: "one more moves the whole request up",
		record: request("claude-sonnet-4-5", { input_tokens: 200_000, cache_read_tokens: 1 }),
		usd: 1.2000006,
	},
	{
		rule: "a price holds to its last millisecond",
		record: request("claude-opus-4-6", { input_tokens: 1e6 }, { time: Date.UTC(2026, 2, 13) - 1 }),
		usd: 10,
	},
	{
		rule: "the next one starts at midnight",
		record: request("claude-opus-4-6", { input_tokens: 1e6 }, { time: Date.UTC(2026, 2, 13) }),
		usd: 5,
	},
	{
		rule: "fast Opus 4.6 is six times",
		record: request("claude-opus-4-6[1m]", thousand, { speed: "fast" }),
		usd: 0.18,
	},
	{ rule: "fast Opus 4.8 is twice", record: request("claude-opus-4-8", thousand, { speed: "fast" }), usd: 0.06 },
	{ rule: "Vertex's spelling is known", record: request("claude-haiku-4-5@20251001", thousand), usd: 0.006 },
	{ rule: "so is Vertex's Opus 4", record: request("claude-opus-4@20250514", thousand), usd: 0.09 },
	{
		rule: "a gateway's prefix is no part of the name",
		record: request("anthropic/claude-opus-4-6", thousand),
		usd: 0.03,
	},
	{ rule: "nor of OpenAI's", record: request("openai/gpt-5", thousand), usd: 0.01125 },
	{ rule: "nor of Google's", record: request("openrouter/google/gemini-3-flash-preview", thousand), usd: 0.0035 },
	{
		rule: "a reseller's 1-hour write costs twice its input",
		record: request("anthropic/claude-opus-4.6", { cache_write_1h_tokens: 1000 }),
		usd: 0.01,
	},
	{
		rule: "a Bedrock region pays its premium",
		record: request("us.anthropic.claude-sonnet-4-5-20250929-v1:0", thousand),
		usd: 0.0198,
	},
	{
		rule: "searches are billed by the call",
		record: request("claude-haiku-4-5", thousand, { web_searches: 3 }),
		usd: 0.036,
	},
	{ rule: "a model newer than the library has our price", record: request("claude-opus-5-6", thousand), usd: 0.024 },
	{
		rule: "under Bedrock's regional name too",
		record: request("eu.anthropic.claude-sonnet-5-6", thousand),
		usd: 0.0132,
	},
	{
		rule: "Bedrock's global name pays no premium",
		record: request("global.anthropic.claude-sonnet-5-6", thousand),
		usd: 0.012,
	},
	{
		rule: "fast mode and US inference multiply each other, and leave searches alone",
		record: request("claude-opus-5-6", thousand, { speed: "fast", inference_geo: "us", web_searches: 1 }),
		usd: 0.024 * 2 * 1.1 + 0.01,
	},
	{
		rule: "Sonnet 4 has a long-context tier",
		record: request("claude-sonnet-4-20250514", { input_tokens: 300_000, output_tokens: 1000 }),
		usd: 1.8225,
	},
	{
		rule: "GPT-5.5's priority tier is two and a half times",
		record: request("gpt-5.5", thousand, { speed: "fast" }),
		usd: 0.0875,
	},
	{ rule: "GPT-5.1 Codex's is twice", record: request("gpt-5.1-codex", thousand, { speed: "fast" }), usd: 0.0225 },
	{ rule: "GPT-6 Sol's is twice", record: request("gpt-6-sol", thousand, { speed: "fast" }), usd: 0.024 },
	{ rule: "flex is half", record: request("gpt-5.5", thousand, { speed: "flex" }), usd: 0.0175 },
	{
		rule: "a GPT newer than the library has its tiers",
		record: request("gpt-6.2-astra", thousand, { speed: "fast" }),
		usd: 0.096,
	},
	{ rule: "fast Fable 5.2 is twice", record: request("claude-fable-5-2", thousand, { speed: "fast" }), usd: 0.096 },
	{ rule: "Bedrock's GPT costs a tenth more", record: request("openai.gpt-5.4", thousand), usd: 0.01925 },
	{ rule: "though the library lacks that id", record: request("us.openai.gpt-6.2-sol", thousand), usd: 0.0132 },
	{ rule: "and has its maker's tiers", record: request("openai.gpt-5.5", thousand, { speed: "fast" }), usd: 0.09625 },
	{ rule: "Codex's first model is OpenAI's", record: request("codex-mini-latest", thousand), usd: 0.0075 },
])("$rule", ({ record, usd }) => {
	const { costOf, ratesFor } = createPricer();
	expect(costOf(record)).toBeCloseTo(usd, 9);
	expect(ratesFor(record).estimate).toBeUndefined();
});

test.each([
	{ model: "gpt-6.3-astra", relative: "gpt-6.2-astra" },
	{ model: "gpt-7-luna-2027-03-01", relative: "gpt-6-luna" },
	{ model: "gpt-5.3-codex-spark", relative: "gpt-5.3-codex" },
	{ model: "gpt-5.7", relative: "gpt-5.5" },
	{ model: "gpt-5.5-terra", relative: "gpt-5.6-terra" },
	{ model: "claude-opus-4-10", relative: "claude-opus-4-8" },
	{ model: "claude-sonnet-6@20270301", relative: "claude-sonnet-5-6" },
	{ model: "claude-mythos-5", relative: "claude-fable-5" },
	{ model: "gemini-3.8-flash-lite", relative: "gemini-3.5-flash-lite" },
	{ model: "codex-auto-review", relative: "gpt-5.6-luna" },
	{ model: "gemini-4-carbon", relative: "gemini-4-argon" },
	{ model: "eu.anthropic.claude-opus-6-v1:0", relative: "claude-opus-5-6", times: 1.1 },
])("$model is estimated as $relative", ({ model, relative, times = 1 }) => {
	const { costOf, ratesFor } = createPricer();
	expect(ratesFor({ model }).estimate).toBe(`${model} is priced as ${relative}`);
	expect(costOf(request(model, thousand))).toBeCloseTo(times * costOf(request(relative, thousand)), 9);
});

test.each([
	{ model: "gpt-6-astra", speed: "ultrafast", usd: 0.27, says: /^gpt-6-astra .* ultrafast tier at 4.5 times/ },
	{ model: "claude-haiku-4-5", speed: "fast", usd: 0.012, says: /^claude-haiku-4-5 .* fast tier at 2 times/ },
	{ model: "gpt-6.3-astra", speed: "fast", usd: 0.096, says: /^gpt-6.3-astra is priced as gpt-6.2-astra$/ },
	{ model: "gpt-6.3-astra", speed: "ultrafast", usd: 0.216, says: /as gpt-6.2-astra, and its ultrafast tier/ },
])("$model at speed $speed is an estimate", ({ model, speed, usd, says }) => {
	const { costOf, ratesFor } = createPricer();
	expect(costOf(request(model, thousand, { speed }))).toBeCloseTo(usd, 9);
	expect(ratesFor({ model, speed }).estimate).toMatch(says);
});

test("a user's price ends an estimate", () => {
	const { ratesFor } = createPricer({ prices: { "gpt-6.3-astra": { input: 1, output: 2, ultrafast_multiplier: 3 } } });
	const rates = ratesFor({ model: "gpt-6.3-astra", speed: "ultrafast" });
	expect([rates.output, rates.estimate]).toEqual([6, undefined]);
});

test("the library's published data wins, gives new relatives, and leaves other models their price", () => {
	const astra = {
		id: "gpt-6.3-astra",
		match: { or: [{ equals: "gpt-6.3-astra" }] },
		prices: [
			{ prices: { input_mtok: 7, output_mtok: 30 } },
			{ constraint: { start_date: "2026-10-01" }, prices: { input_mtok: 6, output_mtok: 30 } },
		],
		price_variants: [{ when: { service_tier: "ultrafast" }, prices: { input_mtok: 18, output_mtok: 90 } }],
	};
	const { ratesFor } = createPricer({ prices: priceListSchema.parse([{ id: "openai", models: [astra] }]) });
	expect(ratesFor({ model: "gpt-6.3-astra", time: Date.UTC(2026, 8, 1) }).input).toBe(7);
	const ultrafast = ratesFor({ model: "gpt-6.3-astra", speed: "ultrafast" });
	expect([ultrafast.input, ultrafast.estimate]).toEqual([18, undefined]);
	expect(ratesFor({ model: "gpt-6.4-astra" })).toMatchObject({ input: 6, estimate: expect.stringContaining("6.3") });
	expect(ratesFor({ model: "gpt-5.5" }).input).toBe(5);
});

test("the library's own data passes as published data", async () => {
	const { costOf } = createPricer({ prices: priceListSchema.parse(await waitForUpdate()) });
	expect(costOf(request("gpt-5.5", thousand, { speed: "fast" }))).toBeCloseTo(0.0875, 9);
});

test.each([
	{ what: "an unknown model", record: request("claude-unheard-of-9", thousand) },
	{ what: "a name that every object has", record: request("constructor", thousand) },
	{ what: "a model of no known family", record: request("acme-large-9", thousand) },
])("$what has no price", ({ record }) => expect(createPricer().costOf(record)).toBeNull());

test("a user's prices win, with their own tier and fast mode", () => {
	const own = { input: 2, output: 4, fast_multiplier: 3, long_context: { above: 5000, input: 20, output: 40 } };
	const { costOf } = createPricer({ prices: priceListSchema.parse({ "claude-opus-4-6": own }) });
	expect(costOf(request("claude-opus-4-6[1m]", { ...thousand, cache_write_1h_tokens: 1000 }))).toBeCloseTo(0.01, 9);
	expect(costOf(request("claude-opus-4-6", thousand, { speed: "fast" }))).toBeCloseTo(0.018, 9);
	expect(costOf(request("claude-opus-4-6", { input_tokens: 10_000 }))).toBeCloseTo(0.2, 9);
});

test("a user's price for a model holds for its dated id", () => {
	const { costOf } = createPricer({ prices: { "claude-haiku-4-5": { input: 10, output: 10 } } });
	expect(costOf(request("claude-haiku-4-5-20251001", thousand))).toBeCloseTo(0.02, 9);
});

test("a misspelt rate is refused", () => {
	expect(() => priceListSchema.parse({ m: { input: 1, output: 1, cache_reed: 1 } })).toThrow(/cache_reed/);
});

test.each([
	{ model: "claude-haiku-4-5", tokens: 200_000 },
	{ model: "claude-haiku-4-5[1m]", tokens: 1_000_000 },
	{ model: "claude-opus-5-6", tokens: 1_000_000 },
	{ model: "claude-unheard-of-9", tokens: null },
])("$model has a window of $tokens", ({ model, tokens }) => expect(contextWindow(model)).toBe(tokens));
