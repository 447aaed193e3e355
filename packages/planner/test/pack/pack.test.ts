import { expect, test } from "vitest";
import { buildContextPack } from "../../src/pack/pack.js";
import { runOf } from "../runs.js";

const textOf = (tokens, letter = "a") => letter.repeat(3.5 * tokens);
const read = (path, text = textOf(1000)) => ["Read", { file_path: path }, text];
const agent = (calls, more) => {
	const write = Math.ceil(calls.reduce((sum, [, , text = ""]) => sum + text.length, 0) / 3.5);
	return {
		turns: [
			{ write: 5000, calls },
			{ write, read: 5000 },
		],
		...more,
	};
};
const packOf = (agents, options) => buildContextPack([runOf(agents, { project: "/p" })], options);

test("a file that three siblings read is written once and read from the cache after that", () => {
	const pack = packOf([1, 2, 3].map((own) => agent([read("/p/shared.ts"), read(`/p/own-${own}.ts`)])));
	const saving = (1000 * (3 * 6.25 - 6.25 - 5 * 0.5)) / 1e6;
	expect(pack.files).toEqual([
		{
			path: "/p/shared.ts",
			kind: "file",
			tokens: 1000,
			readers: 3,
			siblings: 3,
			repeated_tokens: 2000,
			saving_usd: expect.closeTo(saving, 9),
			status: "packed",
		},
	]);
	expect(pack.text).toContain(`<file name="/p/shared.ts">\n${textOf(1000)}\n</file>`);
});

test("one file is known across worktrees and tools", () => {
	const pack = packOf([
		agent([read("/tree-1/src/a.ts", "text")]),
		agent([read("C:\\tree-2\\src\\a.ts", "text")]),
		agent([["Bash", { command: 'cat "src/a.ts"' }, "text"]]),
	]);
	expect(pack.files).toMatchObject([{ path: "src/a.ts", readers: 3 }]);
});

test("the same search with the same result is a repeat", () => {
	const search = ["Grep", { pattern: "TODO" }, textOf(100)];
	expect(packOf([agent([search]), agent([search])]).files).toMatchObject([{ kind: "search", status: "packed" }]);
});

test.each([
	{ what: "one agent's second read", agents: [agent([read("a"), read("a")]), agent([])] },
	{ what: "a read by parent and child", agents: [agent([read("a")]), agent([read("a")], { parent: "a0" })] },
	{ what: "different text at one path", agents: [agent([read("a", "old")]), agent([read("a", "new")])] },
	{ what: "a failed read", agents: Array(2).fill(agent([[...read("a"), true]])) },
])("$what is no repeat", ({ agents }) => {
	expect(packOf(agents)).toMatchObject({ files: [], text: "", tokens: 0 });
});

test.each([
	{ status: "edited", why: "it was changed", other: [agent([read("a"), ["Edit", { file_path: "a" }]])] },
	{
		status: "no-saving",
		why: "most siblings do not need it",
		other: [agent([read("a")]), ...Array(8).fill(agent([]))],
	},
	{ status: "no-saving", why: "the cache would have lapsed", other: [agent([read("a")], { at: 600_000 })] },
	{ status: "no-saving", why: "types share no prefix", other: [agent([read("a")], { type: "other" })] },
])("a file stays out when $why", ({ status, other }) => {
	expect(packOf([agent([read("a")]), ...other])).toMatchObject({ files: [{ status }], text: "", saving_usd: 0 });
});

test("the budget holds, and goes to what saves most for its size", () => {
	const [all, some, tiny] = [
		read("all", textOf(1000)),
		read("some", textOf(1000, "b")),
		read("tiny", textOf(100, "c")),
	];
	const pack = packOf([agent([some, tiny, all]), agent([some, tiny, all]), agent([all])], { budgetTokens: 1500 });
	expect(Object.fromEntries(pack.files.map(({ path, status }) => [path, status]))).toEqual({
		"/p/all": "packed",
		"/p/some": "over-budget",
		"/p/tiny": "packed",
	});
	expect(Buffer.byteLength(pack.text) / 3.5).toBeLessThanOrEqual(1500);
});

test("without a price the saving is unknown, and the pack is still made", () => {
	const pack = packOf(Array(2).fill(agent([read("a")], { model: "home-made" })));
	expect(pack).toMatchObject({ saving_usd: null, repeated_tokens: 1000, warnings: [{ code: "unpriced-model" }] });
});

test("a file that was read by a relative path and then edited stays out", () => {
	const cat = ["Bash", { command: "cat ./src/a.ts" }, textOf(1000)];
	const pack = packOf([agent([cat]), agent([cat, ["Edit", { file_path: "/p/src/a.ts" }]])]);
	expect(pack.files).toMatchObject([{ status: "edited" }]);
});

test("the note that answers a second read is not the file's text", () => {
	const twice = [read("/p/a.ts"), read("/p/a.ts", "File unchanged since last read. See above.")];
	expect(packOf([agent(twice), agent(twice)]).files).toMatchObject([{ tokens: 1000 }]);
});
