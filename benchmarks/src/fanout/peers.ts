import { openModel } from "@fanmeter/delegation/models";
import type { Reply, SimRequest } from "@fanmeter/simulator";
import { median, pairedRatio } from "@fanmeter/stats";
import { Agent, tool as agentsTool, OpenAIProvider, Runner, setTracingDisabled } from "@openai/agents";
import { ToolLoopAgent, tool } from "ai";
import * as z from "zod";
import { simulatedEndpoints } from "../../../packages/experiment/src/drivers/engine/models.js";
import { HEADINGS, listUnits, readPrompt, writePrompt } from "../../../packages/experiment/src/prompt.js";
import { benchPolicy } from "../../../packages/experiment/src/simulated/policy.js";
import { type Contender, makeWork, type Outcome, onEngine, runTrial, TASK, type Work } from "./trial.js";

setTracingDisabled(true);

/** All three speak OpenAI's Responses API, whose cache needs no breakpoints from the client. */
const MODEL = "gpt-5";
const ROUNDS = 24;
const SUBAGENT = { name: "subagent", description: "Hands one unit to a subagent, and gives its answer." };
const READ = { description: "Read a whole text file.", schema: z.object({ file_path: z.string() }) };

function rootPrompt({ units }: Work): string {
	return writePrompt({ name: "", model: MODEL, task: TASK, behaviour: "fanout" }, units);
}

// Each peer's child has the task as its instructions, so that its parent writes as little as it can.

const aiSdk: Contender = async (work, url) => {
	const model = await openModel(`responses:${MODEL}`, simulatedEndpoints(url));
	const Read = tool({
		description: READ.description,
		inputSchema: READ.schema,
		execute: ({ file_path }) => work.files.get(file_path),
	});
	const child = new ToolLoopAgent({ model, instructions: TASK, tools: { Read } });
	const subagent = tool({
		description: SUBAGENT.description,
		inputSchema: z.object({ input: z.string() }),
		execute: async ({ input }) => (await child.generate({ prompt: input })).text,
	});
	return (await new ToolLoopAgent({ model, tools: { subagent } }).stream({ prompt: rootPrompt(work) })).text;
};

const openAiAgents: Contender = async (work, url) => {
	const model = await new OpenAIProvider({ baseURL: `${url}/v1`, apiKey: "none" }).getModel(MODEL);
	const read = agentsTool({
		name: "Read",
		description: READ.description,
		parameters: READ.schema,
		execute: ({ file_path }) => work.files.get(file_path),
	});
	const child = new Agent({ name: "child", model, instructions: TASK, tools: [read] });
	const subagent = child.asTool({ toolName: SUBAGENT.name, toolDescription: SUBAGENT.description });
	const parent = new Agent({ name: "parent", model, tools: [subagent] });
	return (await new Runner({ tracingDisabled: true }).run(parent, rootPrompt(work))).finalOutput ?? "";
};

/** The peers' children cannot delegate. By default ours can, and pay for that tool's definition on every call. */
const LEAVES = { agentTypes: { general: { delegates: false } } };

const CONTENDERS: Record<string, Contender> = {
	"AI SDK, subagent as a tool": aiSdk,
	"OpenAI Agents, asTool": openAiAgents,
	"fanmeter, items, children may delegate": onEngine("items", {}, MODEL),
	"fanmeter, items": onEngine("items", LEAVES, MODEL),
	"fanmeter, preloaded": onEngine("preloaded", LEAVES, MODEL),
	"fanmeter, direct": onEngine("direct", LEAVES, MODEL),
	"fanmeter, inline": onEngine(undefined, {}, MODEL),
};

export async function measurePeers(): Promise<void> {
	const work = await makeWork(8, 40);
	const outcomes = Object.keys(CONTENDERS).map((): Outcome[] => []);
	for (let round = 0; round < ROUNDS; round++) {
		const ended = await Promise.all(
			Object.values(CONTENDERS).map((contender) => runTrial(contender, work, round, policy)),
		);
		for (const [index, outcome] of ended.entries()) outcomes[index]?.push(outcome);
	}
	const against = (own: Outcome[], metric: keyof Outcome): string => {
		const pairs = own.map((outcome, round) => ({
			treatment: outcome[metric],
			baseline: outcomes[0]?.[round]?.[metric] ?? Number.NaN,
		}));
		const { ratio, low, high } = pairedRatio(pairs);
		return `${ratio.toFixed(3)} (${low?.toFixed(2)} to ${high?.toFixed(2)})`;
	};
	console.log(`\n8 files of 40 KB on ${MODEL}, ${ROUNDS} rounds. Ratios are over the first row:`);
	console.table(
		outcomes.map((own, index) => ({
			contender: Object.keys(CONTENDERS)[index],
			seconds: median(own.map(({ seconds }) => seconds)).toFixed(1),
			"wall ratio": against(own, "seconds"),
			dollars: median(own.map(({ usd }) => usd)).toFixed(4),
			"cost ratio": against(own, "usd"),
		})),
	);
}

/** The script of `fanmeter run`, which knows a tool that starts one subagent as Agent. */
function policy(request: SimRequest): Reply {
	if (!request.tools.some(({ name }) => name === SUBAGENT.name))
		return benchPolicy(request.system === TASK ? { ...request, prompt: `${TASK}\n\n${request.prompt}` } : request);
	const reply = benchPolicy({
		...request,
		tools: [{ name: "Agent", description: "", inputSchema: {} }],
		toolResults: request.toolResults.map((result) => ({ ...result, name: "Agent" })),
	});
	if (!("toolCalls" in reply)) return reply;
	const units = readPrompt(request.prompt)?.units ?? [];
	return {
		...reply,
		toolCalls: units.map((unit) => ({ name: SUBAGENT.name, input: { input: listUnits(HEADINGS.delegated, [unit]) } })),
	};
}
