import { join } from "node:path";
import { promptTokens } from "@fanmeter/events";
import { startSimulator } from "@fanmeter/simulator";
import { execa } from "execa";
import { quote } from "shell-quote";
import { stringify } from "smol-toml";
import { describe, expect, test, vi } from "vitest";
import { tempDir } from "../cli.js";
import { takeAdvice } from "./take-advice.js";

const CODEX = join(import.meta.dirname, "../../../../tools/codex/node_modules/@openai/codex/bin/codex.js");
const [MODEL, NEWER, SMALLER] = ["gpt-6-sol", "gpt-6.2-sol", "gpt-6-luna"];
const of = (agent_type) => ({ agent_type });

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

const scripted =
	(...args) =>
	(options) =>
		execa(process.execPath, [CODEX, "exec", "--json", "--skip-git-repo-check", ...args], {
			...options,
			stdin: "ignore",
		});

/** Its terminal interface, until it has sent a request. */
async function inTerminal(options, requests) {
	const line = `stty rows 40 cols 100; exec ${quote([process.execPath, CODEX, "Go."])}`;
	const terminal = execa("script", ["-qec", line, "/dev/null"], {
		...options,
		reject: false,
		forceKillAfterDelay: 2000,
	});
	terminal.stdout.on("data", (text) => text.includes("\u001b[6n") && terminal.stdin.write("\u001b[1;1R"));
	try {
		await vi.waitFor(() => expect(requests).not.toEqual([]), { timeout: 120_000 });
	} finally {
		terminal.kill();
		await terminal;
	}
}

/** What real Codex sends, and is billed, once each change is written to the files that its advice names. */
async function follow(changes, { policy = spawning(), run = scripted("Go.") } = {}) {
	const [home, cwd, requests] = [tempDir(), tempDir(), []];
	const isChild = ({ headers }) => headers["thread-id"] !== requests[0].headers["thread-id"];
	const simulator = await startSimulator({
		speed: Infinity,
		policy: (request) => requests.push(request) && policy(request, isChild(request)),
	});
	const config = stringify({
		model: MODEL,
		model_provider: "simulator",
		model_providers: { simulator: { name: "simulator", base_url: `${simulator.url}/v1`, wire_api: "responses" } },
		check_for_update_on_startup: false,
		analytics: { enabled: false },
		features: { apps: false, plugins: false },
		projects: { [cwd]: { trust_level: "trusted" } },
	});
	takeAdvice("codex", changes, { "~/.codex/config.toml": config }, { home, cwd });
	// Whatever else it would fetch goes to the simulator, which refuses it.
	const proxies = { HTTPS_PROXY: simulator.url, HTTP_PROXY: simulator.url, NO_PROXY: "127.0.0.1" };
	const env = { PATH: "/usr/bin:/bin", HOME: home, TMPDIR: tempDir(), TERM: "xterm", ...proxies };
	await run({ cwd, env, extendEnv: false }, requests).finally(simulator.close);
	const largestPrompt = Math.max(...simulator.ledger().map(({ usage }) => promptTokens(usage)));
	return { main: requests[0], child: requests.find(isChild), largestPrompt };
}

describe("real Codex obeys the advice", () => {
	test("on its model, its effort, its subagents' model and its instructions", async () => {
		const observe = ({ main, child }) => ({
			models: [main.model, child.model],
			effort: main.body.reasoning.effort,
			told: JSON.stringify(main.body).includes("Do not start default subagents."),
		});
		expect(observe(await follow([]))).toEqual({ models: [MODEL, MODEL], effort: "medium", told: false });
		const after = await follow([
			{ code: "main-model", scope: "main", model: NEWER },
			{ code: "effort", scope: "main", effort: "low" },
			{ code: "cheaper-model", scope: of("default"), model: SMALLER },
			{ code: "work-inline", scope: of("default") },
		]);
		expect(observe(after)).toEqual({ models: [NEWER, SMALLER], effort: "low", told: true });
	});

	test.each([
		{ type: "explorer", change: { code: "cheaper-model", scope: of("explorer"), model: SMALLER } },
		{ type: "reader", change: { code: "delegate-reading", scope: "main", tokens: 10_000, model: SMALLER } },
	])("on a new file for the agent $type", async ({ type, change }) => {
		const { main, child } = await follow([change], { policy: spawning(type) });
		expect([main.model, child.model]).toEqual([MODEL, SMALLER]);
		expect(JSON.stringify(child.body)).toContain("Change no file.");
	});

	test("on the model of a review", async () => {
		const options = { policy: () => ({ text: "Done." }), run: scripted("review", "Look it over.") };
		const model = async (changes) => (await follow(changes, options)).main.model;
		const change = { code: "cheaper-model", scope: of("review"), model: SMALLER };
		expect([await model([]), await model([change])]).toEqual([MODEL, SMALLER]);
	});

	test("to turn fast mode off in its terminal interface, where that is on with no setting", async () => {
		const options = { policy: () => ({ text: "Done." }), run: inTerminal };
		const tier = async (changes) => (await follow(changes, options)).main.body.service_tier;
		expect([await tier([]), await tier([{ code: "fast-mode", scope: "all" }])]).toEqual(["priority", undefined]);
	});

	test("to compact at the size that was replayed", async () => {
		const [tokens, step] = [100_000, 10_000];
		const largestPrompt = async (changes) => {
			let left = 13;
			const toolCalls = [{ name: "list_agents", input: {} }];
			const policy = ({ tools }) =>
				left-- > 0 && tools.length > 0 ? { text: "word ".repeat(step * 0.72), toolCalls } : { text: "Done." };
			return (await follow(changes, { policy })).largestPrompt;
		};
		expect(Math.abs((await largestPrompt([{ code: "long-context", scope: "main", tokens }])) - tokens)).toBeLessThan(
			1.5 * step,
		);
		expect(await largestPrompt([])).toBeGreaterThan(tokens + 2 * step);
	});
});
