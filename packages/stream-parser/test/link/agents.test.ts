import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { foldEvents } from "@fanmeter/events";
import { capture } from "@fanmeter/samples/captures";
import { at, folderOf, prompt, reply, result, spawn, usage } from "@fanmeter/samples/transcripts";
import { expect, test } from "vitest";
import { MAX_DEPTH } from "../../src/limits.js";
import { findHistories, readRuns } from "../../src/node.js";
import { scan, summary } from "../scan.js";

const calls = (...content) => reply("m1", usage(1, 1), { content, stop_reason: "tool_use" });
const own = (stop_reason) => [reply("m2", usage(2, 2), { agentId: "a", second: 1, stop_reason })];
const launched = result("c", { agentId: "a", status: "async_launched" }, { second: 1 });
const later = reply("m3", usage(3, 3), { second: 9 });
const notified = (status) =>
	prompt(`<task-notification><task-id>a</task-id><status>${status}</status></task-notification>`, { second: 5 });

test.each([
	{ when: "nothing shows its end", after: [], stop: "tool_use", want: "running" },
	{ when: "its parent goes on beside it", after: [launched, later], stop: "tool_use", want: "running" },
	{ when: "its parent went on without its result", after: [later], stop: "tool_use", want: "unknown" },
	{ when: "it gave its last reply", after: [], stop: "end_turn", want: "completed" },
	{ when: "its call returned", after: [result("c", { agentId: "a" }, { second: 2 })], stop: null, want: "completed" },
	{ when: "it was killed", after: [launched, notified("killed")], stop: "tool_use", want: "cancelled" },
])("a subagent is $want when $when", async ({ after, stop, want }) => {
	const folder = folderOf({
		"s.jsonl": [calls(spawn("c", "Plan")), ...after],
		"s/subagents/agent-a.jsonl": own(stop),
		"s/subagents/agent-a.meta.json": '{"toolUseId":"c"}',
	});
	const { ledger, runs } = await readRuns([folder]);
	expect(ledger.flatMap(({ agents }) => agents)[1].status).toBe(want);
	// Events finish every agent.
	expect(foldEvents(runs[0].events).agents[1].status).toBe(want === "running" ? "unknown" : want);
});

test("a forked skill's agent has its goal, its call and its end", async () => {
	const { runs } = await readRuns([capture("2.1.358/skill").projects]);
	const { agents, tool_calls } = foldEvents(runs[0].events);
	const call = tool_calls.find(({ name }) => name === "Skill");
	expect(agents[1]).toMatchObject({ status: "completed", tool_call_id: call.id, goal: expect.stringMatching(/\w/) });
});

test("teammates are tied to their spawns by name, whatever their order", async () => {
	const named = (id, name) => ({ ...spawn(id), input: { prompt: "Same words", name } });
	const spawned = (id) => result(id, { status: "teammate_spawned" });
	const { ledger } = await scan([
		folderOf({
			"s.jsonl": [calls(named("c1", "ann"), named("c2", "bo")), spawned("c1"), spawned("c2")],
			"s/subagents/agent-a.jsonl": [reply("m2", usage(2, 2), { agentId: "a" })],
			"s/subagents/agent-a.meta.json": '{"name":"bo"}',
			"s/subagents/agent-b.jsonl": [reply("m3", usage(3, 3), { agentId: "b" })],
			"s/subagents/agent-b.meta.json": '{"name":"ann"}',
		}),
	]);
	const ties = ledger
		.flatMap(({ agents }) => agents)
		.slice(1)
		.map(({ id, spawn, background }) => `${id} ${spawn.tool_call_id} ${background}`);
	expect(ties.sort()).toEqual(["a c2 true", "b c1 true"]);
});

