import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { startSimulator } from "@fanmeter/simulator";
import { execa } from "execa";
import { stringify } from "smol-toml";
import { expect, onTestFinished, test } from "vitest";
import { CLI, fanmeter, tempDir } from "../cli.js";
import { makeProject, readAndReport } from "../mcp/project.js";
import { claude } from "./hooks/claude.js";

const CODEX = join(import.meta.dirname, "../../../../tools/codex/node_modules/@openai/codex/bin/codex.js");
const input = { tasks: ["Read src/port.ts"] };

/** The client's model makes `call`, and then says what it got. */
async function simulate(call, childModel) {
	const policy = (request) => {
		if (request.model === childModel) return readAndReport(request);
		return request.toolResults.length > 0 ? { text: request.toolResults[0].text } : { toolCalls: [call(request)] };
	};
	const sim = await startSimulator({ policy, speed: Infinity });
	onTestFinished(() => sim.close());
	return sim;
}

async function expectBothBills(HOME, childModel) {
	const meter = JSON.parse((await fanmeter(["meter", "--json"], { env: { HOME } })).stdout);
	expect(meter.by_model[childModel].messages).toBe(2);
	expect(Object.keys(meter.by_source)).toHaveLength(2);
}

test("Claude Code hands reading to OpenAI's model", async () => {
	const sim = await simulate(() => ({ name: "mcp__fanmeter__delegate_task", input }), "gpt-5.4-mini");
	const [cwd, HOME] = [makeProject(), tempDir()];
	const options = { url: sim.url, cwd, env: { HOME, OPENAI_BASE_URL: `${sim.url}/v1` } };
	await claude("mcp add fanmeter -- fanmeter mcp --model gpt-5.4-mini --max-usd 5 --root .".split(" "), options);
	const { stdout } = await claude(["-p", "Which port?", "--allowedTools", "mcp__fanmeter__delegate_task"], options);

	expect(stdout).toMatch(/PORT = 8443.*Cost: \$0\.\d+ on gpt-5.4-mini/s);
	await expectBothBills(HOME, "gpt-5.4-mini");
});

test("Codex hands reading to Anthropic's model", async () => {
	const script = `text(await tools.mcp__fanmeter__delegate_task(${JSON.stringify(input)}));`;
	const sim = await simulate(() => ({ name: "exec", input: script }), "claude-haiku-4-5");
	const [cwd, HOME] = [makeProject(), tempDir()];
	const args = [CLI, ..."mcp --model claude-haiku-4-5 --max-usd 5 --root .".split(" ")];
	const env_vars = ["ANTHROPIC_API_KEY", "ANTHROPIC_BASE_URL"];
	const config = {
		model: "gpt-6-sol",
		model_provider: "simulator",
		model_providers: { simulator: { name: "simulator", base_url: `${sim.url}/v1`, wire_api: "responses" } },
		check_for_update_on_startup: false,
		analytics: { enabled: false },
		features: { apps: false, plugins: false },
		mcp_servers: { fanmeter: { command: process.execPath, args, env_vars, tool_timeout_sec: 600, required: true } },
	};
	mkdirSync(join(HOME, ".codex"));
	writeFileSync(join(HOME, ".codex/config.toml"), stringify(config));
	const env = { HOME, PATH: "/usr/bin:/bin", ANTHROPIC_API_KEY: "none", ANTHROPIC_BASE_URL: sim.url };
	const command = [CODEX, "exec", "--skip-git-repo-check", "Which port?"];
	const { stdout } = await execa(process.execPath, command, { cwd, env, extendEnv: false, input: "" });

	expect(stdout).toMatch(/PORT = 8443.*Cost: \$0\.\d+ on claude-haiku-4-5/s);
	await expectBothBills(HOME, "claude-haiku-4-5");
});
