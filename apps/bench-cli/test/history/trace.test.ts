import { once } from "node:events";
import { readFileSync } from "node:fs";
import { joinTraces, traceRun } from "@fanmeter/analysis";
import { foldEvents } from "@fanmeter/events";
import { createPricer, priceRun } from "@fanmeter/metering";
import { formatSpend } from "@fanmeter/metering/figures";
import { parseStream } from "@fanmeter/stream-parser";
import { readRuns } from "@fanmeter/stream-parser/node";
import { expect, test } from "vitest";
import { liveFrame } from "../../src/history/trace/live.js";
import { readerFor } from "../../src/history/trace/live-events.js";
import { touchingOf } from "../../src/history/trace/touching.js";
import { perfettoOf } from "../../src/html/trace/perfetto.js";
import { fanmeter } from "../cli.js";
import { capture, folderOf, json, prompt, reply, result, rowsOf, spawn, usage } from "./data.js";

async function traceOf(...paths) {
	const trees = (await readRuns(paths)).runs.map(({ events }) => foldEvents(events));
	return joinTraces(trees.map((tree) => traceRun(tree, priceRun(tree, createPricer()))));
}

const call = (id, name, input) => ({ type: "tool_use", id, name, input });
const dollar = usage(1e6, 0);

test("agents whose requests a stream leaves out cost at least what it shows, and the total stays exact", async () => {
	const trace = await traceOf(...capture("2.1.358/nested").streams);
	const { agents, total } = trace;
	expect(agents.filter(({ depth }) => depth > 1).map(({ own }) => own.exact)).toEqual([false, false, false]);
	expect(total.exact).toBe(true);
	expect(agents.map(({ own }) => formatSpend(own))).toContain("unknown");
	const drawn = perfettoOf(trace, {}).traceEvents.filter(({ cat }) => cat === "agent");
	expect(drawn.map(({ args }) => args.lower_bound)).toEqual(agents.map(({ own }) => !own.exact));
});

test("a result alone gives the main agent its share", async () => {
	const [stream] = capture("2.1.229/fanout").streams;
	const alone = await traceOf(folderOf({ "result.jsonl": rowsOf(stream).slice(-1) }));
	expect(alone.agents[0].own.usage).toEqual((await traceOf(stream)).agents[0].own.usage);
});

test("the critical path goes through the slower child, and a user's pause is no work", async () => {
	const trace = await traceOf(
		folderOf({
			"s.jsonl": [
				prompt("Go"),
				reply("m1", dollar, { second: 2, content: [spawn("c1", "Quick"), spawn("c2", "Slow")] }),
				result("c1", { agentId: "a" }, { second: 5 }),
				result("c2", { agentId: "b" }, { second: 10 }),
				reply("m2", dollar, { second: 11 }),
				prompt("Thanks", { second: 50 }),
				reply("m3", dollar, { second: 51 }),
			],
			"s/subagents/agent-a.jsonl": [
				prompt("Look", { agentId: "a", second: 2 }),
				reply("a1", dollar, { agentId: "a", second: 5 }),
			],
			"s/subagents/agent-b.jsonl": [
				prompt("Look", { agentId: "b", second: 2 }),
				reply("b1", dollar, { agentId: "b", second: 3, content: [call("t", "Bash", {})] }),
				result("t", {}, { agentId: "b", second: 9 }),
				reply("b2", dollar, { agentId: "b", second: 10 }),
			],
		}),
	);
	const steps = trace.critical_path.map(
		({ agent_id, kind, started_at, ended_at }) => `${agent_id} ${kind} ${(ended_at - started_at) / 1000}`,
	);
	expect(steps).toEqual([
		"main model 2",
		"b model 1",
		"b tool 6",
		"b model 1",
		"main model 1",
		"main wait 39",
		"main model 1",
	]);
	expect(trace.parallelism).toEqual({ wall_seconds: 51, active_seconds: 12, work_seconds: 15, average: 1.25, peak: 2 });
	expect(trace.agents.map(({ seconds, own, subtree }) => [seconds, own.cost_usd, subtree.cost_usd])).toEqual([
		[51, 3, 6],
		[3, 1, 1],
		[8, 2, 2],
	]);
});

