import { readFileSync } from "node:fs";
import { foldEvents, runEventSchema } from "@fanmeter/events";
import { CAPTURES, capture, jsonl, orderFaults, rowsOf, spawnByCall } from "@fanmeter/samples/captures";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parseStream, StreamParser } from "../../src/index.js";
import { MAX_DEPTH } from "../../src/limits.js";

const readStream = (name) =>
	capture(name)
		.streams.map((file) => readFileSync(file, "utf8"))
		.join("");
const foldStream = (text) => foldEvents(parseStream(text));
const reply = (id, parent, content = [], usage = {}) => ({
	type: "assistant",
	parent_tool_use_id: parent,
	message: { id, model: "m", content, usage: { input_tokens: 1, ...usage } },
});
const call = (id, name, input = {}) => ({ type: "tool_use", id, name, input });

test.each(CAPTURES)("$name: calls are attributed, and the totals are what was billed", ({ name, streams, ledger }) => {
	const events = parseStream(readStream(name));
	expect(events.map((event) => runEventSchema.parse(event))).toEqual(events);
	expect(orderFaults(events)).toEqual([]);
	const tree = foldEvents(events);
	const spawns = spawnByCall(ledger);
	const shown = streams.flatMap(rowsOf).flatMap((row) => (row.type === "assistant" ? row.message.content : []));
	expect(tree.tool_calls.map(({ id, input, parent_tool_use_id }) => [id, input, parent_tool_use_id])).toEqual(
		shown.filter(({ type }) => type === "tool_use").map(({ id, input }) => [id, input, spawns.get(id)]),
	);
	const output = (rows) => rows.reduce((sum, row) => sum + row.output_tokens, 0);
	expect(output(tree.stated)).toBe(output(ledger.map(({ usage }) => usage)));
	expect(tree.stated_main.output_tokens).toBe(
		output(ledger.filter(({ agent }) => agent === "main").map(({ usage }) => usage)),
	);
});

test.each(["2.1.229/nested", "2.1.229/nested-forwarded", "2.1.358/nested"])("%s keeps its depths", (name) => {
	expect(foldStream(readStream(name)).agents.map(({ depth }) => depth)).toEqual([0, 1, 1, 2, 2, 3]);
});

test("chunks cut anywhere, even inside a character, give the same events", () => {
	const bytes = Buffer.from(`\uFEFF${readStream("1.0.128/fanout").replaceAll("\n", "\r\n")}`);
	const whole = parseStream(readStream("1.0.128/fanout"));
	const insideArrow = bytes.indexOf("→") + 1;
	fc.assert(
		fc.property(fc.array(fc.nat(bytes.length)), (cuts) => {
			const parser = new StreamParser();
			const edges = [0, 1, insideArrow, ...cuts, bytes.length].sort((a, b) => a - b);
			const events = edges.slice(1).flatMap((end, index) => parser.push(bytes.subarray(edges[index], end)));
			expect([...events, ...parser.end()]).toEqual(whole);
		}),
		{ seed: 1, numRuns: 30 },
	);
});

test.each([
	{ name: "2.1.358/background", status: "completed", agents: ["completed", "completed", "completed", "completed"] },
	{ name: "2.1.358/overloaded", status: "completed", agents: ["completed", "completed", "failed", "completed"] },
	{ name: "2.1.229/max-turns", status: "limit", agents: ["limit", "completed"] },
])("$name ends as $status", ({ name, status, agents }) => {
	const tree = foldStream(readStream(name));
	expect([tree.status, tree.agents.map((agent) => agent.status)]).toEqual([status, agents]);
});

test("a stream that is cut off says so, and its agents end as unknown", () => {
	const lines = readStream("2.1.358/fanout").split("\n");
	const tree = foldStream(`${lines.slice(0, 5).join("\n")}\n${lines[5].slice(0, 50)}`);
	expect(tree).toMatchObject({
		status: "unknown",
		stated: null,
		agents: [{ status: "unknown" }, { status: "unknown" }],
	});
	expect(tree.warnings).toEqual([{ code: "bad-line", message: "Line 6 was left out: it is not whole JSON." }]);
});

test("a to-do tool, a background shell and a refused spawn are no agents", () => {
	const refusal = { type: "tool_result", tool_use_id: "c", is_error: true, content: "Too many agents" };
	const tree = foldStream(
		jsonl(
			reply("1", null, [call("a", "TaskCreate"), call("b", "Bash"), call("c", "Agent")]),
			{ type: "system", subtype: "task_started", task_type: "local_bash", task_id: "t", tool_use_id: "b" },
			{ type: "system", subtype: "task_notification", task_id: "t", tool_use_id: "b", status: "completed" },
			{ type: "user", message: { content: [refusal] } },
		),
	);
	expect([tree.agents.length, tree.tool_calls.length]).toEqual([1, 3]);
});

test("a negative count costs its line alone", () => {
	const tree = foldStream(jsonl(reply("1", null, [], { output_tokens: -5 }), reply("2", null)));
	expect([tree.requests.length, tree.warnings[0].message]).toEqual([
		1,
		"Line 1 was left out: its output_tokens is not a count.",
	]);
});

test("the simulator's message ids label a run", () => {
	expect([reply("msg_sim_1", null), reply("msg_1", null)].map((row) => foldStream(jsonl(row)).simulated)).toEqual([
		true,
		false,
	]);
});

test("nesting past the limit is refused", () => {
	const chain = (depth) =>
		Array.from({ length: depth + 1 }, (_, n) => reply(`m${n}`, n ? `c${n - 1}` : null, [call(`c${n}`, "Agent")]));
	expect(foldStream(jsonl(...chain(MAX_DEPTH))).agents.at(-1).depth).toBe(MAX_DEPTH);
	expect(() => parseStream(jsonl(...chain(MAX_DEPTH + 1)))).toThrow(/nest more than 200 deep/);
});
