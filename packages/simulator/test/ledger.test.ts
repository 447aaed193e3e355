import { setTimeout as sleep } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { HELLO, start } from "./setup.js";

// The waits are recorded, and taken too, so that a test of time need not read a busy machine's clock.
vi.mock("node:timers/promises", async (original) => ({ setTimeout: vi.fn((await original()).setTimeout) }));

const patiently = { timeout: 60_000 };

async function firstWaits(options, content = "Hi") {
	const { sim, client } = await start(options);
	vi.mocked(sleep).mockClear();
	for (let sent = 1; sent <= 3; sent++) {
		client.messages.create({ ...HELLO, messages: [{ role: "user", content }] }).catch(() => {});
		await expect.poll(() => vi.mocked(sleep).mock.calls.length, patiently).toBe(sent);
	}
	await sim.close();
	return vi.mocked(sleep).mock.calls.map(([ms]) => ms / 1e6);
}

test("the first token waits its own time plus the prompt's, divided by the speed", async () => {
	const profile = { firstTokenSeconds: 6000, promptTokensPerSecond: 1, noise: 0 };
	expect(await firstWaits({ speed: 2, profile }, "word".repeat(2000))).toEqual(Array(3).fill(expect.closeTo(4, 1)));
});

test("noise follows the seed", async () => {
	const withSeed = (seed) => firstWaits({ speed: 1, seed, profile: { firstTokenSeconds: 50_000, noise: 0.3 } });
	const first = await withSeed(1);
	expect(new Set(first.map(Math.round)).size).toBeGreaterThan(1);
	expect(await withSeed(1)).toEqual(first.map((wait) => expect.closeTo(wait, 1)));
	expect(await withSeed(2)).not.toEqual(first.map((wait) => expect.closeTo(wait, 1)));
});

test("output comes no faster than its rate, and an instant simulator sets no timer", async () => {
	const options = {
		policy: () => ({ text: "word".repeat(100) }),
		profile: { firstTokenSeconds: 0, outputTokensPerSecond: 1000, noise: 0 },
	};
	const paced = await start({ ...options, speed: 1 });
	await paced.client.messages.stream(HELLO).finalMessage();
	expect(paced.sim.ledger()[0].ended_at - paced.sim.ledger()[0].started_at).toBeGreaterThan(95);
	vi.mocked(sleep).mockClear();
	await (await start(options)).client.messages.stream(HELLO).finalMessage();
	expect(sleep).not.toHaveBeenCalled();
});

test("an abort in mid-stream is billed the prompt and the output so far", async () => {
	const profile = { firstTokenSeconds: 0, outputTokensPerSecond: 0.001 };
	const { sim, client } = await start({ speed: 1, profile });
	for await (const _ of await client.messages.create({ ...HELLO, stream: true })) break;
	await sim.idle();
	expect(sim.ledger()).toMatchObject([
		{ status: "aborted", http_status: 200, usage: { input_tokens: 1, output_tokens: 1 } },
	]);
});

test("an abort before the response is free, even if the policy never answers", async () => {
	const left = new AbortController();
	const { sim, client } = await start({ policy: () => new Promise(() => left.abort()) });
	await expect(client.messages.create(HELLO, { signal: left.signal })).rejects.toThrow();
	await sim.idle();
	expect(sim.inFlight()).toBe(0);
	expect(sim.ledger()).toMatchObject([{ status: "aborted", http_status: null, usage: { input_tokens: 0 } }]);
});

test("the ledger keeps the newest entries, and totals of all", async () => {
	const billed = [];
	const { sim, client } = await start({ ledgerLimit: 3, onBilled: (entry) => billed.push(entry) });
	for (let sent = 1; sent <= 7; sent++) {
		await client.messages.create(HELLO);
		expect(sim.ledger()).toEqual(billed.slice(-3));
	}
	expect(sim.totals()).toMatchObject({ requests: 7, usage: { input_tokens: 7, output_tokens: 14 } });
});
