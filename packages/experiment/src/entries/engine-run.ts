// One run of the delegation engine: its job comes on stdin, and its events go to stdout, one a line.
import { writeSync } from "node:fs";
import { json } from "node:stream/consumers";
import { runAgent } from "@fanmeter/delegation";
import { openModel } from "@fanmeter/delegation/models";
import type { EngineJob } from "../drivers/engine/driver.js";
import { markPreloads } from "../drivers/engine/mark-preloads.js";
import { fullModelName } from "../drivers/engine/models.js";
import { confinedTools } from "../drivers/engine/tools.js";

void json(process.stdin).then((job) => runJob(job as EngineJob));

async function runJob({ model, definitions, commands, ...options }: EngineJob): Promise<void> {
	// biome-ignore lint/style/noProcessEnv: this file is a program, and the driver gave it this environment.
	const env = process.env;
	const open = (name: string): ReturnType<typeof openModel> => openModel(fullModelName(name, !!options.simulated), env);
	const stop = new AbortController();
	process.on("SIGTERM", () => stop.abort());

	const agentTypes = Object.entries(definitions).map(async ([name, { description, prompt, model, tools }]) => [
		name,
		{ description, instructions: prompt, tools, model: model === undefined ? undefined : await open(model) },
	]);
	const run = runAgent({
		...options,
		model: await open(model),
		tools: markPreloads(confinedTools(process.cwd(), commands)),
		agentTypes: Object.fromEntries(await Promise.all(agentTypes)),
		signal: stop.signal,
	});
	// Written at once, so that what was spent is on disk even if this process is killed.
	for await (const event of run) if (event.type !== "text.delta") writeSync(1, `${JSON.stringify(event)}\n`);
	process.exit();
}
