import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { startSimulator } from "@fanmeter/simulator";
import { expect, onTestFinished, test } from "vitest";
import { folderOf, json, rowsOf } from "../../history/data.js";
import { claude } from "./claude.js";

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
	const manual = readFileSync(new URL("../../../../../docs/claude-code.md", import.meta.url), "utf8");
	const cwd = folderOf({ ".claude/settings.json": /## The cost log.*?```json\n(.*?)```/s.exec(manual)[1] });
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
