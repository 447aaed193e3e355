import { promptTokens } from "@fanmeter/events";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { clientOf } from "../client.js";
import { ledgerCost, ofType, refusalOf, startModel } from "../harness.js";
import { startServer } from "../server.js";

const USERS = {
	stopper: { daily_budget_usd: 0.2 },
	early: { daily_budget_usd: 0.5 },
	quiet: { daily_budget_usd: 0.05 },
	watcher: { daily_budget_usd: 7 },
	counted: { daily_budget_tokens: 12_000 },
	thrifty: { daily_budget_usd: 0.02 },
};
const FANMETER_TOKENS = Object.keys(USERS)
	.map((user) => `${user}:${user}-secret`)
	.join();

/** Sends the same message until one is refused, and gives that refusal. */
export async function untilRefused(client, text, follow = client.finished) {
	for (let sent = 0; sent < 50; sent++) {
		const response = await client.api("POST", "/api/messages", { text });
		if (!response.ok) return { sent, ...(await refusalOf(response)) };
		await follow((await response.json()).run_id);
	}
	throw new Error("The budget never ran out.");
}

function policy({ prompt, toolResults }) {
	if (prompt === "Stall half way") return { text: "word ".repeat(4000), quirks: ["only-pings"] };
	if (prompt === "Report nothing") return { text: "word ".repeat(500), quirks: ["no-usage"] };
	if (prompt !== "Ask the stranger") return undefined;
	const input = { tasks: [{ goal: "[words 1500]", agent_type: "stranger" }] };
	return toolResults.length > 0 ? { text: "Done." } : { toolCalls: [{ name: "delegate_task", input }] };
}

