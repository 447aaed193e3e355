import { formatSpend } from "@fanmeter/metering/figures";
import { expect, test } from "vitest";
import { toPerfetto } from "../src/index.js";
import { traceFiles } from "../src/node.js";
import { capture, folderOf, prompt, reply, result, rowsOf, spawn, usage } from "./histories.js";

const trace = (...paths) => traceFiles(paths);
const call = (id, name, input) => ({ type: "tool_use", id, name, input });
const dollar = usage(1e6, 0);

test("agents whose requests a stream leaves out cost at least what it shows, and the total stays exact", async () => {
	const traced = await trace(...capture("2.1.358/nested").streams);
	const { agents, total } = traced;
	expect(agents.filter(({ depth }) => depth > 1).map(({ own }) => own.exact)).toEqual([false, false, false]);
	expect(total.exact).toBe(true);
	expect(agents.map(({ own }) => formatSpend(own))).toContain("unknown");
	const drawn = toPerfetto(traced, {}).traceEvents.filter(({ cat }) => cat === "agent");
	expect(drawn.map(({ args }) => args.lower_bound)).toEqual(
		agents.filter(({ seconds }) => seconds).map(({ own }) => !own.exact),
	);
});

test("a result alone gives the main agent its share", async () => {
	const [stream] = capture("2.1.229/fanout").streams;
	const alone = await trace(folderOf({ "result.jsonl": rowsOf(stream).slice(-1) }));
	expect(alone.agents[0].own.usage).toEqual((await trace(stream)).agents[0].own.usage);
});

test("the critical path goes through the slower child, and a user's pause is no work", async () => {
	const traced = await trace(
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
	const steps = traced.critical_path.map(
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
	expect(traced.parallelism).toEqual({
		wall_seconds: 51,
		active_seconds: 12,
		work_seconds: 15,
		average: 1.25,
		peak: 2,
	});
	expect(traced.agents.map(({ seconds, own, subtree }) => [seconds, own.cost_usd, subtree.cost_usd])).toEqual([
		[51, 3, 6],
		[3, 1, 1],
		[8, 2, 2],
	]);
});

test.each(["2.1.358/background", "2.1.358/nested", "2.0.76/forked"])(
	"%s: the critical path fills the run, and the costs add up",
	async (name) => {
		const { streams, projects } = capture(name);
		const { critical_path, parallelism, agents, total, unattributed } = await trace(...streams, projects);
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
	{ glob: "*.txt", name: "mcp__files__open", input: { where: "/demo/app/my notes.txt" }, touched: true },
	{ glob: "*.txt", name: "Agent", input: { prompt: "Read /demo/app/a.txt" }, touched: false },
])("$name $input touches $glob: $touched", async ({ glob, name, input, touched }) => {
	const folder = folderOf({ "s.jsonl": [reply("m", dollar, { content: [call("t", name, input)] })] });
	expect((await traceFiles([folder], { touching: glob })).touching.parent_touched).toBe(touched);
});