test("compactions and warm-ups are upkeep, but a call that asks for a warm-up is a delegation", async () => {
	const file = (agentId, goal, more) => [
		...(goal ? [prompt(goal, { agentId, parentUuid: null })] : []),
		reply(`m-${agentId}`, usage(1, 1), { agentId, ...more }),
	];
	const { ledger } = await scan([
		folderOf({
			"s.jsonl": [calls(spawn("c", "Plan", "Warmup")), result("c", { agentId: "asked" })],
			"agent-acompact-1.jsonl": file("acompact-1", "Summarise"),
			"agent-asked.jsonl": file("asked", "Warmup"),
			"agent-silent.jsonl": file("silent", null, { version: "2.0.50" }),
			"agent-warm.jsonl": file("warm", "Warmup"),
		}),
	]);
	expect(Object.fromEntries(ledger.flatMap(({ agents }) => agents).map(({ id, thread }) => [id, thread]))).toEqual({
		main: "main",
		"acompact-1": "upkeep",
		asked: "subagent",
		silent: "upkeep",
		warm: "upkeep",
	});
});

test("a session that nests past the limit is named and billed, and so are the others", async () => {
	const chain = Array.from({ length: MAX_DEPTH + 2 }, (_, depth) =>
		reply(`d${depth}`, usage(1, 1), {
			agentId: depth > 0 ? `a${depth}` : undefined,
			content: [spawn(`c${depth + 1}`, "Plan")],
		}),
	);
	const links = chain.slice(1).map((_, depth) => result(`c${depth + 1}`, { agentId: `a${depth + 1}` }));
	const other = reply("m1", usage(1, 1), { sessionId: "t" });
	const read = await readRuns([folderOf({ "s.jsonl": [...chain, ...links], "t.jsonl": [other] })]);
	expect(read.warnings).toEqual([{ code: "too-deep", message: expect.stringMatching(/^Session s has/) }]);
	expect(summary(read)).toHaveLength(MAX_DEPTH + 3);
});

test("a file that no source knows is named", async () => {
	const { warnings } = await scan([folderOf({ "s.jsonl": [calls()], "notes.jsonl": [{ note: 1 }] })]);
	expect(warnings).toEqual([{ code: "unrecognised", message: expect.stringContaining("notes.jsonl") }]);
});

test.each([
	{ platform: "darwin", data: "Library/Application Support" },
	{ platform: "win32", data: "AppData/Roaming" },
	{ platform: "linux", data: ".config" },
])("$platform: the desktop app's history is found and dated, and counts once", async ({ platform, data }) => {
	const session = `${data}/Claude/local-agent-mode-sessions/account/org/local_1`;
	const stored = reply("msg_1", usage(1, 1), { second: 1 });
	const audited = (row, second) => ({
		type: "assistant",
		session_id: "s",
		message: row.message,
		_audit_timestamp: at(second),
	});
	const home = folderOf({
		[`${session}/.claude/projects/app/s.jsonl`]: [stored],
		[`${session}/audit.jsonl`]: [audited(stored, 1), audited(reply("msg_2", usage(2, 2)), 2)],
	});
	writeFileSync(join(home, session, "users-own.jsonl"), "{}\n");
	const { paths } = findHistories({ env: {}, home, platform }).find(({ source }) => source === "claude-code");
	const { ledger, warnings } = await scan(paths);
	expect(ledger.flatMap(({ agents }) => agents)[0].records.map(({ time }) => new Date(time).toISOString())).toEqual([
		at(1),
		at(2),
	]);
	expect(warnings).toEqual([]);
});

test("a repository's worktrees name it, and a session has its title or else its first prompt", async () => {
	const root = folderOf({ "app/.git/HEAD": "", "tree/.git": "gitdir: ../app/.git/worktrees/tree\n" });
	const session = (sessionId, cwd, ...more) => [
		prompt("<local-command-caveat>Ignore</local-command-caveat>", { sessionId, cwd }),
		prompt("Fix the\ncart", { sessionId, cwd }),
		reply(`msg_${sessionId}`, usage(1, 1), { sessionId, cwd }),
		...more,
	];
	const titles = [
		{ type: "custom-title", sessionId: "t", customTitle: "Mine" },
		{ type: "ai-title", sessionId: "t", aiTitle: "Made up" },
	];
	const { ledger } = await scan([
		folderOf({
			"s.jsonl": session("s", join(root, "tree")),
			"t.jsonl": session("t", join(root, "app/.claude/worktrees/gone"), ...titles),
		}),
	]);
	expect(ledger.map((session) => [session.repository, session.title])).toEqual([
		[join(root, "app"), "Fix the cart"],
		[join(root, "app"), "Mine"],
	]);
});
