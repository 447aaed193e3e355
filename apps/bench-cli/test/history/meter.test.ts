import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { SOURCE_NAMES } from "@fanmeter/stream-parser/node";
import { execa } from "execa";
import { expect, test } from "vitest";
import { CLI, fanmeter, tempDir } from "../cli.js";
import { capture, folderOf, json, prompt, reply, spawn, usage } from "./data.js";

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
	{ args: [projects, "--by", "model,colour"], error: /Allowed choices are agent-type/ },
	{ args: [projects, "--fail-if", "cost"], error: /is not a condition/ },
	{ args: [projects, "--since", "20260902", "--until", "2026-09-01"], error: /2026-09-02 is after --until/ },
])("meter $args is refused", async ({ args, error }) => {
	expect(await fanmeter(["meter", ...args])).toMatchObject({
		exitCode: 2,
		stdout: "",
		stderr: expect.stringMatching(error),
	});
});

const daysAgo = (days) => new Date(Date.now() - days * 86_400_000).toISOString();
const month = folderOf(
	Object.fromEntries(
		Array.from({ length: 30 }, (_, day) => {
			const where = {
				sessionId: `${String(day).padStart(8, "0")}-0000-4000-8000-000000000000`,
				timestamp: daysAgo(day),
			};
			return [
				`${where.sessionId}.jsonl`,
				[prompt(`Task of day ${day}`, where), reply(`msg_${day}`, usage((day + 1) * 1e6, 0), where)],
			];
		}),
	),
);

test("by default it fits one screen, names sessions by their first prompt, and says how to open the dearest", async () => {
	const lines = (await fanmeter(["meter", month])).stdout.split("\n");
	expect([lines.length <= 24, Math.max(...lines.map(({ length }) => length)) <= 100]).toEqual([true, true]);
	expect(lines.join("\n")).toMatch(/00000029 app .* Task of day 29 .*\$30\.00.*fanmeter trace \S+ 00000029$/ms);
});

test("--since 7d is today and the six days before, and --by takes several splits", async () => {
	const { stdout } = await fanmeter([
		"meter",
		month,
		"--since",
		"7d",
		"--by",
		"day,source",
		"--by",
		"model",
		"--format",
		"csv",
	]);
	expect(stdout.match(/^\w+/gm)).toEqual(["split", ...Array(7).fill("day"), "source", "model"]);
});

test.each([
	{ condition: "cost>465", exitCode: 0, says: /^$/ },
	{ condition: "cost>=465", exitCode: 1, says: /the total has \$465\.00/ },
	{ condition: "day:cost>30", exitCode: 0, says: /^$/ },
	{ condition: "session:tokens>29000000", exitCode: 1, says: /00000029-.* has 30,000,000/ },
])("--fail-if $condition exits $exitCode", async ({ condition, exitCode, says }) => {
	expect(await fanmeter(["meter", month, "--fail-if", condition])).toMatchObject({
		exitCode,
		stderr: expect.stringMatching(says),
	});
});

test("--source takes every source's name", async () => {
	expect((await json(["meter", projects, "--source", SOURCE_NAMES.join()])).totals.messages).toBe(9);
});

test("an empty period is named", async () => {
	const { stdout } = await fanmeter(["meter", projects, "--since", "2020-01-01", "--until", "2020-01-31"]);
	expect(stdout).toBe("No requests were found from 2020-01-01 up to 2020-01-31.");
});

test("a model whose fast mode has no listed price is estimated, and named", async () => {
	const folder = folderOf({ "s.jsonl": [reply("msg_1", usage(9, 9)), reply("msg_2", usage(9, 9, { speed: "fast" }))] });
	expect((await json(["meter", folder])).warnings).toEqual([
		{ code: "estimated", message: expect.stringContaining("claude-haiku-4-5 is priced on its fast tier") },
	]);
});

test("a gate on dollars does not pass because a model has no price", async () => {
	const folder = folderOf({ "s.jsonl": [reply("m", usage(1e6, 1e6), { model: "own" })] });
	expect(await fanmeter(["meter", folder, "--fail-if", "cost>1"])).toMatchObject({
		exitCode: 1,
		stderr: expect.stringMatching(/cannot be judged, as own has no price/),
	});
});

test.each([
	{ fault: "a file's size limit cuts", script: `ulimit -f 1; "$@" > out.json` },
	{ fault: "a full device refuses", script: `"$@" > /dev/full` },
])("output that $fault is an error", async ({ script }) => {
	const [cwd, command] = [tempDir(), [process.execPath, CLI, "meter", month, "--json", "--no-cache"]];
	const run = await execa("sh", ["-c", script, "sh", ...command], {
		cwd,
		env: { HOME: cwd },
		extendEnv: false,
		reject: false,
	});
	expect(run).toMatchObject({ exitCode: 2, stderr: expect.stringMatching(/^error: E(FBIG|NOSPC)/) });
});
