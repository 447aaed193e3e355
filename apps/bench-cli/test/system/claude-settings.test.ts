import { promptTokens } from "@fanmeter/events";
import { startSimulator } from "@fanmeter/simulator";
import { beforeAll, describe, expect, test } from "vitest";
import { LEAN_FLOOR_TOKENS } from "../../../../packages/analysis/src/advice/changes/kinds/agent-floor.js";
import { findRemedy } from "../../../../packages/analysis/src/advice/recommend/remedy.js";
import { tempDir } from "../cli.js";
import { runClaude } from "./claude.js";
import { takeAdvice } from "./take-advice.js";

const [OLDER, MODEL, SMALLER] = ["claude-opus-4-8", "claude-opus-5-6", "claude-sonnet-5-6"];
/** One MCP server with one tool, which is loaded whether or not it is searched for. */
const SERVER = `require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
	const { id, method, params } = JSON.parse(line);
	const started = { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: "t", version: "1" } };
	const result = method === "initialize" ? started : { tools: [{ name: "find", inputSchema: { type: "object" } }] };
	if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, result }));
});`;
const FILES = {
	".claude/agents/scout.md": "---\nname: scout\ndescription: Looks: far and wide\n---\nTHE PACK\n",
	"~/.claude/skills/rare/SKILL.md": "---\nname: rare\ndescription: A RARE SKILL\n---\nDo it.\n",
	"~/.claude.json": JSON.stringify({
		mcpServers: { tracker: { command: process.execPath, args: ["-e", SERVER], alwaysLoad: true } },
	}),
};

const calling = (name, input) => (request) =>
	request.headers["x-claude-code-agent-id"] || request.toolResults.length > 0
		? { text: "Done." }
		: { toolCalls: [{ name, input }] };
const spawning = (subagent_type) =>
	calling("Agent", { description: "Look", prompt: "Look.", subagent_type, run_in_background: false });
const of = (agent_type) => ({ agent_type });

/** What real Claude Code sends, and is billed, once each change is written to the files that its advice names. */
async function follow(changes, { policy = spawning("scout"), files = {}, args = [] } = {}) {
	const [home, cwd] = [tempDir(), tempDir()];
	takeAdvice("claude-code", changes, { ...FILES, ...files }, { home, cwd });
	const requests = [];
	const simulator = await startSimulator({
		speed: Infinity,
		policy: (request) => requests.push(request) && policy(request),
	});
	await runClaude(["Go.", ...args], { url: simulator.url, home, cwd }).finally(simulator.close);
	const all = simulator.ledger().map(({ usage, agent_id }, index) => {
		const lifetime = usage.cache_write_1h_tokens > 0 ? "1h" : "5m";
		const text = JSON.stringify(requests[index].body);
		return { ...requests[index], text, isChild: agent_id !== null, lifetime, tokens: promptTokens(usage) };
	});
	return { all, main: all[0], child: all.find(({ isChild }) => isChild) };
}

const withSettings = (values) => ({ files: { "~/.claude/settings.json": JSON.stringify(values) } });

