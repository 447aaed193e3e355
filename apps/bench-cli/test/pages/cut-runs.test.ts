import { expect, test } from "vitest";
import { fanmeter } from "../cli.js";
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
