import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { DATA } from "@fanmeter/samples/captures";
import { expect, test } from "vitest";
import { listRequests } from "../../src/export.js";
import { adviseFiles, meterFiles, traceFiles } from "../../src/node.js";
import { billOf, exported, listScenarios, settled } from "./support.js";

const HIDDEN = "title description asked project by_project by_file by_command cause_rows tool_call_ids warnings".split(
	" ",
);

const HISTORIES = [
	...listScenarios("captures").flatMap((name) => [`${name}/projects`, `${name}/stream.jsonl`]),
	...["codex", "gemini", "opencode"].flatMap((client) =>
		listScenarios(`clients/${client}`).map((name) => `${name}/data`),
	),
].filter((name) => existsSync(join(DATA, name)));

const fanout = join(DATA, "captures/2.1.358/fanout/projects");

test.each(HISTORIES)("an export of %s gives the same bill, causes and advice", async (name) => {
	const history = join(DATA, name);
	const figures = async (inputs) =>
		settled([await meterFiles(inputs, { causes: true }), await adviseFiles(inputs)], HIDDEN);
	const [out, want] = [await exported([history]), await figures([history])];

	expect(await figures([out])).toEqual(want);
	expect(await billOf([out, await exported([out], { user: "ann" }), history])).toEqual(await billOf([history]));
});

test("an export is priced anew", async () => {
	const [model] = Object.keys((await meterFiles([fanout])).by_model);
	const prices = { [model]: { input: 100, output: 300 } };
	const bill = await billOf([await exported([fanout])], { prices });

	expect(bill).toEqual(await billOf([fanout], { prices }));
	expect(bill.totals.cost_usd).toBeGreaterThan((await billOf([fanout])).totals.cost_usd * 5);
});

test("an export has the same agent tree", async () => {
	const agentsOf = async (inputs) =>
		(await traceFiles(inputs)).agents.map(({ id, parent_id, own, tool_calls }) => [id, parent_id, own, tool_calls]);

	expect(await agentsOf([await exported([fanout])])).toEqual(await agentsOf([fanout]));
});

test("an export is read from a pipe", async () => {
	const out = await exported([fanout]);
	async function* chunks() {
		yield readFileSync(out).subarray(0, 100);
		yield readFileSync(out).subarray(100);
	}

	expect(await billOf([{ name: "pipe", chunks: chunks() }])).toEqual(await billOf([fanout]));
	expect(statSync(out).mode & 0o777).toBe(0o600);
});

test("the rows of requests add up to the bill, with what a stream's totals hold beyond them", async () => {
	const stream = join(DATA, "captures/2.1.229/fanout/stream.jsonl");
	const rows = [];
	for await (const some of (await listRequests([await exported([stream], { user: "ann" })])).rows) rows.push(...some);
	const { totals } = await meterFiles([stream]);

	expect(rows.reduce((sum, { cost_usd }) => sum + cost_usd, 0)).toBeCloseTo(totals.cost_usd, 9);
	expect(rows.filter(({ request_id }) => request_id !== null)).toHaveLength(totals.messages);
	expect(rows[0]).toMatchObject({ user: "ann", source: "claude-code", thread: "main" });
});