describe("real Claude Code obeys the advice", () => {
	let plain = null;
	beforeAll(async () => {
		plain = await follow([]);
	});

	test.each([
		{ scope: "main", main: "1h", child: "5m" },
		{ scope: "subagents", main: "5m", child: "1h" },
		{ scope: of("scout"), main: "5m", child: "1h" },
	])("on the cache lifetime of $scope, both ways", async ({ scope, main, child }) => {
		const lifetimes = (run) => ({ main: run.main.lifetime, child: run.child.lifetime });
		const keepFor = (lifetime) => [{ code: "cache-lifetime", scope, lifetime }];
		expect(lifetimes(plain)).toEqual({ main: "5m", child: "5m" });
		expect(lifetimes(await follow(keepFor("1h")))).toEqual({ main, child });
		const shortened = await follow(keepFor("5m"), withSettings({ env: { ENABLE_PROMPT_CACHING_1H: "1" } }));
		expect(lifetimes(shortened)).toEqual({ main: child, child: main });
	});

	test.each(["scout", "Explore", "Plan", "general-purpose"])("on the model and the tools of %s", async (type) => {
		const changes = [
			{ code: "cheaper-model", scope: of(type), model: SMALLER },
			{ code: "agent-floor", scope: of(type), tools: ["Bash", "Read"] },
		];
		const { main, child } = await follow(changes, { policy: spawning(type) });
		expect([main.model, plain.child.model, child.model]).toEqual([MODEL, MODEL, SMALLER]);
		expect(plain.child.tokens).toBeGreaterThan(2 * LEAN_FLOOR_TOKENS);
		expect(child.tokens).toBeLessThan(1.1 * LEAN_FLOOR_TOKENS);
	});

	test("on the model of a workflow's agents", async () => {
		const script = 'export const meta = { name: "w", description: "d" };\nreturn await agent("Look.");';
		const options = {
			policy: calling("Workflow", { script }),
			...withSettings({ permissions: { allow: ["Workflow"] } }),
		};
		const { main, child } = await follow(
			[{ code: "cheaper-model", scope: of("workflow-subagent"), model: SMALLER }],
			options,
		);
		expect([main.model, child.model]).toEqual([MODEL, SMALLER]);
	});

	test("on the main thread's model, and its effort on that model and the one before", async () => {
		const effort = { code: "effort", scope: "main", effort: "low", models: [OLDER, MODEL] };
		const observe = ({ main }) => [main.model, main.body.output_config.effort];
		const own = withSettings({ model: OLDER, effortLevel: "high" });
		expect(observe(plain)).toEqual([MODEL, "medium"]);
		expect(observe(await follow([effort], own))).toEqual([OLDER, "low"]);
		expect(observe(await follow([effort, { code: "main-model", scope: "main", model: MODEL }], own))).toEqual([
			MODEL,
			"low",
		]);
	});

	test("to leave a tool, an MCP server and a skill out of the prefix", async () => {
		const parts = ["tool Workflow", "tool ScheduleWakeup", "mcp tracker", "skill rare"];
		const marks = ['"name":"Workflow"', '"name":"ScheduleWakeup"', "mcp__tracker__find", "A RARE SKILL"];
		const carried = ({ main }) => marks.filter((mark) => main.text.includes(mark));
		expect([carried(plain), carried(await follow([{ code: "prefix", scope: "main", parts }]))]).toEqual([marks, []]);
	});

	test("to tell the parent its rules, and to start the reader with no tool that edits", async () => {
		const changes = [
			{ code: "delegate-reading", scope: "main", tokens: 10_000, model: "claude-haiku-4-5" },
			{ code: "shared-prefix", scope: of("scout") },
		];
		const { main, child } = await follow(changes, { policy: spawning("reader") });
		const rules = ["more than 10,000 tokens", "start one first"];
		expect([plain.main, main].map(({ text }) => rules.filter((rule) => text.includes(rule)))).toEqual([[], rules]);
		expect(child.model).toContain("claude-haiku-4-5");
		expect(child.body.tools.map(({ name }) => name)).not.toContain("Edit");
		expect(plain.child.system).toContain("THE PACK");
	});

	test("not to start a type", async () => {
		const { child, all } = await follow([{ code: "work-inline", scope: of("scout") }]);
		expect(child).toBeUndefined();
		expect(all.at(-1).toolResults).toMatchObject([{ isError: true, text: expect.stringContaining("Agent(scout)") }]);
	});

	test("to compact at the size that was replayed", async () => {
		const [tokens, step] = [100_000, 10_000];
		const largestPrompt = async (changes) => {
			let left = 12;
			const toolCalls = [{ name: "Read", input: { file_path: ".claude/agents/scout.md" } }];
			const policy = () => (left-- > 0 ? { text: "word ".repeat(step * 0.72), toolCalls } : { text: "Done." });
			return Math.max(...(await follow(changes, { policy })).all.map((request) => request.tokens));
		};
		expect(Math.abs((await largestPrompt([{ code: "long-context", scope: "main", tokens }])) - tokens)).toBeLessThan(
			step,
		);
		expect(await largestPrompt([])).toBeGreaterThan(tokens + 2 * step);
	});

	// A scripted run takes this setting from nowhere else.
	test("to turn fast mode off", async () => {
		const { values } = findRemedy("claude-code", { code: "fast-mode", scope: "all" }).setting;
		const speed = async (own) => (await follow([], { args: ["--settings", JSON.stringify(own)] })).main.body.speed;
		expect([await speed({ fastMode: true }), await speed(values)]).toEqual(["fast", undefined]);
	});
});
