// The real clients run the overlays that `advise --experiment` writes, on an account that is the test's own simulator.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { listSettings } from "@fanmeter/analysis";
import { runExperiment } from "@fanmeter/experiment";
import { startSimulator } from "@fanmeter/simulator";
import { describe, expect, onTestFinished, test } from "vitest";
import { findRemedy } from "../../../../packages/analysis/src/advice/recommend/remedy.js";
import { editForArms } from "../../src/advise/arm-files.js";
import { CLAUDE, fanmeter, tempDir } from "../cli.js";
import { FAST, suiteFile } from "../experiment/files.js";

const CODEX = join(import.meta.dirname, "../../../../tools/codex/node_modules/@openai/codex/bin/codex.js");

const CLIENTS = {
	"claude-code": {
		options: { claude: CLAUDE },
		models: ["claude-opus-4-8", "claude-sonnet-4-6"],
		readEffort: ({ body }) => body.output_config?.effort,
		call: { name: "Bash", input: { command: "true" } },
	},
	codex: {
		options: { codex: CODEX },
		models: ["gpt-6-sol", "gpt-6-luna"],
		readEffort: ({ body }) => body.reasoning.effort,
		call: { name: "exec", input: 'text("done");' },
	},
};

function save(path, text) {
	mkdirSync(dirname(path), { recursive: true });
	if (text !== null) writeFileSync(path, text);
}

/** The requests of the advised arm, and of the baseline. Each run makes two tool calls, each after `padding` words. */
async function tryChange(driver, change, padding = 0) {
	const { options, models, call } = CLIENTS[driver];
	const sent = [];
	const policy = (request) =>
		sent.at(-1).push(request) > 2 ? { text: "OK" } : { text: "word ".repeat(padding), toolCalls: [call] };
	const api = await startSimulator({ policy, speed: Infinity });
	onTestFinished(() => api.close());

	const arms = ["advised", "as-is"].map((name) => ({ name, driver, overlay: name }));
	const file = suiteFile({ arms, model: models[0], commands: [["true"]], warmup: 0 });
	for (const setting of listSettings(findRemedy(driver, { scope: "main", ...change }))) {
		const { path, texts } = editForArms(driver, setting, tempDir());
		for (const { name } of arms) save(join(dirname(file), name, path), texts[name]);
	}
	const HOME = tempDir();
	const provider = `name = "own"\nbase_url = "${api.url}/v1"\nwire_api = "responses"`;
	save(join(HOME, ".codex/config.toml"), `model_provider = "own"\n[model_providers.own]\n${provider}`);
	const account = {
		ANTHROPIC_API_KEY: "test",
		ANTHROPIC_BASE_URL: api.url,
		CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
	};
	const { corpus } = await runExperiment({
		...{ ...options, file, out: tempDir() },
		env: { HOME, PATH: "/usr/bin:/bin", ...account },
		confirm: () => true,
		onProgress: ({ type }) => type === "run.started" && sent.push([]),
	});
	expect(corpus.runs.map(({ status }) => status)).toEqual(["ok", "ok"]);
	return sent;
}

describe.each(Object.entries(CLIENTS))("on %s, the arms differ", (driver, { models: [model, cheaper], readEffort }) => {
	test("in their model", async () => {
		const sent = await tryChange(driver, { code: "main-model", model: cheaper, was: [model] });
		expect(sent.map(([first]) => first.model)).toEqual([cheaper, model]);
	});

	test("in their effort", async () => {
		const sent = await tryChange(driver, { code: "effort", effort: "low", was: ["xhigh"], models: [model] });
		expect(sent.map(([first]) => readEffort(first))).toEqual(["low", "xhigh"]);
	});

	test("in when they compact", async () => {
		const sent = await tryChange(driver, { code: "long-context", tokens: 70_000 }, 30_000);
		// Any request beyond the three is a compaction.
		expect(sent.map(({ length }) => length > 3)).toEqual([true, false]);
	});

	test("in an instruction, and the agent that it names", async () => {
		const sent = await tryChange(driver, { code: "delegate-reading", tokens: 5000, model: cheaper });
		const texts = sent.map(([first]) => JSON.stringify(first.body));
		expect(texts.map((text) => text.includes("to the reader subagent"))).toEqual([true, false]);
		expect(texts.map((text) => /\breader:/.test(text.replaceAll("\\n", " ")))).toEqual([true, false]);
	});
});

test("the sample that it writes outside a repository scores on the simulator", async () => {
	const cwd = tempDir();
	await fanmeter(["advise", "--example", "--experiment", "try"], { cwd });
	const { stdout } = await fanmeter(["run", "try/experiment.yaml", ...FAST, "--json"], { cwd });
	expect(JSON.parse(stdout).arms).toMatchObject({ advised: { score: 1 }, "as-is": { score: 1 } });
});
