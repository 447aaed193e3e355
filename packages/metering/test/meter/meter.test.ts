import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { CAPTURES, capture, DATA } from "@fanmeter/samples/captures";
import { folderOf, reply, result, spawn, usage } from "@fanmeter/samples/transcripts";
import { expect, onTestFinished, test } from "vitest";
import { billed, meterOf, rounded, sumOf, TOKENS } from "../meter.js";

const SPLITS = ["by_model", "by_thread", "by_agent_type", "by_day", "by_project", "by_session"];
const caseOf = (name) => [join(DATA, "cases", name, "projects")];

test.each(readdirSync(join(DATA, "cases")))("case %s", async (name) => {
	const { meter: want } = JSON.parse(readFileSync(join(DATA, "cases", name, "expected.json"), "utf8"));
	expect(rounded(await meterOf(caseOf(name)))).toMatchObject(want);
});

test.each(CAPTURES)(
	"$name: totals are what was billed, and every split sums to them",
	async ({ name, streams, projects, ledger }) => {
		for (const paths of [streams, [...streams, projects], ...(name.startsWith("2.1.358") ? [[projects]] : [])]) {
			const meter = await meterOf(paths);
			expect(meter.totals).toMatchObject({ ...billed(ledger), lower_bound: false });
			expect(meter.by_agent_type.main).toMatchObject(billed(ledger.filter(({ agent }) => agent === "main")));
			const fields = [...TOKENS, "messages", "cost_usd"];
			for (const split of SPLITS)
				expect(rounded(meter.totals)).toMatchObject(rounded(sumOf(Object.values(meter[split]), fields)));
		}
	},
);

test("an older transcript's output is shown as a lower bound", async () => {
	const { projects, ledger } = capture("2.0.76/fanout");
	const { totals, warnings } = await meterOf([projects]);
	expect(totals.output_tokens).toBeLessThan(billed(ledger).output_tokens);
	expect([totals.lower_bound, warnings]).toMatchObject([true, [{ code: "lower-bound" }]]);
});

test("a stream gives only a lower bound for first requests, and the run's transcripts the true cost", async () => {
	const { streams, projects } = capture("2.1.358/fanout");
	const [streamed, whole] = [(await meterOf(streams)).subagents, (await meterOf([projects])).subagents];
	expect(streamed.first_request_cost_usd).toBeLessThan(whole.first_request_cost_usd);
	expect([streamed.first_request_lower_bound, whole.first_request_lower_bound]).toEqual([true, false]);
});

test("days are local, and a range holds both of its ends", async () => {
	const day = { since: "2026-09-02", until: "2026-09-02" };
	expect((await meterOf(caseOf("across-midnight"), day)).totals.messages).toBe(2);
	process.env.TZ = "America/New_York";
	onTestFinished(() => {
		process.env.TZ = "UTC";
	});
	expect(Object.keys((await meterOf(caseOf("across-midnight"))).by_day)).toEqual(["2026-09-01"]);
});

test("usage with no date is left out of a range, with a warning", async () => {
	const { streams } = capture("1.0.128/fanout");
	expect(Object.keys((await meterOf(streams)).by_day)).toEqual(["unknown"]);
	const { totals, warnings } = await meterOf(streams, { since: "2020-01-01" });
	expect([totals.messages, warnings.at(-1).code]).toEqual([0, "undated"]);
});

test.each([
	{ left: "nothing", files: {} },
	{ left: "one of two", files: { "s/subagents/agent-a.jsonl": [reply("m2", usage(1e6, 0), { agentId: "a" })] } },
])("subagents whose files are gone are counted, with $left left", async ({ files }) => {
	const rows = [
		reply("m1", usage(2e6, 0), { content: [spawn("c1", "Explore"), spawn("c2", "Plan")] }),
		result("c1", { agentId: "a" }),
		result("c2", { agentId: "b" }),
	];
	const { subagents, by_session } = await meterOf([folderOf({ "s.jsonl": rows, ...files })]);
	expect(subagents).toMatchObject({ agents: 2, first_request_lower_bound: true });
	expect(Object.values(by_session)).toMatchObject([{ subagents: 2 }]);
});

test("subagents' share, their first requests and the dearest of them", async () => {
	const folder = folderOf({
		"s.jsonl": [
			reply("m1", usage(2e6, 0), { content: [spawn("c1", "__proto__"), spawn("c2", "Plan")] }),
			result("c1", { agentId: "a" }),
			result("c2", { agentId: "gone", usage: usage(2e6, 0) }),
		],
		"s/subagents/agent-a.jsonl": [
			reply("m2", usage(1e6, 0), { agentId: "a" }),
			reply("m3", usage(5e6, 0), { agentId: "a" }),
		],
	});
	const meter = await meterOf([folder]);
	expect(meter.subagents).toEqual({
		agents: 2,
		cost_usd: 8,
		share: 0.8,
		first_request_cost_usd: 1,
		first_request_share: 0.125,
		first_request_lower_bound: true,
	});
	expect(meter.dearest_agents.map(({ agent_id, cost_usd }) => [agent_id, cost_usd])).toEqual([
		["a", 6],
		["gone", 2],
	]);
	expect(Object.keys(meter.by_agent_type)).toEqual(["__proto__", "main", "Plan"]);
});
