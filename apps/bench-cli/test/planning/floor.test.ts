import { readFileSync } from "node:fs";
import { join } from "node:path";
import { median } from "@fanmeter/stats";
import { expect, test } from "vitest";
import { fanmeter, tempDir } from "../cli.js";
import { capture, json, jsonLines, save } from "./files.js";

/** The first request of each subagent, as the API that Claude Code ran against billed it. */
function billedFirst(scenario) {
	const rows = readFileSync(capture(`${scenario}/ledger.jsonl`), "utf8")
		.trim()
		.split("\n")
		.map((line) => JSON.parse(line));
	const subagents = rows.filter(({ agent, tool_calls }) => agent !== "main" && tool_calls?.length > 0);
	return [...new Map(subagents.reverse().map(({ agent, usage }) => [agent, usage])).values()];
}

test.concurrent.each([
	{ scenario: "1.0.128/fanout", source: "projects" },
	{ scenario: "2.0.76/fanout", source: "projects" },
	{ scenario: "2.1.229/fanout", source: "stream.jsonl" },
	{ scenario: "2.1.358/fanout", source: "projects" },
])("the floor in $scenario/$source is what the API billed", async ({ scenario, source }) => {
	const billed = billedFirst(scenario);
	const { by_agent_type } = await json(["floor", capture(`${scenario}/${source}`)]);
	expect(by_agent_type["general-purpose"]).toMatchObject({
		agents: billed.length,
		prompt_tokens: median(
			billed.map((usage) => usage.input_tokens + usage.cache_creation_input_tokens + usage.cache_read_input_tokens),
		),
		cache_creation_input_tokens: median(billed.map((usage) => usage.cache_creation_input_tokens)),
	});
});

test("a transcript with no subagents says so, and gives no floor of zero", async () => {
	const { stdout, stderr } = await fanmeter(["floor", capture("2.1.358/inline/projects")]);
	expect(stdout).toBe("No subagent could be measured here, so the floor is unknown.");
	expect(stderr).toContain("no subagents");
});

test("a cost log gives a ceiling, from the last row of each transcript", async () => {
	const row = (tokens) => {
		const bucket = {
			messages: 4,
			input_tokens: 0,
			cache_creation_input_tokens: tokens,
			cache_read_input_tokens: 0,
			output_tokens: 0,
			cost_usd: 1,
		};
		const splits = { by_model: { m: bucket }, by_thread: { subagent: bucket }, by_agent_type: { Explore: bucket } };
		return {
			timestamp: "2026-09-01T10:00:00Z",
			transcript: join(tempDir(), "..", "gone.jsonl"),
			total: bucket,
			...splits,
			agents_by_type: { Explore: 2 },
		};
	};
	expect(await json(["floor", save("cost-metering.jsonl", jsonLines([row(10_000), row(30_000)]))])).toMatchObject({
		all: null,
		from_cost_log: { Explore: { transcripts: 1, per: "agent", cache_creation_input_tokens: 15_000 } },
		warnings: [],
	});
});

test("Claude Code's own warm-up agents are no part of the floor", async () => {
	const { all, by_agent_type } = await json(["floor", capture("2.0.76/fanout/projects")]);
	expect(by_agent_type).toEqual({ "general-purpose": all });
	expect(all.agents).toBe(4);
});
