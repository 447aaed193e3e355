import type { SimRequest } from "@fanmeter/simulator";
import { type Brief, HEADINGS, listUnits } from "../prompt.js";
import { firstCallFor } from "./unit-work.js";

const ENGINE_TOOL = "delegate_task";
const SPAWN_TOOLS = ["Agent", "Task", ENGINE_TOOL];

/** The calls for the units that have no subagent yet. Those may be only some, after a reply that was cut short. */
export function spawnCalls(
	brief: Brief,
	{ tools, toolResults, faults }: SimRequest,
): { name: string; input: unknown }[] {
	const tool = tools.find(({ name }) => SPAWN_TOOLS.includes(name));
	if (!tool) return [];
	const groups = brief.behaviour === "packed" ? [brief.units] : brief.units.map((unit) => [unit]);
	const goals = groups.map((units) => listUnits(HEADINGS.delegated, units));
	const made = toolResults.filter(({ name }) => name === tool.name).length;
	if (tool.name === ENGINE_TOOL) {
		// A parent can lose a marker only from an answer that it writes itself.
		const direct = brief.spawnForm === "direct" && !faults.has("lost-marker");
		return made > 0 ? [] : [{ name: tool.name, input: { ...(direct && { direct }), ...engineInput(brief, goals) } }];
	}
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

/** Its fields stand in the order of the tool's schema, as a model would write them. */
function engineInput({ task, spawnForm, units, agentType: agent_type }: Brief, goals: string[]): object {
	const shared = { context: task, agent_type };
	const goalFor = (unit: string): string => listUnits(HEADINGS.delegated, [unit]);
	if (spawnForm === "items") return { ...shared, goal: goalFor("{item}"), items: units };
	if (spawnForm === "listed") return { context: task, tasks: goals.map((goal) => ({ goal, agent_type })) };
	if (spawnForm !== "preloaded" && spawnForm !== "direct")
		return { tasks: goals.map((goal) => ({ goal: `${task}\n\n${goal}`, agent_type })) };

	const taskFor = (unit: string): object => {
		const { name: tool, input } = firstCallFor(unit);
		return { preload: [{ tool, input }], goal: goalFor(unit) };
	};
	const commands = units.flatMap((unit) => firstCallFor(unit).input.command ?? []);
	if (commands.length === 0) return { ...shared, ...taskFor("{item}"), items: units };
	if (commands.length === units.length) return { ...shared, ...taskFor("`{item}`"), items: commands };
	return { ...shared, tasks: units.map(taskFor) };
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