test.each(["2.1.358/background", "2.1.358/nested", "2.0.76/forked"])(
	"%s: the critical path fills the run, and the costs add up",
	async (name) => {
		const { streams, projects } = capture(name);
		const { critical_path, parallelism, agents, total, unattributed } = await traceOf(...streams, projects);
		expect(critical_path.reduce((sum, { started_at, ended_at }) => sum + ended_at - started_at, 0) / 1000).toBeCloseTo(
			parallelism.wall_seconds,
		);
		expect(agents.reduce((sum, { own }) => sum + own.cost_usd, unattributed.cost_usd)).toBeCloseTo(total.cost_usd, 9);
		expect(new Set(agents.map(({ id }) => id)).size).toBe(agents.length);
	},
);

test.each([
	{ glob: "*.txt", name: "Read", input: { file_path: "/demo/app/deep/a.txt" }, touched: true },
	{ glob: "src/**", name: "Bash", input: { command: "grep -r x ." }, touched: true },
	{ glob: "src/*.ts", name: "Bash", input: { command: "cat src/*" }, touched: true },
	{ glob: "src", name: "Edit", input: { file_path: "/demo/app/src/a.ts" }, touched: true },
	{ glob: "src/**", name: "Read", input: { file_path: "/demo/app/lib/src/a.ts" }, touched: false },
	{ glob: "*.txt", name: "Bash", input: { command: "npm test" }, touched: false },
	{ glob: "*.txt", name: "Agent", input: { prompt: "Read /demo/app/a.txt" }, touched: false },
])("$name $input touches $glob: $touched", async ({ glob, name, input, touched }) => {
	const trace = await traceOf(folderOf({ "s.jsonl": [reply("m", dollar, { content: [call("t", name, input)] })] }));
	expect(touchingOf(trace, glob).parent_touched).toBe(touched);
});

test.each([
	{ name: "2.1.358/fanout", answer: "The parent did not touch report-*.txt." },
	{ name: "2.1.358/contaminated", answer: "The parent touched report-*.txt itself, in 1 call." },
])("$name: $answer", async ({ name, answer }) => {
	expect((await fanmeter(["trace", ...capture(name).streams, "--touching", "report-*.txt"])).stdout).toContain(answer);
});

const [stream] = capture("2.1.358/nested").streams;
const lines = readFileSync(stream, "utf8").split(/(?<=\n)/);

test("a pipe is shown while it is still open, and ends in the same trace as its file", async () => {
	const child = fanmeter(["trace", "-", "--format", "json"]);
	child.stdin.write(lines.slice(0, 4).join(""));
	expect(String(await once(child.stderr, "data"))).toMatch(/^started \w+ \(general-purpose\)/);
	child.stdin.end(lines.slice(4).join(""));
	expect(JSON.parse((await child).stdout)).toEqual(await json(["trace", stream]));
});

test("our own events are followed live too, from chunks cut anywhere", () => {
	const events = parseStream(lines.join(""));
	const bytes = Buffer.from(`\uFEFF${events.map((event) => `${JSON.stringify(event)}\r\nrubbish\n`).join("")}`);
	const read = readerFor(bytes);
	const starts = Array.from({ length: Math.ceil(bytes.length / 97) }, (_, index) => index * 97);
	expect(starts.flatMap((start) => read(bytes.subarray(start, start + 97)))).toEqual(events);
});

test("the live tree fits its terminal", () => {
	const tree = foldEvents(parseStream(lines.join("")).slice(0, 22));
	const frame = liveFrame(tree, tree.started_at + 2000, 50, 24).split("\n");
	expect(frame.slice(0, 2)).toEqual([
		expect.stringMatching(/^main \[Agent, 2.00 s, 2 calls/),
		expect.stringMatching(/^├ general-purpose \[/),
	]);
	expect(Math.max(...frame.map(({ length }) => length))).toBeLessThan(50);
	expect(liveFrame(tree, 0, 50, 6).split("\n")).toHaveLength(3);
});
