import { describe, expect, onTestFinished, test } from "vitest";
import { clientOf } from "../client.js";
import { ledgerCost, newSqliteStore, startModel } from "../harness.js";
import { startServer } from "../server.js";
import { approvalTests } from "../stores/approvals.js";
import { budgetTests, untilRefused } from "../stores/budget.js";
import { recoveryTests } from "../stores/recovery.js";

for (const suite of [approvalTests, budgetTests, recoveryTests]) describe(suite.name, () => suite(newSqliteStore));

test("a rule that fits no tool stops the start", async () => {
	const config = { needs_approval: ["files__remove"] };
	await expect(startServer({ config })).rejects.toThrow(/exited with 2: .*"files__remove", which is no MCP tool/);
});

test("another limit is not blamed on the day, though the day has lowered the turn's cap", async () => {
	const server = await startServer({ config: { daily_budget_usd: 3, limits: { max_output_tokens: 300 } } });
	onTestFinished(server.kill);
	const run = await clientOf(server).finished(await clientOf(server).send("[words 1000]"));
	expect(run).toMatchObject({ status: "limit", max_usd: 3, outcome: { limit: "limits.max_output_tokens" } });
	expect(run.error).toContain("limits.max_output_tokens");
	expect(run.error).not.toMatch(/daily|budget/);
});

test("a model that stays silent is given up on by the config's name for that limit", async () => {
	const model = await startModel();
	const server = await startServer({ env: model.env, config: { limits: { max_idle_seconds: 0.1, max_retries: 0 } } });
	onTestFinished(() => server.kill().then(model.close));
	const run = await clientOf(server).finished(await clientOf(server).send("[hold silence]"));
	expect(run).toMatchObject({ status: "failed", error: expect.stringContaining("(limits.max_idle_seconds)") });
});

test.each([
	{ what: "many turns", texts: Array(4).fill("word ".repeat(1500)) },
	{ what: "one message that could never fit", texts: ["word ".repeat(20_000)] },
])("a conversation that $what took past the window goes on, and pays for no summary twice", async ({ texts }) => {
	const model = await startModel({ limits: { contextTokens: 8000 }, policy: () => ({ text: "Noted." }) });
	const server = await startServer({ env: model.env, config: { limits: { max_output_tokens: 500 } } });
	onTestFinished(() => server.kill().then(model.close));
	const client = clientOf(server);
	const conversation = await client.create();
	for (const text of [...texts, "Go on"]) await client.finished(await client.send(text, conversation));
	const before = model.requests.length;
	for (const text of ["And on", "And on again"]) {
		expect(await client.finished(await client.send(text, conversation))).toMatchObject({
			status: "completed",
			agents: 1,
		});
	}
	expect(model.requests.length - before).toBe(2);
	expect((await client.conversation(conversation)).turns.at(-1).outcome.left_out).toMatch(/as a summary|was cut/);
	expect(model.requests.at(-1).messages.at(-3).text).toBe("And on");
});

/** A server on OpenAI's API, whose every reply is as long as it may be. */
async function startOnTier({ asked, served, ...config }) {
	const model = await startModel({
		speed: Infinity,
		policy: () => ({ text: "word ".repeat(9000), serviceTier: served }),
	});
	const env = { FANMETER_MODEL: "openai:own", OPENAI_BASE_URL: `${model.url}/v1` };
	const prices = { own: { input: 3, output: 15, fast_multiplier: 2 } };
	const provider_options = asked && { openai: { service_tier: asked } };
	const server = await startServer({ env, config: { prices, provider_options, ...config } });
	onTestFinished(() => server.kill().then(model.close));
	return [clientOf(server), model];
}

test("the day's budget holds on a dearer tier, and is charged at that tier's rates", async () => {
	const [client, model] = await startOnTier({ asked: "priority", daily_budget_usd: 0.4 });
	expect(await untilRefused(client, "Go")).toMatchObject({ code: "budget_spent" });
	const billed = 2 * ledgerCost(model.ledger());
	expect([billed > 0.3, billed <= 0.4]).toEqual([true, true]);
	expect((await client.me()).spent_today_usd).toBeCloseTo(billed, 9);
});

test.each([{ asked: "ultrafast" }, { served: "ultrafast" }])(
	"a tier with no listed price counts in tokens: %o",
	async (tier) => {
		const [client] = await startOnTier({ ...tier, daily_budget_tokens: 15_000 });
		expect(await untilRefused(client, "Go")).toMatchObject({ sent: 2, shortfall: { name: "daily_budget_tokens" } });
	},
);
