import { readFileSync } from "node:fs";
import { foldEvents, sessionOfTree } from "@fanmeter/events";
import { orderFaults, spawnByCall } from "@fanmeter/samples/captures";
import { describe, expect, test } from "vitest";
import { parseStream } from "../../src/index.js";
import { readRuns } from "../../src/node.js";
import { scan } from "../scan.js";
import { CAPTURES, capture, isLowerBound, listRecords, sumBilled, sumRecords, toUsage } from "./captures.js";

const describeBill = ({ model, usage }, delegated) => JSON.stringify([model, delegated, Object.values(usage)]);

describe.each(CAPTURES)("$name", ({ name, source, data, streams, ledger }) => {
	const stored = ledger.filter(({ on_disk }) => on_disk !== false);

	test("a scan finds each stored request once, with its model and its thread", async () => {
		const history = await scan([data]);
		const found = history.ledger
			.flatMap(({ agents }) => agents)
			.flatMap(({ records, thread }) => records.map((record) => describeBill(record, thread === "subagent")));
		const billed = stored.map((row) => describeBill({ ...row, usage: toUsage(row) }, !/^(main|side)$/.test(row.agent)));
		expect(found.sort()).toEqual(billed.sort());
		expect(history.warnings).toEqual([]);
		expect(history.ledger[0].source).toBe(source);
		// The interactive sessions have a turn that was interrupted.
		expect(isLowerBound(history)).toBe(stored.length < ledger.length || name.includes("interactive"));
	});

	test("its events are in order, and hold the same bill", async () => {
		const { runs } = await readRuns([data]);
		expect(runs.flatMap(({ events }) => orderFaults(events))).toEqual([]);
		const ledger = runs.map(({ events }) => sessionOfTree(foldEvents(events)));
		expect(sumRecords({ ledger })).toEqual(sumBilled(stored));
	});

	test("each call stands once, under the call that spawned its maker", async () => {
		const calls = (await readRuns([data])).runs.flatMap(({ events }) => foldEvents(events).tool_calls);
		const find = (id) => calls.filter((call) => call.id.endsWith(id));
		for (const [id, spawn] of spawnByCall(stored)) {
			expect(find(id).map((call) => call.parent_tool_use_id)).toEqual([spawn && find(spawn)[0].id]);
		}
		const spawns = stored.flatMap(({ tool_calls }) => tool_calls.filter((call) => call.spawns));
		expect(calls.filter(({ kind }) => kind === "spawn")).toHaveLength(spawns.length);
	});

	if (streams.length === 0) return;
	test("its stream adds nothing to its history", async () => {
		const [both, alone] = [await scan([...streams, data]), await scan([data])];
		expect(both.ledger).toEqual(alone.ledger);
	});
});

describe("a stream alone", () => {
	const sumStated = ({ ledger }, field) =>
		ledger
			.flatMap(({ statements }) => statements)
			.flatMap(({ totals }) => totals)
			.reduce((sum, total) => sum + total[field], 0);

	test.each(CAPTURES.filter(({ source, streams }) => source === "codex" && streams.length > 0))(
		"of $name states the root's bill, and is a lower bound if it delegated",
		async ({ streams, ledger }) => {
			const history = await scan(streams);
			const { output_tokens, input_tokens } = sumBilled(ledger.filter(({ agent }) => agent === "main"));
			expect([sumStated(history, "input_tokens"), sumStated(history, "output_tokens")]).toEqual([
				input_tokens,
				output_tokens,
			]);
			expect(isLowerBound(history)).toBe(ledger.some(({ agent }) => agent !== "main"));
		},
	);

	test.each(CAPTURES.filter(({ name }) => name.startsWith("gemini/0.72")))(
		"of $name states all that was billed, routing and thoughts too",
		async ({ streams, ledger }) => {
			const history = await scan(streams);
			const { output_tokens, input_tokens } = sumBilled(ledger);
			expect([sumStated(history, "input_tokens"), sumStated(history, "output_tokens")]).toEqual([
				input_tokens,
				output_tokens,
			]);
		},
	);

	test("of OpenCode has the root's requests, with the cost that it states", async () => {
		const { streams, ledger } = capture("opencode/1.19.5/fanout-openai");
		const history = await scan(streams);
		expect(sumRecords(history)).toEqual(sumBilled(ledger.filter(({ agent }) => agent === "main")));
		expect(listRecords(history).every(({ cost_usd }) => cost_usd > 0)).toBe(true);
		expect(isLowerBound(history)).toBe(true);
	});

	test.each(["codex/0.120.0/fanout", "opencode/1.19.5/fanout-openai", "gemini/0.72.0/fanout"])(
		"of %s is read live, to its answer",
		(name) => {
			const events = parseStream(readFileSync(capture(name).streams[0], "utf8"));
			expect(orderFaults(events)).toEqual([]);
			const { tool_calls, ...run } = foldEvents(events);
			expect(tool_calls.filter(({ kind }) => kind === "spawn")).toHaveLength(3);
			expect(run).toMatchObject({ status: "completed", reply: "Done (main)." });
		},
	);
});
