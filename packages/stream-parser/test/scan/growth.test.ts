import { appendFileSync, readFileSync, renameSync, rmSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { jsonl } from "@fanmeter/samples/captures";
import { folderOf, prompt, reply, result, spawn, usage } from "@fanmeter/samples/transcripts";
import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { openRuns } from "../../src/node.js";
import { MIN_CHECKPOINT_BYTES } from "../../src/scan/checkpoint.js";
import { claudeCodeTranscript } from "../../src/sources/claude-code/transcript.js";
import { scan, summary } from "../scan.js";

const padding = (bytes) => result("other", {}, { text: "x".repeat(bytes) });
const START = jsonl(prompt("Go"), reply("msg_first", usage(1, 11)), padding(MIN_CHECKPOINT_BYTES));

/** A file that has been seen to grow, so that its next scan leaves a checkpoint. */
async function setUp(text = START) {
	const folder = folderOf({ "s.jsonl": [prompt("Go"), reply("msg_first", usage(1, 11))] });
	const [path, index] = [join(folder, "s.jsonl"), { folder: folderOf(), key: "" }];
	await scan([folder], { index });
	writeFileSync(path, text);
	return { folder, path, index };
}

afterEach(() => vi.restoreAllMocks());

test("a file that has grown is read from where the last scan ended", async () => {
	const { folder, path, index } = await setUp();
	await scan([folder], { index });
	appendFileSync(path, jsonl(reply("msg_next", usage(2, 22))));
	const rows = vi.spyOn(claudeCodeTranscript, "read");
	expect(summary(await scan([folder], { index }))).toEqual(["main msg_first:11 msg_next:22"]);
	expect(rows).toHaveBeenCalledTimes(1);
});

test.each([
	{ where: "in its middle", around: 3e6, replace: false },
	{ where: "in its middle, and put in the old one's place", around: 3e6, replace: true },
	{ where: "at its start", around: 0, replace: false },
])("a large file that grew and was changed $where is read again", async ({ around, replace }) => {
	const write = (output) => jsonl(padding(around), reply("msg_1", usage(1, output)), padding(6e6 - around));
	const { folder, path, index } = await setUp(write(11));
	await scan([folder], { index });
	writeFileSync(replace ? `${path}.new` : path, write(99) + jsonl(reply("msg_2", usage(2, 2))));
	if (replace) renameSync(`${path}.new`, path);
	expect(summary(await scan([folder], { index }))).toEqual(["main msg_1:99 msg_2:2"]);
});

test.each([
	{ index: "stays", removes: false, rowsRead: 0 },
	{ index: "is removed", removes: true, rowsRead: 2 },
])("runs that are read after their scan are whole if the index $index", async ({ removes, rowsRead }) => {
	const { folder, index } = await setUp(jsonl(prompt("Go"), reply("msg_only", usage(1, 11))));
	const { groups } = await openRuns([folder], { index, text: false });
	if (removes) rmSync(index.folder, { recursive: true });
	const rows = vi.spyOn(claudeCodeTranscript, "read");
	const read = [];
	for await (const group of groups) read.push(...summary(group));
	expect(read).toEqual(["main msg_only:11"]);
	expect(rows).toHaveBeenCalledTimes(rowsRead);
});

const small = fc.integer({ min: 1, max: 3 });
const rows = fc
	.tuple(small, small, small)
	.chain(([n, m, second]) =>
		fc.constantFrom(
			reply(`msg_${n}`, usage(n, m), { second, stop_reason: m > 1 ? "end_turn" : null }),
			reply("relay", usage(n, m), { second }),
			reply(`msg_c${n}`, usage(n, 1), { second, content: [spawn(`c${n}`, "Plan", "数")], stop_reason: "tool_use" }),
			reply(`msg_a${n}`, usage(n, m), { second, agentId: `a${n}` }),
			result(`c${n}`, { agentId: `a${n}`, totalTokens: 1, usage: usage(n, 9) }, { second }),
			{ type: "cost-state", sessionId: "s", modelUsage: { m: { inputTokens: 100 * n } } },
			{ type: "system", subtype: "compact_boundary", sessionId: "s" },
			{ type: "ai-title", sessionId: "s", aiTitle: `Title ${n}` },
		),
	);
const changes = fc.oneof(
	{ weight: 6, arbitrary: fc.record({ append: fc.nat(900) }) },
	{ weight: 1, arbitrary: fc.record({ cut: fc.nat(400) }) },
	{ weight: 1, arbitrary: fc.record({ output: fc.integer({ min: 10, max: 99 }) }) },
);

test("no state of the index changes an answer, wherever a write is cut", async () => {
	const check = async (lines, steps) => {
		const { folder, path, index } = await setUp();
		let unwritten = Buffer.from(jsonl(...lines));
		await scan([folder], { index });
		for (const { append = 0, cut = 0, output } of steps) {
			if (cut > 0) truncateSync(path, statSync(path).size - cut);
			if (output) {
				const text = readFileSync(path, "latin1").replace(/"output_tokens":\d\d/, `"output_tokens":${output}`);
				writeFileSync(path, text, "latin1");
			}
			appendFileSync(path, unwritten.subarray(0, append));
			unwritten = unwritten.subarray(append);
			expect(await scan([folder], { index })).toEqual(await scan([folder]));
		}
	};
	const [lines, steps] = [fc.array(rows, { minLength: 12, maxLength: 20 }), fc.array(changes, { minLength: 6 })];
	await fc.assert(fc.asyncProperty(lines, steps, check), { seed: 1, numRuns: 15 });
});
