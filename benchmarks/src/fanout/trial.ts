import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { defineTool, type RunOptions, runAgent } from "@fanmeter/delegation";
import { openModel } from "@fanmeter/delegation/models";
import { MARKER_LABEL, missingMarkers, writeMarkerFixture } from "@fanmeter/fixtures";
import { createPricer } from "@fanmeter/metering";
import { type Policy, type SimRequest, startSimulator } from "@fanmeter/simulator";
import * as z from "zod";
import { fullModelName, simulatedEndpoints } from "../../../packages/experiment/src/drivers/engine/models.js";
import { DEFAULTS, type SpawnForm } from "../../../packages/experiment/src/options.js";
import { writePrompt } from "../../../packages/experiment/src/prompt.js";
import { benchPolicy } from "../../../packages/experiment/src/simulated/policy.js";

export const TASK = `Each unit is a file. Read all of it, and report its line that holds "${MARKER_LABEL}", exactly as written.`;

const pricer = createPricer();

export interface Work {
	units: { name: string }[];
	files: Map<string, string>;
	markers: string[];
	/** How long a read blocks. One agent's reads then take turns, as commands do. */
	blockSeconds: number;
}

export interface Outcome {
	seconds: number;
	usd: number;
}

/** Does the work against the simulator at `url`, and gives the reply. */
export type Contender = (work: Work, url: string) => Promise<string>;

export async function makeWork(units: number, unitKb: number, blockSeconds = 0): Promise<Work> {
	const folder = await mkdtemp(join(tmpdir(), "fanmeter-bench-"));
	const fixture = await writeMarkerFixture(folder, { units, unitKb, seed: 1 });
	const files = new Map<string, string>();
	for (const { name } of fixture.units) files.set(name, await readFile(join(folder, name), "utf8"));
	await rm(folder, { recursive: true });
	return { units: fixture.units.map(({ name }) => ({ name })), files, markers: fixture.markers, blockSeconds };
}

/** One run in this process, on a simulator of its own with a cold cache. Dollars come from that simulator's ledger. */
export async function runTrial(
	contender: Contender,
	work: Work,
	seed: number,
	policy: Policy = taskByTask,
): Promise<Outcome> {
	const sim = await startSimulator({ policy, seed: spread(seed) });
	const start = performance.now();
	const reply = await contender(work, sim.url);
	const seconds = (performance.now() - start) / 1000;
	await sim.idle();
	await sim.close();
	if (missingMarkers(reply, work.markers).length > 0) throw new Error(`A reply lacks markers: ${reply}`);
	const costs = sim.ledger().map(({ model, usage }) => pricer.costOf({ model, usage, time: null, speed: "standard" }));
	return { seconds, usd: costs.reduce<number>((sum, usd) => sum + (usd ?? Number.NaN), 0) };
}

/** The generator's first draws are nearly the same for seeds that are near each other. */
function spread(seed: number): number {
	return Math.imul(seed + 1, 0x9e3779b1) >>> 1;
}

/** The engine, with the prompts of `fanmeter run`. Without a form, it works inline. */
export function onEngine(
	spawnForm: SpawnForm | undefined,
	options: Partial<RunOptions> = {},
	model = DEFAULTS.model,
): Contender {
	return async ({ units, files, blockSeconds }, url) => {
		const Read = defineTool({
			description: "Read a whole text file.",
			inputSchema: z.object({ file_path: z.string() }),
			parallel: blockSeconds === 0,
			repeatable: blockSeconds === 0,
			execute: ({ file_path }) => sleep(blockSeconds * 1000, files.get(file_path)),
		});
		const arm = { name: "", model, task: TASK, behaviour: spawnForm ? "fanout" : "inline", spawnForm } as const;
		const { reply } = await runAgent({
			model: await openModel(fullModelName(model, true), simulatedEndpoints(url)),
			prompt: writePrompt(arm, units),
			tools: { Read },
			limits: { maxUsd: 1000, maxAgents: 100, maxConcurrentCalls: 100, maxResultChars: 4e6 },
			iterable: false,
			...options,
		}).result;
		return reply;
	};
}

/** A packed child gets each task in a message of its own, and the script sees only the latest. */
export function taskByTask(request: SimRequest): ReturnType<Policy> {
	const at = request.messages.findLastIndex(({ role, text }) => role === "user" && text !== "");
	if (at === 0) return benchPolicy(request);
	const toolResults = request.messages.slice(at).flatMap((message) => message.toolResults);
	return benchPolicy({ ...request, prompt: `${TASK}\n\n${request.messages[at]?.text}`, toolResults });
}
