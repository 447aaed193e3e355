import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { startSimulator } from "@fanmeter/simulator";
import { expect, onTestFinished, test } from "vitest";
import { benchPolicy } from "../../../../packages/experiment/src/simulated/policy.js";
import { fanmeter, tempDir } from "../cli.js";
import { experiment, FAST } from "./helpers.js";

const ENGINE = ["run", "--driver", "engine", "--rounds", "1", "--units", "3"];

test.each([{ work: [] }, { work: ["--unit-seconds", "0.01"] }])(
	"each form makes fewer calls than the last, and passes the controls ($work)",
	async ({ work }) => {
		const arms = ["--arms", "fanout,fanout-preloaded,fanout-direct,inline"];
		const { exitCode, runs } = await experiment([...ENGINE, ...FAST, ...arms, ...work]);
		expect(exitCode).toBe(0);
		const requests = Object.fromEntries(runs.map(({ arm, requests }) => [arm, requests]));
		expect(requests).toEqual({ fanout: 8, "fanout-preloaded": 5, "fanout-direct": 4, inline: 2 });
	},
);

test("an arm pays for its preloaded files, though the arm before it read the same bytes", async () => {
	const { runs } = await experiment([...ENGINE, ...FAST, "--arms", "fanout-preloaded,fanout-direct,inline"]);
	const costs = runs.map(({ cost }) => cost);
	expect(Math.min(...costs) / Math.max(...costs)).toBeGreaterThan(0.8);
});

test.each([
	{ model: "claude-opus-4-8", variable: "ANTHROPIC", path: "", api: "anthropic" },
	{ model: "openai:own", variable: "OPENAI", path: "/v1", api: "chat" },
])("a live run of $model goes to the user's endpoint, at the user's prices", async ({ model, variable, path, api }) => {
	const apis = new Set();
	const sim = await startSimulator({
		policy: (request) => apis.add(request.api) && benchPolicy(request),
		speed: Infinity,
	});
	onTestFinished(() => sim.close());
	const prices = join(tempDir(), "prices.json");
	writeFileSync(prices, JSON.stringify({ own: { input: 1, output: 2 } }));
	const env = { [`${variable}_API_KEY`]: "test", [`${variable}_BASE_URL`]: sim.url + path };
	const args = [...ENGINE, "--model", model, "--prices", prices, "--spawn-form", "direct", "--warmup", "0", "--yes"];
	const { exitCode, runs } = await experiment(args, { env });
	expect([exitCode, [...apis], runs.map(({ cost }) => cost > 0)]).toEqual([0, [api], [true, true]]);
});

test("a live run of a GPT model asks for OpenAI's key", async () => {
	const live = await fanmeter([...ENGINE, "--model", "gpt-5", "--yes"], { env: { ANTHROPIC_API_KEY: "test" } });
	expect([live.exitCode, live.stderr]).toEqual([2, expect.stringContaining("OPENAI_API_KEY")]);
});
