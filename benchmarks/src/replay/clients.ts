import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { createAnthropic } from "@ai-sdk/anthropic";
import { defineTool, runAgent } from "@fanmeter/delegation";
import * as z from "zod";
import { runClaude } from "../../../apps/bench-cli/test/system/claude.js";
import { MODEL, PROMPT, type Scenario, type Tools } from "./scenario.js";

export interface Client {
	/** Its ways of delegating, by name. They share their inline runs. */
	ways: Record<string, (cwd: string) => Tools>;
	/** Resolves to the paths of the run's records, by their names. */
	run: (scenario: Scenario, place: { url: string; home: string; cwd: string }) => Promise<Record<string, string>>;
}

const claudeTools =
	(run_in_background: boolean) =>
	(cwd: string): Tools => ({
		read: (name) => ({ name: "Read", input: { file_path: join(cwd, name) } }),
		spawn: (briefs) =>
			briefs.map((prompt) => ({
				name: "Agent",
				input: { description: "Review one service", prompt, subagent_type: "general-purpose", run_in_background },
			})),
	});

const claudeCode: Client = {
	ways: { "Claude Code": claudeTools(false), "Claude Code, in the background": claudeTools(true) },
	async run({ lifetime, childModel }, place) {
		const env = { CLAUDE_CODE_SUBAGENT_MODEL: childModel };
		const settings = JSON.stringify({ promptCacheTtl: lifetime, subagentPromptCacheTtl: lifetime, env });
		const args = [PROMPT, "--model", MODEL, "--settings", settings, "--output-format", "stream-json", "--verbose"];
		const stream = join(place.home, "stream.jsonl");
		await writeFile(stream, await runClaude(args, place));
		return { transcript: join(place.home, ".claude/projects"), stream };
	},
};

const engine: Client = {
	ways: {
		"The engine": () => ({
			read: (name) => ({ name: "read", input: { name } }),
			spawn: (briefs) => [
				{ name: "delegate_task", input: { tasks: briefs.map((goal) => ({ goal, agent_type: "reader" })) } },
			],
		}),
	},
	async run({ lifetime, childModel }, { url, home, cwd }) {
		const anthropic = createAnthropic({ baseURL: `${url}/v1`, apiKey: "simulated" });
		const providerOptions = { anthropic: { cacheControl: { type: "ephemeral", ttl: lifetime } } };
		const read = defineTool({
			description: "Reads a file",
			inputSchema: z.object({ name: z.string() }),
			execute: ({ name }) => readFile(join(cwd, name), "utf8"),
		});
		const run = runAgent({
			model: anthropic(MODEL),
			prompt: PROMPT,
			providerOptions,
			tools: { read },
			agentTypes: { reader: { description: "Reads logs", model: anthropic(childModel), providerOptions } },
			limits: { maxUsd: 100, maxTurns: 100, maxConcurrentCalls: 16 },
			simulated: true,
		});
		const lines: string[] = [];
		for await (const event of run) lines.push(`${JSON.stringify(event)}\n`);
		const path = join(home, "events.jsonl");
		await writeFile(path, lines.join(""));
		return { events: path };
	},
};

export const CLIENTS = [claudeCode, engine];
