import {
	appendFileSync,
	cpSync,
	readdirSync,
	readFileSync,
	rmSync,
	statSync,
	symlinkSync,
	utimesSync,
	writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { capture, jsonl } from "@fanmeter/samples/captures";
import { folderOf, prompt, reply, result, spawn, usage } from "@fanmeter/samples/transcripts";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { parseStream } from "../../src/index.js";
import { MAX_LINE_BYTES } from "../../src/limits.js";
import { readRuns } from "../../src/node.js";
import { countThreads } from "../../src/scan/count-threads.js";
import * as readFile from "../../src/scan/read-file.js";
import { scan, summary } from "../scan.js";

const one = (id, output = 1) => reply(id, usage(1, output));

const small = fc.integer({ min: 1, max: 3 });
const text = fc.constantFrom("plain", "é 数 \u2028", '"agentId":"a2","totalTokens":1', '{"parentUuid":"x"}', "\\");
const place = fc.record({
	second: small,
	sessionId: fc.constantFrom("s", "é"),
	agentId: fc.constantFrom(undefined, undefined, "a1", "a2"),
	uuid: small.map(String),
	parentUuid: fc.option(small.map(String)),
});
const chained = place.map((more) => ({ ...more, agentId: undefined, isSidechain: true }));
const rows = fc
	.tuple(fc.oneof({ arbitrary: place, weight: 4 }, chained), small, small, text)
	.chain(([more, n, m, words]) =>
		fc.constantFrom(
			reply(`m${n}${m}`, usage(n, m), { ...more, content: [{ type: "text", text: words }], cwd: words }),
			reply(`m${n}`, usage(n, m), { ...more, content: [spawn(`c${n}`, words, words)], model: words }),
			reply(`t${n}${m}`, usage(n, m), {
				...more,
				content: [{ type: "tool_use", id: "t", name: "X", input: { usage: usage(7, 7), message: { id: words } } }],
			}),
			reply(`bad${n}`, usage(-1, m), more),
			prompt(words, { ...more, parentUuid: null }),
			result(`c${n}`, { stdout: words }, more),
			result(`c${n}`, { agentId: `a${m}`, totalTokens: 1, usage: usage(n, 9) }, { ...more, text: words }),
			result(`c${n}`, { totalTokens: 1, usage: usage(m, 8) }, more),
			{
				parentUuid: "p",
				isSidechain: false,
				type: "progress",
				sessionId: "s",
				parentToolUseID: `c${n}`,
				data: { agentId: `a${m}`, message: one(`p${n}`) },
			},
		),
	);
const sortedKeys = (_, value) =>
	value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value;
const lines = fc.tuple(rows, fc.nat(9), fc.nat(400)).map(([row, form, cut]) => {
	if (form === 0) return `${JSON.stringify(row, sortedKeys, 1).replaceAll("\n", "")}\n`;
	if (form === 1) return JSON.stringify(row).slice(0, cut);
	return `${JSON.stringify(row)}${form === 2 ? "\r" : ""}\n`;
});

test("the fast scan finds what the full parse finds", async () => {
	const file = fc
		.array(lines, { maxLength: 25, size: "max" })
		.map((all) => jsonl(one("first")) + all.join("") + jsonl(one("last")));
	const found = ({ ledger, warnings }) => ({
		ledger,
		warnings,
	});
	await fc.assert(
		fc.asyncProperty(file, async (text) => {
			const name = join(folderOf({ "s.jsonl": text }), "s.jsonl");
			// A pipe's lines are parsed whole.
			const piped = await scan([{ name, chunks: [Buffer.from(text)] }]);
			expect(found(await scan([name]))).toEqual(found(piped));
		}),
		{ seed: 1, numRuns: 300 },
	);
});

const cutResult = JSON.stringify(result("c", { agentId: "a", usage: usage(1, 1) }));
test.each([
	{ damage: "cut at a brace", line: cutResult.slice(0, cutResult.indexOf("}") + 1) },
	{ damage: "glued to a reply in another order", line: cutResult.slice(0, 70) + JSON.stringify(one("m"), sortedKeys) },
	{
		damage: "glued to stated totals",
		line: `${cutResult.slice(0, 70)}{"type":"cost-state","sessionId":"s","modelUsage":{"m":{"inputTokens":1}}}`,
	},
])("a tool's result that is $damage gives a warning", async ({ line }) => {
	const { warnings } = await scan([folderOf({ "s.jsonl": `${jsonl(one("m1"))}${line}\n` })]);
	expect(warnings).toMatchObject([{ message: expect.stringContaining("s.jsonl:2:") }]);
});

test("worker threads, and a worker that cannot start, give the same ledger as one thread", async () => {
	const folder = folderOf(Object.fromEntries([1, 2, 3].map((n) => [`${n}.jsonl`, [one(`a${n}`), one(`b${n}`)]])));
	// This thread is held at its first file until the worker has read the others.
	const [read, heard] = [readFile.readFile, vi.spyOn(Worker.prototype, "emit")];
	const reads = vi.spyOn(readFile, "readFile").mockImplementation(async (job) => {
		await vi.waitFor(() => expect(heard).toHaveBeenCalledWith("message", null), 60_000);
		return read(job);
	});
	const history = await scan([folder], { workerUrl: new URL("../../dist/worker.js", import.meta.url), threads: 2 });
	expect(summary(history)).toEqual(["main a1:1 b1:1 a2:1 b2:1 a3:1 b3:1"]);
	expect(reads).toHaveBeenCalledTimes(1);
	vi.restoreAllMocks();
	expect(await scan([folder], { workerUrl: new URL("./missing.js", import.meta.url), threads: 2 })).toEqual(history);
});

test.each([
	{ bytes: 10e6, cores: 16, want: 1 },
	{ bytes: 200e6, cores: 2, want: 1 },
	{ bytes: 200e6, cores: 8, want: 4 },
	{ bytes: 600e6, cores: 2, want: 1 },
	{ bytes: 2e9, cores: 2, want: 2 },
	{ bytes: 1e11, cores: 1, want: 1 },
	{ bytes: 1e11, cores: 64, want: 8 },
])("$bytes bytes on $cores cores get $want threads", ({ bytes, cores, want }) => {
	expect(countThreads(bytes, cores)).toBe(want);
});

async function indexed() {
	const folder = folderOf({
		"s.jsonl": [one("m1", 11)],
		"s/subagents/agent-a.jsonl": [reply("m2", usage(1, 22), { agentId: "a" })],
		"s/subagents/agent-a.meta.json": '{"agentType":"Plan"}',
	});
	const indexFolder = join(folderOf(), "index");
	const index = { folder: indexFolder, key: "" };
	const reads = vi.spyOn(readFile, "readFile");
	await vi.waitFor(async () => {
		reads.mockClear();
		await scan([folder], { index });
		expect(reads).not.toHaveBeenCalled();
	}, 10_000);
	reads.mockRestore();
	return {
		folder,
		indexFolder,
		index,
		main: join(folder, "s.jsonl"),
		shard: join(indexFolder, ...readdirSync(indexFolder)),
	};
}

test.each([
	{ change: "nothing changes", apply: () => {}, want: ["main m1:11", "Plan m2:22"] },
	{
		change: "a file grows",
		apply: ({ main }) => appendFileSync(main, jsonl(one("m3"))),
		want: ["main m1:11 m3:1", "Plan m2:22"],
	},
	{
		change: "a fork appears in another project",
		apply: ({ folder }) =>
			cpSync(
				folderOf({ "t.jsonl": [one("m1", 11), one("m4")].map((row) => ({ ...row, sessionId: "t" })) }),
				join(folder, "other"),
				{ recursive: true },
			),
		want: ["main m1:11", "Plan m2:22", "main m4:1"],
	},
	{ change: "a file is deleted", apply: ({ main }) => rmSync(main), want: ["Plan m2:22"] },
	{
		change: "a file is rewritten at the same size and time",
		apply: ({ main }) => {
			const { atime, mtime } = statSync(main);
			writeFileSync(main, jsonl(one("m1", 99)));
			utimesSync(main, atime, mtime);
		},
		want: ["main m1:99", "Plan m2:22"],
	},
	{
		change: "a meta file changes",
		apply: ({ folder }) => writeFileSync(join(folder, "s/subagents/agent-a.meta.json"), '{"agentType":"Else"}'),
		want: ["main m1:11", "Else m2:22"],
	},
	{
		change: "the index is altered",
		apply: ({ shard }) => writeFileSync(shard, readFileSync(shard, "latin1").replaceAll("Plan", "Flan"), "latin1"),
		want: ["main m1:11", "Plan m2:22"],
	},
	{ change: "the index is cut", apply: ({ shard }) => writeFileSync(shard, "x"), want: ["main m1:11", "Plan m2:22"] },
	{
		change: "a file grows and the digests are damaged",
		apply: ({ main, shard }) => {
			appendFileSync(main, jsonl(one("m3")));
			writeFileSync(shard, "damage", { flag: "r+" });
		},
		want: ["main m1:11 m3:1", "Plan m2:22"],
	},
	{
		change: "the index cannot be written",
		apply: ({ indexFolder }) => {
			rmSync(indexFolder, { recursive: true });
			writeFileSync(indexFolder, "");
		},
		want: ["main m1:11", "Plan m2:22"],
	},
])("the answer is right when $change", async ({ apply, want }) => {
	const setup = await indexed();
	apply(setup);
	expect(summary(await scan([setup.folder], setup))).toEqual(want);
});

test("digests that a slower process left behind are not believed", async () => {
	const { folder, index, main, shard } = await indexed();
	const stale = readFileSync(shard);
	appendFileSync(main, jsonl(one("m3")));
	await setTimeout(50);
	await scan([folder], { index });
	writeFileSync(shard, stale);
	const read = await scan([folder], { index: { ...index, key: "other prices" } });
	expect(summary(read)).toEqual(["main m1:11 m3:1", "Plan m2:22"]);
});

test("the index sweeps up old drafts and earlier formats, and nothing else", async () => {
	const { folder, index, indexFolder } = await indexed();
	const kept = [...readdirSync(indexFolder), "notes.txt", "scan-1.index.8-new"];
	for (const name of ["a-1.index", "a-1.digests", "a-1.b2.checkpoint", "scan-1.index.7-old", "notes.txt"]) {
		writeFileSync(join(indexFolder, name), "");
		utimesSync(join(indexFolder, name), 0, 0);
	}
	writeFileSync(join(indexFolder, "scan-1.index.8-new"), "");
	await scan([folder], { index });
	expect(readdirSync(indexFolder).sort()).toEqual(kept.sort());
});

const secret = (more) => [prompt("a secret plan", more), reply("msg_shared", usage(1, 1), more)];
test.each([
	{ gone: "a session", path: "s.jsonl", files: { "s.jsonl": secret() } },
	{
		gone: "a subagent",
		path: "t/subagents/agent-a.jsonl",
		files: { "t/subagents/agent-a.jsonl": secret({ sessionId: "t", agentId: "a" }) },
	},
	{
		gone: "a fork",
		path: "z.jsonl",
		files: {
			"z.jsonl": secret({ sessionId: "z", second: 5 }),
			"a.jsonl": [reply("msg_shared", usage(1, 1), { sessionId: "a" })],
		},
	},
])("the index keeps no prompt of $gone whose file is deleted", async ({ path, files }) => {
	const folder = folderOf({ "t.jsonl": [reply("msg_t", usage(1, 1), { sessionId: "t" })], ...files });
	const index = { folder: folderOf(), key: "" };
	const readIndex = () => readdirSync(index.folder).map((name) => readFileSync(join(index.folder, name), "latin1"));
	await setTimeout(50);
	await scan([folder], { index });
	expect(readIndex().join()).toContain("a secret plan");
	rmSync(join(folder, path));
	await scan([folder], { index: { ...index, name: "another command" } });
	expect(readIndex().join()).not.toContain("a secret plan");
});

test("the index keeps no text of an event file, however large", async () => {
	const events = parseStream(jsonl({ type: "result", session_id: "s", result: "private ".repeat(50_000) }));
	const index = { folder: folderOf(), key: "" };
	await scan([folderOf({ "events.jsonl": events })], { index });
	expect(JSON.stringify(events)).toContain("private ".repeat(50_000));
	expect(readdirSync(index.folder)).toEqual([]);
});

test("a bad line, a UTF-16 file and links that loop or dangle cost only themselves", async () => {
	const cut = JSON.stringify(one("m9")).slice(0, 90);
	const folder = folderOf({
		"s.jsonl": `${jsonl(one("m1"))}${cut}\nnoise\n${jsonl(one("m2"))}`,
		"wide.jsonl": Buffer.from(`\uFEFF${jsonl(one("m3"))}`, "utf16le"),
	});
	symlinkSync(folder, join(folder, "loop"));
	symlinkSync("self.jsonl", join(folder, "self.jsonl"));
	const history = await scan([folder, join(folder, "loop/s.jsonl")]);
	expect(summary(history)).toEqual(["main m1:1 m2:1"]);
	expect(history.warnings.map(({ message }) => message.replace(folder, "")).sort()).toEqual([
		"/s.jsonl:2: line 2 was left out, as it is not whole JSON.",
		expect.stringMatching(/^\/self.jsonl was left out: too many symbolic links/),
		expect.stringMatching(/^\/wide.jsonl was left out: it is UTF-16/),
	]);
});

test("a line past the limit is left out, and the rest is read", async () => {
	const block = Buffer.alloc(2 ** 20, "x");
	async function* chunks() {
		for (let sent = 0; sent <= MAX_LINE_BYTES; sent += block.length) yield block;
		yield Buffer.from(`\n${jsonl(one("m1"))}`);
	}
	const history = await scan([{ name: "pipe", chunks: chunks() }]);
	expect([summary(history), history.warnings[0].message]).toEqual([
		["main m1:1"],
		expect.stringContaining("limit of 128 MB"),
	]);
});

test.each([
	{
		input: "a missing path",
		path: "none",
		files: {},
		error: /none: no such file or directory\. Give a Claude Code transcript/,
	},
	{ input: "an empty folder", path: ".", files: {}, error: /holds nothing that fanmeter can read/ },
	{ input: "an empty file", path: "a", files: { a: "" }, error: /holds nothing/ },
	{ input: "other JSON Lines", path: "a", files: { a: [{ type: "result", a: 1 }] }, error: /holds nothing/ },
	{
		input: "indented JSON",
		path: "a",
		files: { a: JSON.stringify(one("m"), null, 2) },
		error: /each line must be one JSON object/,
	},
	{
		input: "UTF-16",
		path: "a",
		files: { a: Buffer.from(jsonl(one("m")), "utf16le") },
		error: /UTF-16.*Save it as UTF-8/,
	},
	{
		input: "events of a later version",
		path: "a",
		files: { a: [{ type: "run.started", seq: 1, schema_version: 2 }] },
		error: /Upgrade/,
	},
])("$input is refused", async ({ path, files, error }) => {
	await expect(scan([join(folderOf(files), path)])).rejects.toThrow(error);
});

test("our own events are read back, and are not counted again beside their source", async () => {
	const [stream] = capture("2.1.358/fanout").streams;
	const events = parseStream(readFileSync(stream));
	const folder = folderOf({ "a.jsonl": events, "b.jsonl": [...events.slice(0, 9), { ...events[9], seq: -1 }] });
	const read = await readRuns([folder]);
	expect(read.runs.map((run) => run.events)).toEqual([events]);
	expect(read.warnings).toMatchObject([{ message: expect.stringMatching(/b.jsonl:10: .* its seq is wrong/) }]);
	expect(summary(await scan([folder, stream]))).toEqual(summary(read));
});

test("a 20 MB string of escapes at the start of a line is no trouble", async () => {
	const long = { parentUuid: "p", isSidechain: false, note: "a\n".repeat(7e6), type: "user" };
	expect(summary(await scan([folderOf({ "s.jsonl": [one("m1"), long, one("m2")] })]))).toEqual(["main m1:1 m2:1"]);
});

test("a tool input nested past the limit is left out of the events, and its session is named and billed", async () => {
	const content = [{ type: "tool_use", id: "c", name: "X", input: JSON.parse("[".repeat(300) + "]".repeat(300)) }];
	const read = await readRuns([folderOf({ "s.jsonl": [reply("m1", usage(1, 1), { content })] })]);
	expect(read.warnings).toEqual([{ code: "too-deep", message: expect.stringMatching(/session s, .* call c nests/) }]);
	expect(JSON.stringify(read.runs[0].events)).not.toContain("[[[");
	expect(summary(read)).toEqual(["main m1:1"]);
});

test("a session's summary is kept, whether its files are found or named in any order", async () => {
	const files = ["s.jsonl", "s/subagents/agent-a.jsonl"];
	const folder = folderOf({ [files[0]]: [one("m1")], [files[1]]: [reply("m2", usage(1, 1), { agentId: "a" })] });
	const paths = files.map((name) => join(folder, name));
	const options = { index: { folder: folderOf(), key: "" }, summarise: vi.fn((ledger) => ledger) };
	await setTimeout(50);
	for (const inputs of [[folder], paths, paths.toReversed()]) await scan(inputs, options);
	expect(options.summarise).toHaveBeenCalledTimes(1);
});
