import { expect, test } from "vitest";
import * as z from "zod";
import { defineTool } from "../src/index.js";
import { fanOut, never, rootThen, scriptedModel, tick } from "./support/model.js";
import { finish, tool } from "./support/run.js";

const tools = {
	double: defineTool({ inputSchema: z.object({ n: z.number() }), execute: ({ n }) => ({ twice: n * 2 }) }),
	quiet: tool(() => undefined),
	throws: tool(() => {
		throw new Error("no such file");
	}),
	yields: tool(async function* () {
		yield "working";
		yield "the result";
	}),
	halves: tool(() => "😀".slice(0, 1)),
	hangs: tool(never),
	floods: tool(() => "x".repeat(1001)),
	circular: tool(() => globalThis),
};

test.each([
	{ call: ["double", { n: 2 }], want: '{"twice":4}', is_error: false },
	{ call: ["quiet", ""], want: "(no output)", is_error: false },
	{ call: ["yields"], want: "the result", is_error: false },
	{ call: ["halves"], want: "\ufffd", is_error: false },
	{ call: ["double", { n: "2" }], want: "Invalid arguments for double. n: Invalid input: expected number" },
	{ call: ["double", '{"n": '], want: "expected one valid JSON object" },
	{ call: ["double", "[2]"], want: "expected one valid JSON object" },
	{ call: ["toString"], want: 'Unknown tool "toString". Your tools are: double, quiet' },
	{ call: ["throws"], want: "throws failed: no such file" },
	{ call: ["hangs"], want: "did not finish in 0.05 s (maxToolSeconds)" },
	{ call: ["floods"], want: "too large and is cut: 1001 characters" },
	{ call: ["circular"], want: "circular structure" },
])("$call gives the model: $want", async ({ call, want, is_error = true }) => {
	const limits = { maxToolSeconds: 0.05, maxResultChars: 1000 };
	const { status, reply, tree } = await finish({ model: rootThen({ calls: [call] }), tools, limits });
	expect([status, reply, tree.tool_calls[0].is_error]).toEqual(["completed", expect.stringContaining(want), is_error]);
});

test("arguments nested too deep to store are refused", async () => {
	const deep = `{"n":${"[".repeat(50_000)}${"]".repeat(50_000)}}`;
	const { status, reply } = await finish({ model: rootThen({ calls: [["quiet", deep]] }), tools });
	expect([status, reply]).toEqual(["completed", expect.stringContaining("valid JSON object")]);
});

test("a call that the output limit cut is not run, even if what is left of it parses", async () => {
	const model = rootThen({ calls: [["quiet"], ["quiet", ""]], finish: "length" });
	expect((await finish({ model, tools })).reply).toMatch(/^\(no output\)\nNot run.*output limit/);
});

function tracing(flags) {
	const trace = [];
	const step = async ({ name }) => {
		trace.push(`+${name}`);
		for (let ticks = 0; ticks < 5; ticks++) await tick();
		trace.push(`-${name}`);
	};
	return { trace, tools: { read: tool(step, { parallel: true }), write: tool(step, flags) } };
}

test("parallel tools overlap, and any other runs alone, in its place", async () => {
	const { trace, tools } = tracing();
	const calls = ["read", "read", "write", "write", "read"].map((name, index) => [name, { name: index }]);
	await finish({ model: rootThen({ calls }), tools });
	expect(trace.join(" ")).toBe("+0 +1 -0 -1 +2 -2 +3 -3 +4 -4");
});

test.each([
	{ exclusive: false, want: "+w +w -w -w" },
	{ exclusive: true, want: "+w -w +w -w" },
])("across agents, exclusive: $exclusive gives $want", async ({ exclusive, want }) => {
	const { trace, tools } = tracing({ exclusive });
	const model = rootThen(fanOut(2), ({ turn }) => (turn === 1 ? { calls: [["write", { name: "w" }]] } : "ok"));
	await finish({ model, tools });
	expect(trace.join(" ")).toBe(want);
});

test("calls stay apart when a provider repeats their id across turns and agents", async () => {
	let count = 0;
	const model = rootThen(fanOut(3), ({ turn }) => (turn < 3 ? { calls: [["count"]] } : "ok"));
	const { tree } = await finish({ model, tools: { count: tool(() => ++count) } });
	expect(tree.tool_calls.slice(1).map(({ output }) => output)).toEqual(["1", "2", "3", "4", "5", "6"]);
});

test("an agent that never stops calling tools is told to wrap up, and ends at maxTurns", async () => {
	const model = scriptedModel(() => ({ text: "still at it", calls: [["quiet"]] }));
	const { status, reply, error, tree } = await finish({ model, tools, limits: { maxTurns: 3 } });
	expect([status, reply, error]).toEqual(["limit", "still at it", expect.stringContaining("maxTurns")]);
	expect(model.calls.map(({ latest }) => latest.startsWith("[fanmeter]"))).toEqual([false, false, true]);
	expect(tree.tool_calls.map(({ is_error }) => is_error)).toEqual([false, false, true]);
});
