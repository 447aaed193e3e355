import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fanmeter, tempDir } from "../cli.js";
import { folderOf, prompt, reply, result, spawn, usage } from "../history/data.js";

const statusline = async (transcript_path, HOME = tempDir(), more = {}) =>
	(await fanmeter(["statusline"], { input: JSON.stringify({ transcript_path, ...more }), env: { HOME } })).stdout;
const minutesAgo = (minutes) => ({ timestamp: new Date(Date.now() - minutes * 60_000).toISOString() });
const written = (lifetime) =>
	usage(0, 0, {
		cache_creation_input_tokens: 100_000,
		cache_creation: { [`ephemeral_${lifetime}_input_tokens`]: 100_000 },
	});

test("it gives the cost, the subagents at work, and when the cache goes cold, and follows the file", async () => {
	const [then, HOME] = [minutesAgo(10), tempDir()];
	const child = { agentId: "a", ...minutesAgo(1) };
	const folder = folderOf({
		"s.jsonl": [
			prompt("Go", then),
			reply("m", written("1h"), { ...then, content: [spawn("c", "Explore")], stop_reason: "tool_use" }),
		],
		"s/subagents/agent-a.jsonl": [
			prompt("Look", child),
			reply("a", usage(600_000, 0), {
				...child,
				stop_reason: "tool_use",
				content: [{ type: "tool_use", id: "t", name: "Bash", input: {} }],
			}),
		],
		"s/subagents/agent-a.meta.json": '{"toolUseId":"c"}',
	});
	const cold = new Date(Date.parse(then.timestamp) + 3_600_000).toISOString().slice(11, 16);
	const transcript = join(folder, "s.jsonl");
	expect(await statusline(transcript, HOME)).toBe(
		`$0.8000 · subagents 75%, 1 running · cache cold at ${cold} (next request +$0.1900)`,
	);
	// A parent that goes on without its child's result has lost that child.
	appendFileSync(transcript, `${JSON.stringify(reply("m2", written("5m"), minutesAgo(6)))}\n`);
	expect(await statusline(transcript, HOME)).toBe(
		"$0.9250 · subagents 65%, 0 running · cache is cold (next request +$0.1150)",
	);
});

test("an agent that has been silent for long runs no more", async () => {
	const folder = folderOf({
		"s.jsonl": [reply("m", usage(1e6, 0), { content: [spawn("c", "Explore")] })],
		"s/subagents/agent-a.jsonl": [prompt("Look", { agentId: "a" })],
	});
	expect(await statusline(join(folder, "s.jsonl"))).toMatch(/, 0 running$/);
});

test("a turn is added to the last line, and a path serves in place of the JSON", async () => {
	const [transcript, HOME] = [join(folderOf({ "s.jsonl": [reply("msg_1", usage(1e5, 0))] }), "s.jsonl"), tempDir()];
	expect(await statusline(transcript, HOME)).toBe("$0.1000 · no subagents");
	appendFileSync(transcript, `${JSON.stringify(reply("msg_2", usage(1e5, 1e4)))}\n`);
	expect(await statusline(transcript, HOME)).toBe("$0.2500 · no subagents");
	expect((await fanmeter(["statusline", transcript])).stdout).toBe("$0.2500 · no subagents");
});

test.each([
	{
		path: join(folderOf({ "s.jsonl": [{ type: "queue-operation", sessionId: "s" }] }), "s.jsonl"),
		line: "no requests yet",
	},
	{ path: "none.jsonl", line: "no requests yet" },
	{ path: undefined, line: "fanmeter: standard input must be Claude Code's status JSON, with transcript_path." },
])("without a request to show, the line is: $line", async ({ path, line }) =>
	expect(await statusline(path)).toBe(line),
);

test("a transcript is found in its own project's folder after a move to a worktree", async () => {
	const home = folderOf({ "projects/-app/s.jsonl": [reply("m", usage(1e5, 0))] });
	expect(await statusline(join(home, "projects/-app--claude-worktrees-a/s.jsonl"))).toBe("$0.1000 · no subagents");
});

const slowReply = reply("m", written("5m"), minutesAgo(2));
const inAnHour = Math.round(Date.now() / 1000) + 3600;

test.each([
	{
		rule: "the cache's life runs from the prompt",
		rows: [prompt("Go", minutesAgo(6)), slowReply],
		cache: "cache is cold (next request +$0.1150)",
	},
	{
		rule: "or from the last result",
		rows: [
			reply("l", usage(0, 0), { ...minutesAgo(7), content: [{ type: "tool_use", id: "t", name: "Bash", input: {} }] }),
			result("t", {}, minutesAgo(6)),
			slowReply,
		],
		cache: "cache is cold (next request +$0.1150)",
	},
	{ rule: "a compaction leaves nothing to go cold", rows: [slowReply, prompt("Summary", { isCompactSummary: true })] },
	{
		rule: "the client's own account of its cache wins",
		rows: [prompt("Go", minutesAgo(6)), slowReply],
		prompt_cache: { warm: true, ttl: "1h", expires_at: inAnHour, recache_tokens_if_cold: 200_000 },
		cache: `cache cold at ${new Date(inAnHour * 1000).toISOString().slice(11, 16)} (next request +$0.3800)`,
	},
	{
		rule: "also when it says that the cache is cold",
		rows: [slowReply],
		prompt_cache: { warm: false, expires_at: null },
		cache: "cache is cold (next request +$0.1150)",
	},
])("$rule", async ({ rows, prompt_cache, cache }) => {
	const line = await statusline(join(folderOf({ "s.jsonl": rows }), "s.jsonl"), tempDir(), { prompt_cache });
	expect(line.split(" · ").slice(1)).toEqual(["no subagents", ...(cache ? [cache] : [])]);
});

test.each([
	{ opening: "a hook's row", row: { type: "progress", message: undefined, data: { hookName: "SessionStart:clear" } } },
	{ opening: "a prompt", row: {} },
])("a session that begins anew with $opening is not billed for its copy of the one before", async ({ row }) => {
	const planning = (sessionId) => [
		prompt("Plan", { sessionId, parentUuid: null }),
		reply("plan", usage(300_000, 0), { sessionId, second: 1 }),
	];
	const folder = folderOf({
		"planned.jsonl": planning("planned"),
		"cleared.jsonl": [
			...planning("cleared"),
			prompt("Do it", { sessionId: "cleared", second: 2, parentUuid: null, ...row }),
			reply("work", usage(100_000, 0), { sessionId: "cleared", second: 3 }),
		],
	});

	expect(await statusline(join(folder, "cleared.jsonl"))).toMatch(/^\$0\.1000/);
	expect(await statusline(join(folder, "planned.jsonl"))).toMatch(/^\$0\.3000/);
});
