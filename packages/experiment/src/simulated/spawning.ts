import type { SimRequest } from "@fanmeter/simulator";
import { type Brief, HEADINGS, listUnits } from "../prompt.js";

const ENGINE_TOOL = "delegate_task";
const SPAWN_TOOLS = ["Agent", "Task", ENGINE_TOOL];

/** The calls for the units that have no subagent yet. Those may be only some, after a reply that was cut short. */
export function spawnCalls(brief: Brief, { tools, toolResults }: SimRequest): { name: string; input: unknown }[] {
	const tool = tools.find(({ name }) => SPAWN_TOOLS.includes(name));
	if (!tool) return [];
	const groups = brief.behaviour === "packed" ? [brief.units] : brief.units.map((unit) => [unit]);
	const goals = groups.map((units) => listUnits(HEADINGS.delegated, units));
	const made = toolResults.filter(({ name }) => name === tool.name).length;
	if (tool.name === ENGINE_TOOL) return made > 0 ? [] : [{ name: tool.name, input: engineInput(brief, goals) }];
	const canRunInBackground = JSON.stringify(tool.inputSchema).includes('"run_in_background"');
	return goals.slice(made).map((goal, index) => ({
		name: tool.name,
		input: {
			description: `Do part ${made + index + 1}`,
			subagent_type: brief.agentType ?? "general-purpose",
			prompt: `${brief.task}\n\n${goal}`,
			...(canRunInBackground && { run_in_background: false }),
		},
	}));
}

function engineInput({ task, spawnForm, units, agentType: agent_type }: Brief, goals: string[]): unknown {
	if (spawnForm === "items")
		return { context: task, goal: listUnits(HEADINGS.delegated, ["{item}"]), items: units, agent_type };
	if (spawnForm === "listed") return { context: task, tasks: goals.map((goal) => ({ goal, agent_type })) };
	return { tasks: goals.map((goal) => ({ goal: `${task}\n\n${goal}`, agent_type })) };
}

export function subagentAnswers({ toolResults }: SimRequest): string[] {
	return toolResults
		.filter(({ name, isError }) => SPAWN_TOOLS.includes(name) && !isError)
		.flatMap(({ name, text }) => (name === ENGINE_TOOL ? summariesIn(text) : [text]))
		.flatMap((text) => text.split("\n"));
}

function summariesIn(json: string): string[] {
	return (JSON.parse(json) as { results: { summary: string }[] }).results.map(({ summary }) => summary);
}
