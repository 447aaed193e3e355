import { join } from "node:path";
import { runInNewContext } from "node:vm";
import { describe, expect, test, vi } from "vitest";
import { fanmeter, tempDir } from "../cli.js";
import { folderOf, prompt, reply, result, spawn, usage } from "../history/data.js";

const dollars = (usd) => usage(usd * 1e6, 0);
/** $3 so far, of which one finished subagent took $1. */
const transcript = join(
	folderOf({
		"s.jsonl": [
			prompt("Go"),
			reply("m1", dollars(1), { content: [spawn("c", "Explore")] }),
			result("c", { agentId: "a", status: "completed" }),
			reply("m2", dollars(1)),
		],
		"s/subagents/agent-a.jsonl": [prompt("Look", { agentId: "a" }), reply("a1", dollars(1), { agentId: "a" })],
	}),
	"s.jsonl",
);

async function guard(flags, hook = {}, HOME = tempDir()) {
	const input =
		typeof hook === "string"
			? hook
			: JSON.stringify({ transcript_path: transcript, tool_name: "Agent", tool_use_id: "next", ...hook });
	const { stdout, exitCode } = await fanmeter(["guard", ...flags.split(" ")], { input, env: { HOME } });
	expect(exitCode).toBe(0);
	return stdout ? JSON.parse(stdout) : {};
}

test.each([
	{ flags: "--max-usd 3", reason: /cost \$3\.00, and its limit is \$3\.00\. .* yourself/ },
	{ flags: "--max-agents 1", reason: /started 1 subagent, and its limit is 1\. .* yourself/ },
])("$flags denies", async ({ flags, reason }) => {
	expect((await guard(flags)).hookSpecificOutput).toEqual({
		hookEventName: "PreToolUse",
		permissionDecision: "deny",
		permissionDecisionReason: expect.stringMatching(reason),
	});
});

test("under its limits, and of a tool that spawns nothing, it says nothing", async () => {
	expect([
		await guard("--max-usd 3.01 --max-agents 2"),
		await guard("--max-agents 0", { tool_name: "TaskCreate" }),
	]).toEqual([{}, {}]);
});

test("spawns that ask at once each count the earlier ones at a subagent's usual cost, and a denied one takes no place", async () => {
	const HOME = tempDir();
	const answers = await Promise.all(
		Array.from({ length: 8 }, (_, index) => guard("--max-usd 5.5", { tool_use_id: `c${index}` }, HOME)),
	);
	expect(answers.filter((answer) => !answer.hookSpecificOutput)).toEqual([{}, {}, {}]);
	expect(await guard("--max-agents 5", {}, HOME)).toEqual({});
	expect(await guard("--max-agents 5", {}, HOME)).toEqual({});
	expect(await guard("--max-agents 5", { tool_use_id: "last" }, HOME)).toHaveProperty("hookSpecificOutput");
});

test.each([
	{ fault: "input that is no JSON", hook: "{", why: /transcript_path/ },
	{ fault: "a missing transcript", hook: { transcript_path: "none.jsonl" }, why: /none\.jsonl/ },
])("with $fault it allows, and says why", async ({ hook, why }) => {
	expect(await guard("--max-usd 1", hook)).toEqual({ systemMessage: expect.stringMatching(why) });
});

test("with no limit it exits 1, which blocks nothing", async () => {
	expect(await fanmeter(["guard"], { input: "" })).toMatchObject({
		exitCode: 1,
		stderr: expect.stringMatching(/--max-usd/),
	});
});

test("a model with no price counts at a dear one's rates", async () => {
	const transcript_path = join(folderOf({ "s.jsonl": [reply("m", dollars(1), { model: "own" })] }), "s.jsonl");
	const { hookSpecificOutput } = await guard("--max-usd 10", { transcript_path });
	expect(hookSpecificOutput.permissionDecisionReason).toMatch(/about \$10\.00 \(own has no known price/);
});

test("a spawn that the user refused gives up its place", async () => {
	const refused = [{ type: "tool_result", tool_use_id: "c", is_error: true, content: "No" }];
	const rows = [reply("m", dollars(1), { content: [spawn("c", "Explore")] }), prompt(refused)];
	const [transcript_path, HOME] = [join(folderOf({ "s.jsonl": rows }), "s.jsonl"), tempDir()];
	await guard("--max-agents 1", { transcript_path, tool_use_id: "c" }, HOME);
	expect(await guard("--max-agents 1", { transcript_path }, HOME)).toEqual({});
});

describe("a workflow", () => {
	const SCRIPT = "return Promise.allSettled([1, 2, 3, 4, 5].map((n) => agent(n))) // five";
	const start = async (flags, tool_input) =>
		(await guard(flags, { tool_name: "Workflow", tool_input })).hookSpecificOutput;
	async function countAgents({ updatedInput }) {
		const agent = vi.fn();
		await runInNewContext(`(async () => { ${updatedInput.script} })()`, { agent });
		return agent.mock.calls.length;
	}

	test("starts no more agents than either limit has room for", async () => {
		expect(await countAgents(await start("--max-agents 4", { script: SCRIPT }))).toBe(3);
		expect(await countAgents(await start("--max-agents 4 --max-usd 5", { script: SCRIPT }))).toBe(2);
	});

	test("that is run again from its file gets today's room", async () => {
		const { updatedInput } = await start("--max-agents 2", { script: SCRIPT });
		const scriptPath = join(folderOf({ "w.js": updatedInput.script }), "w.js");
		const again = await start("--max-agents 5", { scriptPath, args: [1] });
		expect([Object.keys(again.updatedInput), await countAgents(again)]).toEqual([["args", "script"], 4]);
	});

	test.each([{ name: "saved" }, { script: "await workflow('saved')" }])("of %j is left to the user", async (input) => {
		expect((await start("--max-agents 4", input)).permissionDecision).toBe("ask");
	});

	test.each([
		{ flags: "--max-usd 3", tool_name: "Bash", agent_id: "a", stops: true },
		{ flags: "--max-usd 3", tool_name: "StructuredOutput", agent_id: "a", stops: false },
		{ flags: "--max-agents 1", tool_name: "Bash", agent_id: "a", stops: false },
		{ flags: "--max-agents 1", tool_name: "Bash", agent_id: "b", stops: true },
	])("under $flags, its agent $agent_id stops at $tool_name: $stops", async ({ flags, stops, ...hook }) => {
		const answer = await guard(flags, { ...hook, agent_type: "workflow-subagent" });
		expect(answer.continue).toBe(stops ? false : undefined);
	});
});
