import { expect, test } from "vitest";
import { summariseCostLog } from "../../src/floor/cost-log.js";
import { FloorMeter, measureFloor } from "../../src/floor/floor.js";
import { runOf } from "../runs.js";

const reader = (write, more) => ({
	turns: [
		{ write, output: 50 },
		{ write: 9000, read: write },
	],
	...more,
});
const codes = ({ warnings }) => warnings.map(({ code }) => code);

test("a start is the floor plus what is read before the first edit", () => {
	const turns = [
		{ write: 4000, read: 6000, output: 100, calls: [["Read", {}]] },
		{ write: 3000, read: 10_000, output: 900, calls: [["Edit", {}]] },
		{ write: 50_000, read: 13_000, output: 900, calls: [["Write", {}]] },
	];
	expect(measureFloor([runOf([{ turns }])]).by_agent_type.worker).toMatchObject({
		agents: 1,
		editing_agents: 1,
		prompt_tokens: 10_000,
		cache_creation_input_tokens: 4000,
		cache_read_input_tokens: 6000,
		exploration_tokens: 3000,
		exploration_seconds: 1,
		floor_tokens: 10_000,
		start_tokens: 13_000,
		carried_usd: expect.closeTo((4000 * 6.25 + 26_000 * 0.5) / 1e6, 9),
		cost_usd: expect.closeTo((7000 * 6.25 + 16_000 * 0.5 + 100 * 25) / 1e6, 9),
		intervals: { floor_tokens: null },
	});
});

test("what an agent that never edits reads is its work, and its exploration is unknown", () => {
	const floor = measureFloor([runOf([reader(10_000)])]).all;
	expect(floor).toMatchObject({ floor_tokens: 10_000, exploration_tokens: null, cost_usd: expect.closeTo(0.0625, 9) });
});

test("each type gets its own median, with an interval from six agents", () => {
	const agents = [...[1, 2, 3, 4, 5, 90].map((size) => reader(size * 1000)), reader(700, { type: "__proto__" })];
	const { by_agent_type, all } = measureFloor([runOf(agents)]);
	expect(by_agent_type.worker).toMatchObject({
		floor_tokens: 3500,
		intervals: { floor_tokens: { low: 1000, high: 90_000 } },
	});
	expect(Object.keys(by_agent_type)).toEqual(["worker", "__proto__"]);
	expect(all).toMatchObject({ agents: 7, floor_tokens: 3000 });
});

test("an agent that two runs hold counts once", () => {
	const run = runOf([reader(1000)]);
	expect(measureFloor([run, structuredClone(run)]).all.agents).toBe(1);
});

test.each([
	{ agents: [], code: "no-subagents" },
	{ agents: [{ turns: [] }], code: "first-request-missing" },
	{ agents: [{ turns: [{ id: "a0:last", read: 90_000 }] }], code: "first-request-missing" },
])("gives no floor, and says $code", ({ agents, code }) => {
	const report = measureFloor([runOf(agents)]);
	expect([report.all, report.by_agent_type, codes(report)]).toEqual([null, {}, [code]]);
});

test("a model with no price has tokens and no dollars", () => {
	const report = measureFloor([runOf([reader(1000, { model: "home-made" })])]);
	expect([report.all.floor_tokens, report.all.cost_usd, codes(report)]).toEqual([1000, null, ["unpriced-model"]]);
});

test("a cost log gives a ceiling for each agent where it counts them, and else for each transcript", () => {
	const bucket = { cache_creation_input_tokens: 40_000, cost_usd: 2 };
	const row = { by_agent_type: { main: bucket, Explore: bucket } };
	const counted = { ...row, agents_by_type: { Explore: 4 } };
	expect(summariseCostLog([counted])).toEqual({
		Explore: { transcripts: 1, agents: 4, per: "agent", cache_creation_input_tokens: 10_000, cost_usd: 0.5 },
	});
	expect(summariseCostLog([counted, row]).Explore).toMatchObject({ agents: null, per: "transcript", ...bucket });
});

test("a cost log that leaves out cache writes gives no ceiling of zero", () => {
	const row = { by_agent_type: { Explore: { cache_creation_input_tokens: 0, cost_usd: 2 } } };
	expect(summariseCostLog([row]).Explore).toMatchObject({ cache_creation_input_tokens: null, cost_usd: 2 });
});

test("a floor has dollars wherever the run's bill has, and `model` prices it anew", () => {
	const run = runOf([{ model: "home-made", turns: [{ write: 4000, output: 1000 }] }]);
	run.requests[0].record.cost_usd = 2;
	// At the usual ratios the 4,000 written tokens cost as much as the 1,000 of output.
	expect(measureFloor([run]).all.cost_usd).toBeCloseTo(1, 9);
	const floors = new FloorMeter();
	floors.add(run);
	expect(floors.report({ model: "claude-opus-4-8" }).all.cost_usd).toBeCloseTo(0.025, 9);
});

test("a call's kind tells an edit whatever its name, and upkeep is no subagent", () => {
	const run = runOf([
		{ turns: [{ write: 1000 }, { write: 500, read: 1000, calls: [["replace", {}]] }] },
		reader(90_000),
	]);
	run.tool_calls[0].kind = "edit";
	run.agents[2].origin = "upkeep";
	expect(measureFloor([run]).all).toMatchObject({ agents: 1, exploration_tokens: 500 });
});

test("a cost log's upkeep has no floor", () => {
	const row = { by_agent_type: { compact: { cost_usd: 2 } }, cells: [{ agent_type: "compact", thread: "upkeep" }] };
	expect(summariseCostLog([row])).toEqual({});
});
