import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { promptTokens } from "@fanmeter/events";
import { startSimulator } from "@fanmeter/simulator";
import { stringify } from "smol-toml";
import { describe, expect, test } from "vitest";
import { COMPACT_AT_TOKENS } from "../../../../packages/analysis/src/advice/changes/changes.js";
import { findRemedy } from "../../../../packages/analysis/src/advice/recommend/clients.js";
import { tempDir } from "../cli.js";
import { takeAdvice } from "./take-advice.js";

const CODEX = join(import.meta.dirname, "../../../../tools/codex/node_modules/@openai/codex/bin/codex.js");
const [MODEL, SMALLER] = ["gpt-6-sol", "gpt-6-luna"];

function spawning(agent_type) {
	const calls = [
		{ name: "spawn_agent", input: { task_name: "look", message: "Look.", fork_turns: "none", agent_type } },
		{ name: "wait_agent", input: { timeout_ms: 50_000 } },
	];
	return ({ toolResults }, isChild) => {
		const call = calls[toolResults.length];
		return call && !isChild ? { toolCalls: [call] } : { text: "Done." };
	};
}

/** What real Codex sends, and is billed, once each piece of advice is written to the file that it names. */
async function follow(advice, { policy = spawning(), files = {}, config = {} } = {}) {
	const [home, cwd, requests] = [tempDir(), tempDir(), []];
	const isChild = ({ headers }) => headers["thread-id"] !== requests[0].headers["thread-id"];
	const simulator = await startSimulator({
		speed: Infinity,
		policy: (request) => requests.push(request) && policy(request, isChild(request)),
	});
	const texts = {
		...files,
		"~/.codex/config.toml": stringify({
			...config,
			model: MODEL,
			model_provider: "simulator",
			model_providers: { simulator: { name: "simulator", base_url: `${simulator.url}/v1`, wire_api: "responses" } },
			check_for_update_on_startup: false,
			analytics: { enabled: false },
			features: { apps: false, plugins: false },
		}),
	};
	takeAdvice("codex", advice, texts, { home, cwd });
	const env = { PATH: "/usr/bin:/bin", HOME: home, TMPDIR: tempDir() };
	const running = promisify(execFile)(process.execPath, [CODEX, "exec", "--json", "--skip-git-repo-check", "Go."], {
		cwd,
		env,
		maxBuffer: Infinity,
	});
	running.child.stdin.end();
	await running.finally(simulator.close);
	const largestPrompt = Math.max(...simulator.ledger().map(({ usage }) => promptTokens(usage)));
	return { main: requests[0], child: requests.find(isChild), largestPrompt };
}

describe("real Codex obeys the advice", { timeout: 60_000 }, () => {
	test("on its subagents' model, its instructions and its speed", async () => {
		const observe = ({ main, child }) => ({
			models: [main.model, child.model],
			told: JSON.stringify(main.body).includes("Do not start default subagents."),
			tier: main.body.service_tier,
		});
		const before = await follow({}, { config: { service_tier: "fast" } });
		expect(observe(before)).toEqual({ models: [MODEL, MODEL], told: false, tier: "priority" });
		const wish = { agentType: "default", model: SMALLER };
		const after = await follow({ "cheaper-model": wish, "work-inline": wish });
		expect(observe(after)).toEqual({ models: [MODEL, SMALLER], told: true, tier: undefined });
	});

	test("on the model of a named agent, in a new file with just the fields that are asked for", async () => {
		const { action } = findRemedy("codex", "cheaper-model", { agentType: "explorer", model: SMALLER });
		const [, file, line, needs] = /^In (\S+), set (.*)\. A new file also needs (.*)\.$/.exec(action);
		const text = [line, ...needs.split(/, | and /).map((field) => `${field} = "explorer"`)].join("\n");
		const { main, child } = await follow({}, { policy: spawning("explorer"), files: { [file]: text } });
		expect([main.model, child.model]).toEqual([MODEL, SMALLER]);
	});

	test("to compact at the size that was replayed", async () => {
		const step = 10_000;
		const largestPrompt = async (advice) => {
			let left = 18;
			const toolCalls = [{ name: "list_agents", input: {} }];
			const policy = ({ tools }) =>
				left-- > 0 && tools.length > 0 ? { text: "word ".repeat(step * 0.72), toolCalls } : { text: "Done." };
			return (await follow(advice, { policy })).largestPrompt;
		};
		expect(Math.abs((await largestPrompt({ "long-context": {} })) - COMPACT_AT_TOKENS)).toBeLessThan(1.5 * step);
		expect(await largestPrompt({})).toBeGreaterThan(COMPACT_AT_TOKENS + 2 * step);
	});
});
