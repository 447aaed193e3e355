import { expect, test } from "vitest";
import { fanmeter } from "../cli.js";
import { capture, json, save } from "./files.js";
import { comparePredictions } from "./predictions.js";

const slices = save(
	"slices.yaml",
	`\uFEFFslices:\r
  - { id: 1, tokens: 4000, turns: 4, seconds: 40 }\r
  - { id: api, tokens: 9000, turns: 8, seconds: 180, depends_on: [1] }\r
  - { id: "cli\\e[31m", tokens: 6000, turns: 5, seconds: 150, depends_on: [1] }\r
`,
);

test("the default is one agent, with the floor's source and the break-even said", async () => {
	const { stdout } = await fanmeter(["plan", slices]);
	expect(stdout).toMatch(/^Use one agent: about 6 min 12 s/);
	expect(stdout).toContain("10,000 tokens, or $0.0625 on claude-opus-4-8 (the default");
	expect(stdout).toContain("each extra subagent, fanning all out costs 20,000 tokens or $0.1250 more");
	expect(stdout).not.toContain("\u001b");
});

test("a price of time fans out, after the dependency", async () => {
	const plan = await json(["plan", slices, "--usd-per-minute", "0.5"]);
	expect(plan).toMatchObject({ groups: [["1"], ["api"], ["cli\u001b[31m"]], waves: [[0], [1, 2]] });
	expect(plan.predicted.plan.seconds).toBeCloseTo(40 + 180 + 3 * 2.4);
});

test("a deadline that nothing meets exits 1 with the fastest plan", async () => {
	const { stdout, exitCode } = await fanmeter(["plan", slices, "--deadline", "60"]);
	expect([exitCode, stdout]).toEqual([1, expect.stringContaining("misses the deadline")]);
});

test("--floor-from takes the measured floor, and --model reprices it", async () => {
	const runs = capture("2.1.358/fanout/projects");
	const [{ all }, plan] = await Promise.all([
		json(["floor", runs]),
		json([
			"plan",
			slices,
			"--floor-from",
			runs,
			"--model",
			"own",
			"--prices",
			save("prices.json", { own: { input: 0, output: 0 } }),
		]),
	]);
	expect(plan).toMatchObject({
		floor_source: "measured",
		floor_agents: all.agents,
		floor: { tokens: all.floor_tokens, cost_usd: 0 },
	});
});

test("a floor measured on several models is priced at the plan's alone", async () => {
	const prices = save("prices.json", { own: { input: 2, output: 2, cache_write_5m: 2 } });
	const runs = capture("2.1.358/mixed/projects");
	const { floor } = await json(["plan", slices, "--floor-from", runs, "--model", "own", "--prices", prices]);
	expect(floor.cost_usd).toBeCloseTo((floor.tokens * 2) / 1e6, 9);
});

test("--spawn-form compares the forms, and says when none beats the parent working alone", async () => {
	const [free, hurried] = await Promise.all([
		fanmeter(["plan", slices, "--spawn-form", "direct"]),
		fanmeter(["plan", slices, "--spawn-form", "direct", "--usd-per-minute", "1", "--fork-tokens", "30000"]),
	]);
	expect(free.stdout).toMatch(/do not delegate.*By spawn form.*preloaded/s);
	expect(hurried.stdout).not.toContain("do not delegate");
	expect(hurried.stdout).toContain("30,000 tokens, or $0.0150");
});

const slice = { tokens: 1, turns: 1, seconds: 1 };
const file = (...list) => save("slices.json", { slices: list.map((fields) => ({ ...slice, ...fields })) });

test.concurrent.each([
	{ args: [file({ id: "a", tokens: -1 })], message: /slices\.json is not.*\n.*slices\[0\]\.tokens/ },
	{
		args: [file({ id: "a", depends_on: ["b"] }, { id: "b", depends_on: ["a"] })],
		message: /slices\.json: .*a -> b -> a/,
	},
	{ args: [slices, "--model", "nobody"], message: /No price is known for "nobody"/ },
	{ args: [slices, "--floor-from", capture("2.1.358/inline/projects")], message: /no floor to measure/ },
	{
		args: [slices, "--floor-from", capture("2.1.358/fanout/projects"), "--agent-type", "x"],
		message: /Name one of general-purpose/,
	},
])("exits 2 with $message", async ({ args, message }) => {
	expect(await fanmeter(["plan", ...args])).toMatchObject({
		exitCode: 2,
		stdout: "",
		stderr: expect.stringMatching(message),
	});
});

// Seconds depend on the machine's load, so `npm run bench -- plan` checks those.
test("predicted dollars are within 15% of what the engine is billed on the simulator", async () => {
	const comparisons = await comparePredictions(Infinity);
	expect(comparisons).toHaveLength(4);
	for (const { predicted, simulated } of comparisons)
		expect(Math.abs(predicted.usd / simulated.usd - 1)).toBeLessThan(0.15);
});
