import { join } from "node:path";
import { expect, test } from "vitest";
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
	{
		fault: "a model with no price",
		hook: { transcript_path: join(folderOf({ "s.jsonl": [reply("m", dollars(9), { model: "own" })] }), "s.jsonl") },
		why: /no known price/,
	},
])("with $fault it allows, and says why", async ({ hook, why }) => {
	expect(await guard("--max-usd 1", hook)).toEqual({ systemMessage: expect.stringMatching(why) });
});

test("with no limit it exits 1, which blocks nothing", async () => {
	expect(await fanmeter(["guard"], { input: "" })).toMatchObject({
		exitCode: 1,
		stderr: expect.stringMatching(/--max-usd/),
	});
});
