import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { fanmeter, tempDir } from "../cli.js";
import { capture, folderOf, json, reply, spawn, usage } from "./data.js";

const { projects, streams } = capture("2.1.358/mixed");

test("with no path it reads the user's history, and keeps an index unless told not to", async () => {
	const env = { CLAUDE_CONFIG_DIR: dirname(projects), HOME: tempDir() };
	const cache = join(env.HOME, process.platform === "darwin" ? "Library" : ".cache");
	const fresh = await json(["meter", "--no-cache"], { env });
	expect([fresh.totals.messages, existsSync(cache)]).toEqual([9, false]);
	expect([await json(["meter"], { env }), existsSync(cache)]).toEqual([fresh, true]);
	expect(await json(["meter"], { env })).toEqual(fresh);
});

test("the index does not outlive a change of time zone or of prices", async () => {
	const env = { HOME: tempDir() };
	const prices = join(folderOf({ "p.json": '{"claude-opus-4-6":{"input":0,"output":0}}' }), "p.json");
	const args = ["meter", capture("2.1.229/inline").projects];
	expect(Object.keys((await json(args, { env })).by_day)).toEqual(["2026-12-25"]);
	expect((await json([...args, "--prices", prices], { env })).totals.cost_usd).toBe(0);
	expect(
		Object.keys((await json([...args, "--prices", prices], { env: { ...env, TZ: "Asia/Tokyo" } })).by_day),
	).toEqual(["2026-12-26"]);
});

test.each(["2.1.229/fanout", "2.1.229/background"])(
	"%s without its subagents' files is a lower bound",
	async (name) => {
		const folder = join(capture(name).projects, "-demo-project");
		const input = readFileSync(
			join(
				folder,
				readdirSync(folder).find((file) => file.endsWith(".jsonl")),
			),
		);
		expect(await json(["meter", "-"], { input })).toMatchObject({
			totals: { lower_bound: true },
			by_thread: { main: { lower_bound: false }, subagent: { lower_bound: true } },
		});
	},
);

test("an empty folder from an old release does not hide the history", async () => {
	const HOME = folderOf({
		".claude/projects/p/s.jsonl": [reply("m", usage(1, 1))],
		".config/claude/projects/p/notes.md": "",
	});
	expect((await json(["meter"], { env: { HOME } })).totals.messages).toBe(1);
});

test("the table opens with a sentence, from a pipe too", async () => {
	const { stdout } = await fanmeter(["meter", "-"], { input: readFileSync(streams[0]) });
	expect(stdout).toMatch(/^9 requests in 1 session cost \$0\.\d{4}\. 3 subagents spent .* Their first requests took/);
	expect(stdout).toContain("security-review");
});

test("a user's prices give an unknown model its cost", async () => {
	const folder = folderOf({
		"s.jsonl": [reply("m", usage(1e6, 1e6), { model: "own" })],
		"prices.json": '{"own":{"input":1,"output":2}}',
	});
	expect((await fanmeter(["meter", folder])).stdout).toMatch(/have no known price/);
	expect((await json(["meter", folder, "--prices", join(folder, "prices.json")])).totals.cost_usd).toBe(3);
});

const hostile = folderOf({
	"s.jsonl": [reply("msg_sim_1", usage(1, 1), { content: [spawn("c", "=1+1\u001b[2J")] })],
	"s/subagents/agent-a.jsonl": [reply("msg_sim_2", usage(1, 1), { agentId: "a" })],
	"s/subagents/agent-a.meta.json": '{"toolUseId":"c"}',
});

test.each(
	["meter", "trace"].flatMap((command) => ["table", "markdown", "csv", "html"].map((format) => ({ command, format }))),
)("$command --format $format says simulated, and keeps text as text", async ({ command, format }) => {
	const { stdout } = await fanmeter([command, hostile, "--format", format]);
	expect(stdout).toMatch(format === "csv" ? /,simulated\n.*,true\n.*'=1\+1/s : /simulated/i);
	expect(stdout).not.toContain("\u001b");
});

test.each([
	{ args: [], error: /no Claude Code history in .* Set CLAUDE_CONFIG_DIR/ },
	{ args: ["none"], error: /Cannot read none: no such file or directory\. Give a Claude Code transcript/ },
	{ args: [projects, "--since", "2026-02-30"], error: /Give a day as YYYY-MM-DD/ },
	{ args: [projects, "--since", "20260902", "--until", "2026-09-01"], error: /2026-09-02 is after --until/ },
])("meter $args is refused", async ({ args, error }) => {
	expect(await fanmeter(["meter", ...args])).toMatchObject({
		exitCode: 2,
		stdout: "",
		stderr: expect.stringMatching(error),
	});
});
