import { expect, onTestFinished, test, vi } from "vitest";
import { HELLO, start } from "./setup.js";

const block = (tokens, ttl, letter = "a") => ({
	type: "text",
	text: letter.repeat(4 * tokens),
	...(ttl && { cache_control: { type: "ephemeral", ttl } }),
});

/** Sends one user message, and gives its prompt as [fresh, 5-minute write, 1-hour write, read]. */
async function startBilling(options) {
	const { sim, client } = await start(options);
	const bill = async (content, more) => {
		const { usage } = await client.messages.create({ ...HELLO, messages: [{ role: "user", content }], ...more });
		const { ephemeral_5m_input_tokens: short, ephemeral_1h_input_tokens: long } = usage.cache_creation;
		expect(usage.cache_creation_input_tokens).toBe(short + long);
		return [usage.input_tokens, short, long, usage.cache_read_input_tokens];
	};
	return { sim, bill };
}

test("a marked prefix is written once and then read, by the same model alone", async () => {
	const { bill } = await startBilling();
	expect(await bill([block(2000, "5m"), block(10)])).toEqual([10, 2000, 0, 0]);
	expect(await bill([block(2000, "5m"), block(20)])).toEqual([20, 0, 0, 2000]);
	expect(await bill([block(2000), block(20)])).toEqual([2020, 0, 0, 0]);
	expect(await bill([block(2000, "5m", "b")])).toEqual([0, 2000, 0, 0]);
	expect(await bill([block(2000, "5m")], { model: "claude-haiku-4-5" })).toEqual([0, 2000, 0, 0]);
	expect(await bill([block(2000, "5m")], { system: "news" })).toEqual([0, 2001, 0, 0]);
});

test("a prefix under the minimum length is not cached", async () => {
	const { bill } = await startBilling();
	expect(await bill([block(1023, "5m")])).toEqual([1023, 0, 0, 0]);
	expect(await bill([block(1024, "5m")])).toEqual([0, 1024, 0, 0]);
});

test("each lifetime is billed apart, is renewed by a read, and runs out", async () => {
	const { bill } = await startBilling();
	vi.useFakeTimers({ toFake: ["Date"] });
	onTestFinished(() => vi.useRealTimers());
	const after = (minutes) => {
		vi.setSystemTime(Date.now() + minutes * 60_000);
		return bill([block(2000, "1h"), block(500, "5m")]);
	};
	expect(await after(0)).toEqual([0, 500, 2000, 0]);
	expect(await after(4)).toEqual([0, 0, 0, 2500]);
	expect(await after(4)).toEqual([0, 0, 0, 2500]);
	expect(await after(6)).toEqual([0, 500, 0, 2000]);
	expect(await after(61)).toEqual([0, 500, 2000, 0]);
});

test.each([
	{ added: 19, read: 2000 },
	{ added: 20, read: 0 },
])("a breakpoint $added blocks after an entry reads $read tokens", async ({ added, read }) => {
	const { bill } = await startBilling();
	await bill([block(2000, "5m")]);
	expect((await bill([block(2000), ...Array(added - 1).fill(block(1)), block(1, "5m")]))[3]).toBe(read);
});

test.each([
	{ turns: 9, read: 2000 },
	{ turns: 10, read: 0 },
])(
	"parallel calls take one position and their results another, so $turns turns read $read",
	async ({ turns, read }) => {
		const { bill } = await startBilling();
		await bill([block(2000, "5m")]);
		const later = Array.from({ length: turns }, (_, turn) => {
			const ids = Array.from({ length: 12 }, (_, call) => `call_${turn}_${call}`);
			return [
				{ role: "assistant", content: ids.map((id) => ({ type: "tool_use", id, name: "look", input: {} })) },
				{ role: "user", content: ids.map((id) => ({ type: "tool_result", tool_use_id: id, content: "Seen" })) },
			];
		});
		const messages = [{ role: "user", content: [block(2000)] }, ...later.flat()];
		expect((await bill([], { messages, cache_control: { type: "ephemeral" } }))[3]).toBe(read);
	},
);

test("cache_control on the request marks its last block", async () => {
	const { bill } = await startBilling();
	expect(await bill([block(2000), block(5)], { cache_control: { type: "ephemeral" } })).toEqual([0, 2005, 0, 0]);
});

test("Claude Code's billing header is no part of the prompt", async () => {
	const { bill } = await startBilling();
	const header = (id) => ({ system: [{ type: "text", text: `x-anthropic-billing-header: cch=${id}` }] });
	await bill([block(2000, "5m")], header(1));
	expect(await bill([block(2000, "5m")], header(2))).toEqual([0, 0, 0, 2000]);
});

test("an entry cannot be read before its writer has begun to respond", async () => {
	const held = [];
	const { bill } = await startBilling({ policy: () => new Promise((resolve) => held.push(resolve)) });
	const both = Promise.all([bill([block(2000, "5m")]), bill([block(2000, "5m")])]);
	await expect.poll(() => held.length, { timeout: 60_000 }).toBe(2);
	for (const release of held) release({});
	expect(await both).toEqual(Array(2).fill([0, 2000, 0, 0]));
});
