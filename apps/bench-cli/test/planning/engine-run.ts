import { createAnthropic } from "@ai-sdk/anthropic";
import { defineTool, runAgent } from "@fanmeter/delegation";
import { foldEvents, type RunEvent, type RunTree } from "@fanmeter/events";
import type { Plan } from "@fanmeter/planner";
import { DEFAULT_PROFILE, type Reply, type SimRequest, startSimulator } from "@fanmeter/simulator";
import * as z from "zod";

export const MODEL = "claude-opus-4-8";

const FLOOR_TOKENS = 10_000;
const OUTPUT_TOKENS_PER_TURN = 100;

/** A build of eight slices: some small, some heavy, some that wait for others. */
export const SLICES = [
	{ id: "schema", tokens: 4000, turns: 4, depends_on: [] },
	{ id: "api", tokens: 18_000, turns: 10, depends_on: ["schema"] },
	{ id: "client", tokens: 12_000, turns: 8, depends_on: ["schema"] },
	{ id: "search", tokens: 30_000, turns: 6, depends_on: [] },
	{ id: "page", tokens: 9000, turns: 12, depends_on: ["client"] },
	{ id: "config", tokens: 1000, turns: 2, depends_on: [] },
	{ id: "docs", tokens: 3000, turns: 3, depends_on: [] },
	{ id: "release", tokens: 2000, turns: 3, depends_on: ["api", "page"] },
];

type Layout = Pick<Plan, "groups" | "waves">;

/** Has the real engine carry out a plan over HTTP, with the simulator as its model. */
export async function runPlan(layout: Layout, timing: { speed: number; seed: number }): Promise<RunTree> {
	const sim = await startSimulator({
		...timing,
		policy: (request) => (request.system.startsWith("Worker") ? work(request) : lead(request, layout)),
	});
	const run = runAgent({
		model: createAnthropic({ baseURL: `${sim.url}/v1`, apiKey: "none" })(MODEL),
		prompt: "Carry out the plan.",
		simulated: true,
		agentTypes: { general: { instructions: `Worker${filler(FLOOR_TOKENS)}`, delegates: false } },
		tools: {
			read: defineTool({
				description: "Reads some of a slice's material",
				inputSchema: z.object({ tokens: z.number() }),
				execute: async ({ tokens }) => filler(tokens),
			}),
		},
		limits: { maxTurns: 100, maxUsd: 100 },
	});
	const events: RunEvent[] = [];
	for await (const event of run) events.push(event);
	await sim.close();
	const tree = foldEvents(events);
	if (tree.status !== "completed") throw new Error(`The run ended as ${tree.status}: ${tree.error}`);
	return tree;
}

function lead({ toolResults }: SimRequest, { groups, waves }: Layout): Reply {
	const tasks = waves[toolResults.length]?.map((group) => ({ goal: groups[group]?.join(" ") }));
	return tasks ? { toolCalls: [{ name: "delegate_task", input: { tasks } }] } : { text: "All done." };
}

/** Takes the turns of each slice in the goal. A turn writes a little, and reads the rest of its share. */
function work({ prompt, toolResults }: SimRequest): Reply {
	const slices = prompt.split(" ").flatMap((id) => SLICES.filter((slice) => slice.id === id));
	const share = slices.flatMap(({ tokens, turns }) => Array<number>(turns).fill(tokens / turns))[toolResults.length];
	if (share === undefined) return { text: "Done." };
	return {
		text: filler(OUTPUT_TOKENS_PER_TURN),
		toolCalls: [{ name: "read", input: { tokens: Math.round(share - OUTPUT_TOKENS_PER_TURN) } }],
	};
}

function filler(tokens: number): string {
	return ".".repeat(tokens * DEFAULT_PROFILE.bytesPerToken);
}
