import { promptTokens } from "@fanmeter/events";
import { startSimulator } from "@fanmeter/simulator";
import { beforeAll, describe, expect, test } from "vitest";
import { COMPACT_AT_TOKENS, LEAN_FLOOR_TOKENS } from "../../../../packages/analysis/src/advice/changes/changes.js";
import { findRemedy } from "../../../../packages/analysis/src/advice/recommend/clients.js";
import { tempDir } from "../cli.js";
import { runClaude } from "./claude.js";
import { takeAdvice } from "./take-advice.js";

const MODEL = "claude-opus-4-8";
const SCOUT = { ".claude/agents/scout.md": "---\nname: scout\ndescription: Looks: far and wide\n---\nTHE PACK\n" };

const spawning = (subagent_type) => (request) => {
	if (request.headers["x-claude-code-agent-id"] || request.toolResults.length > 0) return { text: "Done." };
	const input = { description: "Look", prompt: "Look.", subagent_type, run_in_background: false };
	return { toolCalls: [{ name: "Agent", input }] };
};

/** What real Claude Code sends, and is billed, once each piece of advice is written to the file that it names. */
async function follow(advice, { type = "scout", policy = spawning(type), files = SCOUT, args = [] } = {}) {
	const [home, cwd] = [tempDir(), tempDir()];
	takeAdvice("claude-code", advice, files, { home, cwd });
	const requests = [];
	const simulator = await startSimulator({
		speed: Infinity,
		policy: (request) => requests.push(request) && policy(request),
	});
	await runClaude(["Go.", "--model", MODEL, ...args], { url: simulator.url, home, cwd }).finally(simulator.close);
	const all = simulator.ledger().map(({ usage, agent_id }, index) => {
		const lifetime = usage.cache_write_1h_tokens > 0 ? "1h" : "5m";
		return { ...requests[index], isChild: agent_id !== null, lifetime, tokens: promptTokens(usage) };
	});
	return { all, main: all[0], child: all.find(({ isChild }) => isChild) };
}

describe("real Claude Code obeys the advice", { timeout: 60_000 }, () => {
	let plain = null;
	beforeAll(async () => {
		plain = await follow({});
	}, 60_000);

	test.each([
		{ whose: "the main thread's", agentType: null, main: "1h", child: "5m" },
		{ whose: "all subagents'", agentType: undefined, main: "5m", child: "1h" },
		{ whose: "one agent type's", agentType: "scout", main: "5m", child: "1h" },
	])("on $whose cache lifetime, both ways", async ({ agentType, main, child }) => {
		const lifetimes = (run) => ({ main: run.main.lifetime, child: run.child.lifetime });
		expect(lifetimes(plain)).toEqual({ main: "5m", child: "5m" });
		expect(lifetimes(await follow({ "cache-lifetime": { agentType, lifetime: "1h" } }))).toEqual({ main, child });

		const args = ["--settings", JSON.stringify({ env: { ENABLE_PROMPT_CACHING_1H: "1" } })];
		const shortened = await follow({ "cache-lifetime": { agentType, lifetime: "5m" } }, { args });
		expect(lifetimes(shortened)).toEqual({ main: child, child: main });
	});

	test.each(["scout", "Explore", "Plan", "general-purpose"])("on the model and the tools of %s", async (type) => {
		const wish = { agentType: type, model: "claude-sonnet-5-6" };
		const { main, child } = await follow({ "cheaper-model": wish, "agent-floor": wish }, { type });
		expect([main.model, plain.child.model, child.model]).toEqual([MODEL, MODEL, wish.model]);
		expect(plain.child.tokens).toBeGreaterThan(2 * LEAN_FLOOR_TOKENS);
		expect(child.tokens).toBeLessThan(LEAN_FLOOR_TOKENS);
	});

	test("not to start a type", async () => {
		const { child, all } = await follow({ "work-inline": { agentType: "scout" } });
		expect(child).toBeUndefined();
		expect(all.at(-1).toolResults).toMatchObject([{ isError: true, text: expect.stringContaining("Agent(scout)") }]);
	});

	test("to give the parent an instruction, and a subagent a pack", async () => {
		const { main, child } = await follow({ "shared-prefix": { agentType: "scout" } });
		expect(JSON.stringify(main.body)).toContain("start one first");
		expect(JSON.stringify(plain.main.body)).not.toContain("start one first");
		expect(child.system).toContain("THE PACK");
	});

	test("to compact at the size that was replayed", async () => {
		const step = 10_000;
		const largestPrompt = async (advice) => {
			let left = 17;
			const toolCalls = [{ name: "Read", input: { file_path: ".claude/agents/scout.md" } }];
			const policy = () => (left-- > 0 ? { text: "word ".repeat(step * 0.72), toolCalls } : { text: "Done." });
			return Math.max(...(await follow(advice, { policy })).all.map(({ tokens }) => tokens));
		};
		expect(Math.abs((await largestPrompt({ "long-context": {} })) - COMPACT_AT_TOKENS)).toBeLessThan(step);
		expect(await largestPrompt({})).toBeGreaterThan(COMPACT_AT_TOKENS + 2 * step);
	});

	test("to turn fast mode off", async () => {
		const setting = /"fastMode": \w+/.exec(findRemedy("claude-code", "fast-mode", {}).action)[0];
		const speed = async (text) => (await follow({}, { args: ["--settings", `{${text}}`] })).main.body.speed;
		expect([await speed('"fastMode": true'), await speed(setting)]).toEqual(["fast", undefined]);
	});
});
