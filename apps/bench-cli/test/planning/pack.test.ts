import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createAnthropic } from "@ai-sdk/anthropic";
import { defineTool, runAgent } from "@fanmeter/delegation";
import { startSimulator } from "@fanmeter/simulator";
import { expect, test } from "vitest";
import * as z from "zod";
import { fanmeter, tempDir } from "../cli.js";
import { capture, json, jsonLines, save } from "./files.js";

const GUIDE = "Follow the house style. ".repeat(1000);
/** A prompt too short to cache would also save by the pack making it long enough, which no prediction counts. */
const BRIEF = "Mind the tests. ".repeat(1000);

/** Four subagents each read their own file, and the guide unless their prompt already holds it. */
function policy({ system, prompt, toolResults }) {
	if (toolResults.length > 0) return { text: "Done." };
	if (!system.startsWith("You are a subagent")) {
		return { toolCalls: [{ name: "delegate_task", input: { goal: "{item}", items: ["a", "b", "c", "d"] } }] };
	}
	const paths = [prompt.at(-1), ...(prompt.includes(GUIDE) ? [] : ["GUIDE.md"])];
	return { toolCalls: paths.map((file_path) => ({ name: "Read", input: { file_path } })) };
}

async function build(pack = "") {
	const context = BRIEF + pack;
	const sim = await startSimulator({ policy, speed: Infinity, profile: { bytesPerToken: 3.5 } });
	const Read = defineTool({
		description: "Reads a file",
		inputSchema: z.object({ file_path: z.string() }),
		execute: async ({ file_path }) => (file_path === "GUIDE.md" ? GUIDE : `Text of ${file_path}`),
	});
	const model = createAnthropic({ baseURL: `${sim.url}/v1`, apiKey: "none" })("claude-opus-4-8");
	const run = runAgent({ model, prompt: "Build it.", tools: { Read }, context, simulated: true, sharedPrefix: "wait" });
	const events = [];
	for await (const event of run) events.push(event);
	await sim.close();
	return { path: save("events.jsonl", jsonLines(events)), usd: (await run.result).costUsd };
}

test("the engine takes the pack, and saves what was predicted", async () => {
	const before = await build();
	const out = join(tempDir(), "context.txt");
	const pack = await json(["pack", before.path, "--out", out]);
	expect(pack).toMatchObject({
		simulated: true,
		written_to: out,
		files: [{ path: "GUIDE.md", readers: 4, status: "packed" }],
	});
	const after = await build(readFileSync(out, "utf8"));
	expect(Math.abs(pack.saving_usd / (before.usd - after.usd) - 1)).toBeLessThan(0.03);
});

test("an existing file is replaced only with --force", async () => {
	const [{ path }, out] = [await build(), save("context.txt", "Mine")];
	expect((await fanmeter(["pack", path, "--out", out])).exitCode).toBe(2);
	expect(readFileSync(out, "utf8")).toBe("Mine");
	expect((await fanmeter(["pack", path, "--out", out, "--force"])).stdout).toMatch(/^SIMULATED/);
	expect(readFileSync(out, "utf8")).toContain(GUIDE);
});

test("siblings that share no read get no pack", async () => {
	const { stdout } = await fanmeter(["pack", capture("2.1.358/fanout/projects")]);
	expect(stdout).toContain("no siblings read the same thing");
});
