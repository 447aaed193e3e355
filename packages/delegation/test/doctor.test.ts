import { obedient } from "@fanmeter/samples/obedient";
import { expect, test } from "vitest";
import { checkModel, estimateCheckUsd } from "../src/doctor.js";
import { connect } from "./support/providers.js";

const compatible = { name: "openai:qwen3" };
const failingWhen = (isDue, error) => (request) => (isDue(request) ? { error } : obedient(request));

test.each([
	{ fault: "a wrong key", key: "sk-wrong-0123456789", failed: ["answer"], says: "API key" },
	{ fault: "an unknown model", models: ["other"], failed: ["answer"], says: "model's id" },
	{
		fault: "a spent quota",
		policy: () => ({ error: { status: 429, code: "insufficient_quota" } }),
		failed: ["answer"],
		says: "Waiting will not help",
	},
	{ fault: "replies that end in an error", quirks: ["finish-error"], failed: ["answer"], says: "broke off" },
	{ fault: "a small context", quirks: ["cuts-prompt"], failed: ["long-prompt"], says: "OLLAMA_CONTEXT_LENGTH" },
	{
		fault: "a model too weak to repeat a line",
		policy: (request) => (request.prompt.includes("first line") ? { text: "Hello." } : obedient(request)),
		failed: ["long-prompt"],
		says: "stronger model",
	},
	{ fault: "usage of all zeros", quirks: ["zero-usage"], failed: ["bill"], says: "estimate" },
	{ fault: "no usage", quirks: ["no-usage"], failed: ["bill"], says: "estimate" },
	{ fault: "no price", unpriced: true, failed: ["bill"], says: "Give its prices" },
	{
		fault: "a refusal at depth 2 alone",
		policy: failingWhen(({ system }) => system.includes("your key"), { status: 400 }),
		failed: ["nested-fan-out"],
		says: "refuses a request",
	},
	{
		fault: "a model that ignores tools",
		policy: (request) => (request.tools.length > 0 ? { text: "code-000000" } : obedient(request)),
		failed: ["tool-call", "nested-fan-out", "reasoning", "resume"],
		says: "stronger model",
	},
])("$fault fails $failed", async ({ key, unpriced, failed, says, fault: _, ...options }) => {
	const { model, prices } = await connect({ name: "openai:own-model", key }, { policy: obedient, ...options });
	const { ok, checks } = await checkModel(model, { prices: unpriced ? undefined : prices });
	const failures = checks.filter(({ status }) => status === "failed");
	expect([ok, failures.map(({ name }) => name)]).toEqual([false, failed]);
	expect(failures[0].remedy).toContain(says);
});

test("an endpoint that is not there is named as the cause", async () => {
	const { model, prices, sim } = await connect(compatible, { policy: obedient });
	await sim.close();
	expect((await checkModel(model, { prices })).checks[0].remedy).toContain("reach it");
});

test("the checks keep to one budget, and do not pass when it ends them", async () => {
	const { model, prices, billed } = await connect(compatible, { policy: obedient });
	const { ok, checks } = await checkModel(model, { prices, maxUsd: 0.015 });
	expect([ok, checks[0].status, checks.at(-1).status]).toEqual([false, "passed", "skipped"]);
	expect(checks.find(({ remedy }) => remedy).remedy).toContain("--max-usd");
	expect((await billed()).usd).toBeLessThanOrEqual(0.015);
});

test("the estimate is above the simulated cost, and of its size", async () => {
	const { model, prices, billed } = await connect(compatible, { policy: obedient });
	await checkModel(model, { prices });
	const share = (await billed()).usd / estimateCheckUsd(model.modelId, prices);
	expect([share > 0.4, share < 1]).toEqual([true, true]);
});

test.each([
	{ name: "claude-haiku-4-5-20251001", type: "enabled" },
	{ name: "claude-opus-4-20250514", type: "enabled" },
	{ name: "claude-opus-4-6", type: "adaptive" },
])("$name is asked for $type thinking", async ({ name, type }) => {
	const asked = new Set();
	const policy = (request) => asked.add(request.body.thinking?.type) && obedient(request);
	const { model, prices } = await connect({ name }, { policy });
	expect([(await checkModel(model, { prices })).ok, [...asked]]).toEqual([true, [undefined, type]]);
});

test("a model whose price is only an estimate is checked within a limit in tokens", async () => {
	const { model } = await connect({ name: "claude-sonnet-9" }, { policy: obedient });
	const { checks, cost_usd } = await checkModel(model);
	const failed = checks.filter(({ status }) => status === "failed").map(({ name }) => name);
	expect([failed, cost_usd, estimateCheckUsd(model.modelId)]).toEqual([["bill"], null, null]);
});
