import { createOpenAI } from "@ai-sdk/openai";
import { startSimulator } from "@fanmeter/simulator";
import { expect, onTestFinished, test } from "vitest";
import { scriptedModel } from "./support/model.js";
import { calling } from "./support/providers.js";
import { finish, start, tool } from "./support/run.js";
import { usdIn, withSimulator } from "./support/simulator.js";

const tools = { again: tool(() => "ok") };
const limits = { maxUsd: 1, maxOutputTokens: 2000 };
const busy = (serviceTier) => () => ({ text: "word ".repeat(1300), ...calling("again", {}), serviceTier });

async function onOpenAi({ api = "responses", asked, served, ...options }) {
	const sim = await startSimulator({ speed: Infinity, policy: busy(served) });
	onTestFinished(() => sim.close());
	const model = createOpenAI({ baseURL: `${sim.url}/v1`, apiKey: "none" })[api]("gpt-5.5");
	const run = await finish({ model, tools, limits, providerOptions: { openai: { serviceTier: asked } }, ...options });
	return { ...run, ledger: sim.ledger() };
}

test.each([
	{ api: "chat", asked: "priority", speed: "fast", usdPerOutputToken: 75e-6 },
	{ asked: "priority", speed: "fast", usdPerOutputToken: 75e-6 },
	{ asked: "priority", served: "default", speed: "standard", usdPerOutputToken: 30e-6 },
	{ asked: "flex", speed: "flex", usdPerOutputToken: 15e-6 },
	{ served: "priority", speed: "fast", usdPerOutputToken: 75e-6 },
])("asked for $asked and served on $served, a run is billed as $speed within its limit", async (given) => {
	const { speed, usdPerOutputToken, ...options } = given;
	const { costUsd, exact, ledger, usage, of } = await onOpenAi(options);
	expect([exact, ...new Set(of("request.finished").map(({ record }) => record.speed))]).toEqual([true, speed]);
	expect(costUsd).toBeCloseTo(usdIn(ledger), 9);
	expect(costUsd).toBeGreaterThan(usage.output_tokens * usdPerOutputToken);
	expect([costUsd > 0.5, costUsd <= 1]).toEqual([true, true]);
});

test("inference in the US costs a tenth more, and another maker's option changes nothing", async () => {
	const costWith = (providerOptions) =>
		withSimulator({ policy: () => ({ text: "Hello" }) }, async (model) => {
			const { costUsd, of } = await finish({ model, providerOptions });
			return [costUsd, of("request.started")[0].reserved_usd];
		});
	const usual = await costWith({ openai: { serviceTier: "priority" } });
	expect(await costWith({ anthropic: { inferenceGeo: "us" } })).toEqual(
		usual.map((usd) => expect.closeTo(usd * 1.1, 9)),
	);
});

test.each([
	{ id: "gpt-9-sol", says: "as an estimate" },
	{ id: "scripted", providerOptions: { openai: { serviceTier: "ultrafast" } }, says: "ultrafast tier" },
	{ id: "scripted", providerOptions: { anthropic: { fallbacks: "default" } }, says: "another model" },
])("no limit in dollars rests on a guess: $says", ({ id, providerOptions, says }) => {
	expect(() => start({ model: scriptedModel(() => "ok", id), providerOptions })).toThrow(says);
});

test("a reply on a tier with no listed price ends the calls, and its cost is unknown", async () => {
	const { code, costUsd, ledger } = await onOpenAi({ served: "ultrafast" });
	expect([code, costUsd, ledger.length]).toEqual(["unpriced_model", null, 1]);
});
