// One run of the delegation engine: its job comes on stdin, and its events go to stdout, one a line.
import { writeSync } from "node:fs";
import { json } from "node:stream/consumers";
import { createAnthropic } from "@ai-sdk/anthropic";
import { runAgent } from "@fanmeter/delegation";
import type { EngineJob } from "../drivers/engine/driver.js";
import { confinedTools } from "../drivers/engine/tools.js";

const { model, definitions, commands, ...options } = (await json(process.stdin)) as EngineJob;
const anthropic = createAnthropic();
const stop = new AbortController();
process.on("SIGTERM", () => stop.abort());

const agentTypes = Object.entries(definitions).map(([name, { description, prompt, model, tools }]) => [
	name,
	{ description, instructions: prompt, tools, model: model === undefined ? undefined : anthropic(model) },
]);
const run = runAgent({
	...options,
	model: anthropic(model),
	tools: confinedTools(process.cwd(), commands),
	agentTypes: Object.fromEntries(agentTypes),
	signal: stop.signal,
});
// Written at once, so that what was spent is on disk even if this process is killed.
for await (const event of run) if (event.type !== "text.delta") writeSync(1, `${JSON.stringify(event)}\n`);
process.exit();
