import { join } from "node:path";
import { expect, test } from "vitest";
import { fanmeter } from "../cli.js";
import { folderOf, prompt, reply, usage } from "../history/data.js";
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
	const folder = join(import.meta.dirname, "../../../../packages/stream-parser/test/data/clients/codex/0.169.0/nested");
	const { stdout } = await fanmeter(["trace", folder, "--format", "html"]);
	expect(stdout).toMatch(/held the run up longest, for [\d.]+ s, was <strong>default #1/);
});
