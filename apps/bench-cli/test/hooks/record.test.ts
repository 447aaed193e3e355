import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { startSimulator } from "@fanmeter/simulator";
import { expect, onTestFinished, test } from "vitest";
import { fanmeter, tempDir } from "../cli.js";
import { capture, folderOf, json, rowsOf } from "../history/data.js";
import { claude } from "./claude.js";

const record = (log, transcript_path) =>
	fanmeter(["record", "--log", log], { input: JSON.stringify({ transcript_path }) });

function transcriptsOf(name) {
	const folder = join(capture(name).projects, "-demo-project");
	return readdirSync(folder)
		.filter((file) => /^[\da-f-]+\.jsonl$/.test(file))
		.map((file) => join(folder, file));
}

test.each(["2.1.358/forked", "2.0.76/forked"])(
	"%s: hooks that fire at once log a fork and its original, each once",
	async (name) => {
		const log = join(tempDir(), "cost-metering.jsonl");
		const transcripts = transcriptsOf(name);
		await Promise.all([...transcripts, ...transcripts].map((transcript) => record(log, transcript)));
		expect(rowsOf(log)).toHaveLength(4);
		const { totals } = await json(["meter", capture(name).projects]);
		const expected = { ...totals, cost_usd: expect.closeTo(totals.cost_usd, 9) };
		expect((await json(["meter", log])).totals).toEqual(expected);
		expect((await json(["meter", log, capture(name).projects])).totals).toEqual(expected);
	},
);

test("a row stands in for a deleted transcript whose subagents' files are left", async () => {
	const log = join(tempDir(), "cost-metering.jsonl");
	const [path] = transcriptsOf("2.1.358/fanout");
	await record(log, path);
	const { total } = rowsOf(log)[0];
	const { totals } = await json(["meter", log, path.replace(/\.jsonl$/, "")]);
	expect(totals).toEqual({ ...total, cost_usd: expect.closeTo(total.cost_usd, 9) });
});

const [transcript] = transcriptsOf("2.1.358/inline");

test.each([
	{ fault: "input that is no JSON", args: ["--log", "log"], input: "{", exitCode: 0 },
	{ fault: "a missing transcript", args: ["--log", "log"], input: '{"transcript_path":"none"}', exitCode: 0 },
	{
		fault: "a log that cannot be written",
		args: ["--log", "."],
		input: JSON.stringify({ transcript_path: transcript }),
		exitCode: 1,
	},
	{ fault: "no --log", args: [], input: "", exitCode: 1 },
])("$fault is reported, and never as exit 2", async ({ args, input, exitCode }) => {
	expect(await fanmeter(["record", ...args], { input })).toMatchObject({
		exitCode,
		stdout: "",
		stderr: expect.stringMatching(/Nothing was recorded|required/),
	});
});

test("the documented hooks log what the simulator billed a real Claude Code", async () => {
	const spawn = {
		name: "Agent",
		input: { description: "Look", prompt: "Say hello", subagent_type: "Explore", run_in_background: false },
	};
	const sim = await startSimulator({
		speed: Infinity,
		policy: ({ headers, toolResults }) =>
			headers["x-claude-code-agent-id"] || toolResults.length > 0 ? { text: "Hello there." } : { toolCalls: [spawn] },
	});
	onTestFinished(() => sim.close());
	const manual = readFileSync(new URL("../../../../docs/cost-log.md", import.meta.url), "utf8");
	const cwd = folderOf({ ".claude/settings.json": /```json\n(.*?)```/s.exec(manual)[1] });
	await claude(["-p", "Delegate", "--setting-sources", "project", "--allowedTools", "Agent"], { cwd, url: sim.url });

	const log = join(cwd, ".claude/cost-metering.jsonl");
	const { requests, usage } = sim.totals();
	const meter = await json(["meter", log]);
	expect(meter).toMatchObject({ simulated: true, by_agent_type: { Explore: { messages: 1 } } });
	expect(meter.totals).toMatchObject({
		messages: requests,
		input_tokens: usage.input_tokens,
		cache_creation_input_tokens: usage.cache_write_5m_tokens + usage.cache_write_1h_tokens,
		cache_read_input_tokens: usage.cache_read_tokens,
		output_tokens: usage.output_tokens,
	});
	expect((await json(["meter", log, dirname(rowsOf(log)[0].transcript)])).totals.messages).toBe(requests);
});
