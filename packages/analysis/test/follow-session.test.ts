import { appendFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterAll, expect, test, vi } from "vitest";
import { jsonl } from "../../stream-parser/test/captures.js";
import { wordStatus } from "../src/index.js";
import { followSession, readSessionState } from "../src/node.js";
import { CAPTURES, folderOf, prompt, reply, result, rounded, rowsOf, usage } from "./histories.js";

// A file that was written this instant has no stamp yet.
vi.setSystemTime(Date.now() + 3_600_000);
afterAll(() => vi.useRealTimers());

const shown = (state) =>
	state && rounded({ total: state.total, cache: state.cache, line: wordStatus(state, Date.now()) });
const withCache = (more) => ({ cache: { folder: folderOf(), version: "1" }, ...more });

/** A capture's lines in the order of their writing, and the files that have no lines. */
function listWrites(projects) {
	const names = readdirSync(projects, { recursive: true }).filter((name) => /\.jsonl?$/.test(name));
	const writes = names.flatMap((name) => {
		if (name.endsWith(".json")) return { name, text: readFileSync(join(projects, name), "utf8"), time: 0 };
		let time = 0;
		return rowsOf(join(projects, name)).map((row) => {
			time = Math.max(time, Date.parse(row.timestamp) || 0);
			return { name, text: jsonl(row), time };
		});
	});
	return writes.sort((a, b) => a.time - b.time);
}

test("after each line of each capture, following a session gives what a fresh reading gives", async () => {
	let requestsFollowed = 0;
	for (const { name: capture, projects } of CAPTURES) {
		const [folder, options, requests] = [folderOf(), withCache(), new Map()];
		for (const { name, text } of listWrites(projects)) {
			const path = join(folder, name);
			mkdirSync(dirname(path), { recursive: true });
			appendFileSync(path, text);
			if (!name.includes("agent-") && text.includes('"usage"')) requests.set(path, requests.get(path) ?? 0);
			for (const transcript of requests.keys()) {
				const followed = followSession(transcript, options);
				if (followed) expect(shown(followed), capture).toEqual(shown(await readSessionState(transcript)));
				const count = (followed ?? (await readSessionState(transcript, options)))?.total.requests ?? 0;
				if (followed && count > requests.get(transcript)) requestsFollowed++;
				requests.set(transcript, count);
			}
		}
	}
	expect(requestsFollowed).toBeGreaterThan(0);
}, 120_000);

const hourly = { cache_creation_input_tokens: 5000, cache_creation: { ephemeral_1h_input_tokens: 5000 } };
const read = (tokens) => usage(10, 100, { cache_read_input_tokens: tokens });
const first = [prompt("Go"), reply("msg_1", usage(10, 100, hourly))];

async function begin(rows = first) {
	const [transcript, options] = [join(folderOf({ "s.jsonl": rows }), "s.jsonl"), withCache()];
	await readSessionState(transcript, options);
	return { transcript, options };
}

test("a plain turn is followed, at the lifetime of an earlier write", async () => {
	const { transcript, options } = await begin();
	appendFileSync(transcript, `${jsonl(prompt("More"), reply("msg_2", read(5000), { second: 60 }))}{"half`);
	const { total, cache } = followSession(transcript, options);
	expect(total.cost_usd).toBeCloseTo(0.01051 + 0.00101, 9);
	expect(cache.cold_at).toBe(Date.UTC(2026, 8, 1, 13, 1));
});

test.each(
	Object.entries({
		"more of a counted reply": reply("msg_1", usage(10, 900, hourly)),
		"another model": reply("msg_2", read(5000), { model: "claude-opus-4-6" }),
		"fast mode": reply("msg_2", { ...read(5000), speed: "fast" }),
		"US inference": reply("msg_2", { ...read(5000), inference_geo: "us" }),
		"a far longer prompt": reply("msg_2", read(300_000)),
		"a shorter prompt": reply("msg_2", read(100)),
		"a request an hour later": reply("msg_2", read(5000), { second: 3600 }),
		"another session": reply("msg_2", read(5000), { sessionId: "t" }),
		"a subagent's result": result("c", { agentId: "a", totalTokens: 9 }),
		"a stated total": { type: "cost-state", sessionId: "s", modelUsage: { "claude-haiku-4-5": { inputTokens: 99 } } },
	}),
)("%s is left to a scan", async (_, row) => {
	const { transcript, options } = await begin();
	appendFileSync(transcript, jsonl(row));
	expect(followSession(transcript, options)).toBeNull();
});

test("a prompt that may soon pay the long-context rate is left to a scan", async () => {
	const near = await begin([reply("msg_1", read(190_000), { model: "claude-sonnet-4-5" })]);
	const far = await begin([reply("msg_1", read(90_000), { model: "claude-sonnet-4-5" })]);
	expect(followSession(near.transcript, near.options)).toBeNull();
	expect(followSession(far.transcript, far.options)?.total.requests).toBe(1);
});

test("a rewritten file, a new subagent's file and other prices each need a scan", async () => {
	const [rewritten, joined, repriced] = [await begin(), await begin(), await begin()];
	writeFileSync(rewritten.transcript, jsonl(prompt("Go"), reply("msg_1", usage(10, 200, hourly)), prompt("More")));
	mkdirSync(join(dirname(joined.transcript), "s/subagents"), { recursive: true });
	writeFileSync(join(dirname(joined.transcript), "s/subagents/agent-a.jsonl"), "");
	repriced.options.prices = { "claude-haiku-4-5": { input: 9, output: 9 } };
	for (const { transcript, options } of [rewritten, joined, repriced])
		expect(followSession(transcript, options)).toBeNull();
});
