import { chmodSync, mkdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { DATA, rowsOf } from "@fanmeter/samples/captures";
import { folderOf } from "@fanmeter/samples/transcripts";
import { expect, test } from "vitest";
import { costLogRow, meter, readCostLog } from "../../src/index.js";
import { appendCostLog } from "../../src/node.js";
import { rounded, subtotalsOf } from "../meter.js";

const read = (...rows) => readCostLog(rows.map((row, index) => ({ path: "log", line: index + 1, row })));
const bucket = (input_tokens) => ({ input_tokens, cost_usd: input_tokens });

test.each([{}, { since: "2026-09-02" }])(
	"a row gives the same meter as its transcript, for the range %j",
	async (range) => {
		const [subtotal] = await subtotalsOf([join(DATA, "cases/across-midnight/projects")]);
		for (const { session } of subtotal.cells) session.source = "codex";
		const row = rounded(costLogRow("/a/s.jsonl", subtotal, new Date()));
		const { by_session, dearest_agents, ...direct } = rounded(meter([subtotal], range));
		expect(rounded(meter([], { ...range, logRows: read(row).rows }))).toMatchObject(direct);
	},
);

test("the last sound row of each transcript stands", () => {
	const row = (transcript, tokens) => ({ transcript, total: bucket(tokens) });
	const { rows, warnings } = read(row("a", 1), row("b", 2), row("a", 4), row("a", -1));
	expect(meter([], { logRows: rows })).toMatchObject({ totals: bucket(6), sessions: 2 });
	expect(warnings).toMatchObject([
		{ message: expect.stringContaining("log:4: line 4 was left out, as its total.input_tokens is wrong") },
	]);
});

test("what another tool's row does not split is unattributed", () => {
	const { rows } = read({
		transcript: "a",
		total: bucket(10),
		by_model: { m: bucket(7) },
		by_day: { "2026-09-01": bucket(4) },
	});
	expect(meter([], { logRows: rows })).toMatchObject({
		by_model: { m: bucket(7), unattributed: bucket(3) },
		by_day: { unknown: bucket(6) },
	});
	expect(meter([], { logRows: rows, until: "2026-09-01" }).by_model).toMatchObject({ unattributed: bucket(4) });
});

test("a split whose parts were rounded up is kept, and sums to its total", () => {
	const part = { cost_usd: 0.67 };
	const { rows } = read({ transcript: "a", total: { cost_usd: 2 }, by_model: { a: part, b: part, c: part } });
	const third = { cost_usd: expect.closeTo(2 / 3, 9) };
	expect(meter([], { logRows: rows }).by_model).toMatchObject({ a: third, b: third, c: third });
});

test("a range of days says that it leaves out a row with no days", () => {
	const { rows } = read({ transcript: "a", total: bucket(1) });
	expect(meter([], { logRows: rows, since: "2026-09-01" }).warnings).toMatchObject([{ code: "undated" }]);
});

test("writers at once leave whole rows, the newest last", async () => {
	const log = join(folderOf(), "new/log.jsonl");
	let count = 0;
	const measure = async () => {
		const row = { count: ++count };
		await new Promise((resolve) => setTimeout(resolve, count === 1 ? 20 : 0));
		return row;
	};
	await Promise.all(Array.from({ length: 6 }, () => appendCostLog(log, measure)));
	expect(rowsOf(log).map((row) => row.count)).toEqual([1, 2, 3, 4, 5, 6]);
});

test("a writer that was killed costs its own row alone, though it leaves half a line and its lock", async () => {
	const log = join(folderOf({ log: '{"cut' }), "log");
	mkdirSync(`${log}.lock`);
	await appendCostLog(log, async () => ({ whole: true }));
	expect(readFileSync(log, "utf8")).toBe('{"cut\n{"whole":true}\n');
});

test.each([
	{ log: "a new log", before: null, after: 0o600 },
	{ log: "a log that anyone could read", before: 0o644, after: 0o600 },
	{ log: "a log that its owner shares with a group", before: 0o660, after: 0o660 },
])("$log is not left open to others", async ({ before, after }) => {
	const log = join(folderOf(before ? { log: "" } : {}), "log");
	if (before) chmodSync(log, before);
	await appendCostLog(log, async () => ({}));
	expect(statSync(log).mode & 0o777).toBe(after);
});
