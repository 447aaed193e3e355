import { readFileSync } from "node:fs";
import { join } from "node:path";
import { runCrossover } from "@fanmeter/experiment";
import { expect, test } from "vitest";
import { benchPolicy } from "../../src/simulated/policy.js";
import { experiment, FAST, readLedger, recordingApi, spent, sumUsage, writeFiles } from "../helpers.js";

const ENGINE = { driver: "engine", rounds: 1, units: [3] };
const run = (options) => experiment({ ...FAST, ...ENGINE, ...options });

test.concurrent.each([{}, { unitSeconds: 0.01 }])(
	"each form makes fewer calls than the last, with %j",
	async (work) => {
		const { passed, runs } = await run({ arms: ["fanout", "fanout-preloaded", "fanout-direct", "inline"], ...work });
		expect([passed, runs.map(({ requests }) => requests)]).toEqual([true, [8, 5, 4, 2]]);
		if (work.unitSeconds) return;
		// An arm pays for its preloaded files, though the arm before it read the same bytes.
		const costs = runs.slice(1).map(({ cost }) => cost);
		expect(Math.min(...costs) / Math.max(...costs)).toBeGreaterThan(0.8);
	},
);

test.concurrent("the three ways to fan out differ in what the parent writes", async () => {
	const { passed, runs, out } = await run({ arms: ["fanout", "fanout-listed", "fanout-plain"], unitKb: 1 });
	const inputs = runs.map(({ raw }) => {
		const events = readFileSync(join(out, raw), "utf8").trim().split("\n").map(JSON.parse);
		return Object.keys(events.find(({ type }) => type === "tool.called").input);
	});
	expect([passed, inputs]).toEqual([true, [["context", "goal", "items"], ["context", "tasks"], ["tasks"]]]);
});

test.each([
	{ model: "claude-opus-4-8", variable: "ANTHROPIC", path: "", api: "anthropic" },
	{ model: "openai:own", variable: "OPENAI", path: "/v1", api: "chat" },
])("a live run of $model goes to the user's endpoint, at the user's prices", async ({ model, variable, path, api }) => {
	const { url, requests } = await recordingApi(benchPolicy);
	const env = { [`${variable}_API_KEY`]: "test", [`${variable}_BASE_URL`]: url + path };
	const priceList = { own: { input: 1, output: 2 } };
	const { passed, runs } = await experiment({ ...ENGINE, model, priceList, spawnForm: "direct", warmup: 0, env });
	expect([passed, new Set(requests.map((one) => one.api))]).toEqual([true, new Set([api])]);
	expect(runs.map(({ cost }) => cost > 0)).toEqual([true, true]);
});

test.concurrent("a GPT model goes to the simulator's OpenAI API", async () => {
	const { passed, runs, out } = await run({ model: "gpt-6-sol", unitKb: 2 });
	expect(passed).toBe(true);
	for (const one of runs) {
		const ledger = readLedger(out, one);
		expect([ledger[0].id, one.usage]).toEqual([expect.stringMatching(/^resp_/), sumUsage(ledger)]);
	}
});

test.concurrent("a run that its cap may have slowed is not counted as a measurement", async () => {
	const { ending, runs } = await run({ units: [4], maxUsd: 0.9 });
	expect(ending).toBe("out-of-money");
	expect(runs).toMatchObject([{ status: "interrupted", error: "it reached --max-usd", orphaned: true }]);
	expect(spent(runs)).toBeLessThan(0.9);
	expect((await run({ units: [4], maxUsd: 3.5 })).runs.map(({ status }) => status)).toEqual(["ok", "ok"]);
});

test.concurrent("a search stops at --max-usd, resumes where it was, and stores what its report says", async () => {
	const simProfile = join(writeFiles({ "profile.json": { bytesPerToken: 1 } }), "profile.json");
	const options = { ...FAST, simProfile, driver: "engine", units: [1], range: [2, 40], rounds: 8 };
	const cut = await experiment({ ...options, maxUsd: 1.2 }, runCrossover);
	expect(cut).toMatchObject({ ending: "out-of-money", report: { crossover: { found: false, unit_kb: null } } });

	const { passed, report, corpus, runs } = await experiment({ ...options, out: cut.out }, runCrossover);
	expect([passed, report.crossover.runs, corpus.provenance.sim_profile.bytesPerToken]).toEqual([true, 16, 1]);
	expect(runs.slice(0, cut.runs.length)).toEqual(cut.runs);
	for (const { unit_size, fixture_kb } of runs) expect(Math.abs(fixture_kb - unit_size)).toBeLessThan(0.06);
	expect(new Set(runs.map(({ unit_size }) => unit_size)).size).toBeGreaterThanOrEqual(6);
	expect(report.crossover).toEqual(corpus.crossover);
});