export function budgetTests(newStore) {
	let [model, server] = [];
	const as = (user) => clientOf(server, `${user}-secret`);
	/** What the endpoint billed while `work` ran. */
	async function billing(work) {
		const before = model.ledger().length;
		const result = await work();
		await model.idle();
		return [result, model.ledger().slice(before)];
	}
	beforeAll(async () => {
		model = await startModel({ policy, speed: Infinity });
		const store = await newStore();
		const endpoint = { FANMETER_MODEL: "openai:priced", OPENAI_BASE_URL: `${model.url}/v1` };
		const config = {
			prices: { priced: { input: 3, output: 15, cache_read: 0.3, cache_write_5m: 3 } },
			agent_types: { stranger: { model: "openai:unpriced", delegates: false } },
			users: USERS,
		};
		server = await startServer({ ...store, env: { ...store.env, ...endpoint, FANMETER_TOKENS }, config });
	});
	afterAll(() => server.kill().then(model.close));

	test("replies that are stopped part way count for at least what they were billed", async () => {
		const client = as("stopper");
		const streamed = (seen) => ofType(seen, "text.delta").reduce((sum, { text }) => sum + text.length, 0);
		// The model stalls half way through what its cap lets it write, and the end of the budget lowers that cap.
		const half = () => Math.min(20_000, model.requests.at(-1).maxTokens * 3.6) / 2;
		async function stop(id) {
			await client.events(id, { enough: (seen) => streamed(seen) > 0 && streamed(seen) > half() - 100 });
			await client.cancel(id);
			await client.finished(id);
		}
		const [refusal, billed] = await billing(() => untilRefused(client, "Stall half way", stop));
		expect(refusal).toMatchObject({ status: 429, code: "budget_spent" });
		const me = await client.me();
		expect(ledgerCost(billed)).toBeGreaterThan(0.1);
		expect(ledgerCost(billed)).toBeLessThanOrEqual(Math.min(0.2, me.spent_today_usd));
		expect(me.spent_today_exact).toBe(false);
	});

	test("a call that is stopped before its response begins counts for its prompt", async () => {
		const client = as("early");
		const id = await client.send(`${"word ".repeat(6000)} [hold early]`);
		await model.holding("early");
		await client.cancel(id);
		expect(await client.finished(id)).toMatchObject({ status: "cancelled", estimated: true });
		// At the stand-in's 3.6 bytes a token, and $3 a million.
		expect((await client.me()).spent_today_usd).toBeGreaterThan((30_000 / 3.6) * 3e-6);
	});

	test("an endpoint that reports no usage is counted by an estimate", async () => {
		const [refusal, billed] = await billing(() => untilRefused(as("quiet"), "Report nothing"));
		expect(refusal.shortfall).toMatchObject({ name: "daily_budget_usd", budget: 0.05 });
		expect(ledgerCost(billed)).toBeGreaterThan(0.02);
		expect(ledgerCost(billed)).toBeLessThanOrEqual(Math.min(0.05, (await as("quiet").me()).spent_today_usd));
	});

	test("a model with no price is bounded in tokens, while the others still count in dollars", async () => {
		const client = as("counted");
		const [refusal, billed] = await billing(() => untilRefused(client, "Ask the stranger"));
		expect(refusal.message).toMatch(/daily budget of 12,000 tokens \(daily_budget_tokens\)/);
		const [unpriced, priced] = ["unpriced", "priced"].map((id) => billed.filter(({ model }) => model === id));
		const spent = unpriced.reduce((sum, { usage }) => sum + promptTokens(usage) + usage.output_tokens, 0);
		expect(spent).toBeGreaterThan(2000);
		expect(await client.me()).toMatchObject({
			spent_today_usd: expect.closeTo(ledgerCost(priced), 9),
			token_budget: { models: ["unpriced"], daily: 12_000, spent, held: 0, left: 12_000 - spent },
		});
		const { conversations } = await client.json("GET", "/api/conversations");
		expect(conversations.at(-1).cost_usd).toBeNull();
		expect(conversations.reduce((sum, { priced_usd }) => sum + priced_usd, 0)).toBeCloseTo(ledgerCost(priced), 9);
	});

	test("what a running turn holds is shown, and comes back", async () => {
		const client = as("watcher");
		const id = await client.send("[hold watch]");
		await model.holding("watch");
		expect(await client.me()).toMatchObject({ spent_today_usd: 0, held_today_usd: 5, left_today_usd: 2 });
		model.release("watch");
		const { cost_usd } = await client.finished(id);
		expect(await client.me()).toMatchObject({ held_today_usd: 0, left_today_usd: expect.closeTo(7 - cost_usd, 9) });
	});

	test("a turn that the day cuts short blames the day, and the next message is refused before it is stored", async () => {
		const client = as("thrifty");
		const cut = await client.finished(await client.send("[words 5000]"));
		expect(cut).toMatchObject({ status: "limit", max_usd: 0.02, outcome: { limit: "daily_budget_usd" } });
		expect(cut.error).toContain("only $0.02 of the daily budget was left");
		await expect(client.send("More")).rejects.toThrow(
			/429.*daily budget of \$0\.02 \(daily_budget_usd\).*resets at midnight UTC/,
		);
		// Midnight would not help here: with this history, one call may cost more than the whole day.
		await expect(client.send("More", cut.conversation_id)).rejects.toThrow(/429.*Shorten the conversation/);
		expect((await client.conversation(cut.conversation_id)).turn_count).toBe(1);
	});

	test("with $1 a day, ten tasks that a kill -9 interrupts are all done", async () => {
		const store = await newStore();
		const options = { ...store, env: { ...store.env, ...model.env }, config: { daily_budget_usd: 1 } };
		const first = await startServer(options);
		const id = await clientOf(first).send("- [words 500] [hold kill]\n".repeat(10));
		await clientOf(first).events(id, { enough: (seen) => ofType(seen, "request.started").length > 5 });
		await first.kill();
		model.release("kill");
		const second = await startServer(options);
		onTestFinished(second.kill);
		expect(await clientOf(second).finished(id)).toMatchObject({
			status: "completed",
			reply: expect.stringContaining("10 of 10"),
			estimated: true,
			outcome: { troubles: [] },
		});
	});
}
