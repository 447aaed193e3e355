import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { traceFiles } from "@fanmeter/analysis/node";
import { DATA } from "@fanmeter/samples/captures";
import { expect, test } from "vitest";
import { CLI, fanmeter } from "../cli.js";
import { folderOf, json, prompt, reply, usage } from "../history/data.js";
import { runOf, savedRuns } from "./runs.js";

test("a run with no end lasts until the last of its work", async () => {
	const events = runOf().filter(({ type, agent_id }) => agent_id !== "main" || !/^(agent|run)\.finished$/.test(type));
	const { stdout } = await fanmeter(["trace", savedRuns(events), "--json"]);
	expect(JSON.parse(stdout).parallelism.wall_seconds).toBe(12);
});

test("a run with no beginning gets no empty chart", async () => {
	const events = runOf().filter(({ type }) => type !== "run.started" && type !== "agent.spawned");
	const { stdout, exitCode } = await fanmeter(["trace", savedRuns(events), "--format", "html"]);
	expect(exitCode).toBe(0);
	expect(stdout).not.toMatch(/Infinity|NaN/);
});

test("a transcript's trace opens with its figures, and shows a command as it was typed", async () => {
	const typed =
		"<command-message>review</command-message>\n<command-name>/review</command-name><command-args>src</command-args>";
	const folder = folderOf({ "s.jsonl": [prompt(typed), reply("m", usage(9, 9), { stop_reason: "tool_use" })] });
	const { stdout } = await fanmeter(["trace", folder]);
	expect(stdout).toMatch(/^1 agent, 1 request.*\/review src/s);
	expect(stdout).not.toMatch(/unknown|command-message/);
});

test("Codex's critical path goes through the subagents that it waits for", async () => {
	const folder = join(DATA, "clients/codex/0.169.0/nested");
	const { stdout } = await fanmeter(["trace", folder, "--format", "html"]);
	expect(stdout).toMatch(/held the run up longest, for [\d.]+ s, was <strong>default #1/);
});

test("a session's trace has no warnings about the files of others", async () => {
	const folder = folderOf({
		"s.jsonl": [prompt("Go"), reply("m", usage(9, 9))],
		"t.jsonl": [reply("n", usage(9, 9), { sessionId: "t" })],
	});
	appendFileSync(join(folder, "t.jsonl"), "{damaged\n{}\n");
	const [own, other] = await Promise.all(["s", "t"].map((id) => fanmeter(["trace", folder, id])));
	expect([own.stderr, other.stderr]).toEqual(["", expect.stringContaining("t.jsonl:2")]);
});

test("the terminal and the page agree on a run's agents and times, and neither counts a compaction", async () => {
	const events = runOf().map((event) =>
		event.type === "agent.spawned" && event.agent_id === "child-0" ? { ...event, origin: "upkeep" } : event,
	);
	const folder = savedRuns(events);
	const [table, page] = await Promise.all(
		["table", "html"].map(async (format) => (await fanmeter(["trace", folder, "--format", format])).stdout),
	);
	expect(table).toMatch(/3 agents, .* 12\.0 s, .*Explore #3 .* 8\.00 s/s);
	expect(page).toMatch(/3 agents took 12\.0\ss.*Agents<\/dt><dd class="figure">3<.*Explore #3.*8\.00 s/s);
});

test("a page has the rebuilds, the verdicts and the causes, and names files and commands only with --detail", async () => {
	const history = join(CLI, "../../dist/example-history");
	const [id] = Object.keys((await json(["meter", history])).by_session);
	for (const [args, wanted] of [
		[
			["trace", history, id],
			["Why it cost", "Cache rebuilt", "Did each delegation pay?", 'class="verdict"'],
		],
		[
			["meter", history],
			["Where the money went", "behind Read"],
		],
	]) {
		const [shared, whole] = await Promise.all(
			[[], ["--detail"]].map(async (flags) => (await fanmeter([...args, "--format", "html", ...flags])).stdout),
		);
		for (const text of [...wanted, "Tool results"]) expect(shared).toContain(text);
		expect([/part-\d+\.ts/, /npm test/].map((secret) => [secret.test(shared), secret.test(whole)])).toEqual([
			[false, true],
			[false, true],
		]);
	}
});

test("a history that is traced on several threads gives what one thread does", async () => {
	const env = { FANMETER_THREADS: "2" };
	const session = (sessionId, second) => [
		`${sessionId}.jsonl`,
		[prompt("Go", { sessionId, second }), reply(`m-${sessionId}`, usage(9, 9), { sessionId, second: second + 1 })],
	];
	const folder = folderOf(Object.fromEntries(["d", "c", "b", "a"].map(session)));
	const printed = JSON.parse((await fanmeter(["trace", folder, "--json"], { env })).stdout);
	expect(printed.runs.map(({ run_id }) => run_id)).toEqual(["d", "c", "b", "a"]);
	expect(printed).toEqual(JSON.parse(JSON.stringify(await traceFiles([folder]))));
	const { traceEvents } = JSON.parse((await fanmeter(["trace", folder, "--format", "perfetto"], { env })).stdout);
	expect(traceEvents.filter(({ name }) => name === "process_name").map(({ pid }) => pid)).toEqual([1, 2, 3, 4]);
	const refused = await fanmeter(["trace", folder], { env: { FANMETER_THREADS: "0" } });
	expect(refused).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('FANMETER_THREADS is "0"') });
});

test("a page of more runs than it draws counts them all, and shows no figure that rests on the few", async () => {
	const folder = savedRuns(...Array.from({ length: 22 }, (_, at) => runOf({ id: `run-${at}`, children: 1 })));
	const { stdout } = await fanmeter(["trace", folder, "--format", "html"]);
	expect(stdout).toMatch(/44 agents in 22 runs .* cost \$0\.8800.*Only the first 20 runs are drawn/s);
	expect(stdout).not.toContain("in model calls");
});
