import type { JSONSchema7, LanguageModelV3FunctionTool } from "@ai-sdk/provider";
import * as z from "zod";
import type { Job } from "../agents/loop.js";
import { describeIssues } from "../setup/error.js";
import type { AgentType } from "../setup/options.js";

export const DELEGATE_TASK = "delegate_task";
const DEFAULT_TYPE = "general";

export interface Task extends Job {
	index: number;
	agentType: string;
}

const DESCRIPTION =
	"Hand independent tasks to subagents, which work side by side and each return a summary. " +
	"A subagent sees only what you write here, and has a start-up cost, so do small things yourself. " +
	"Give tasks, or one goal, or one goal with items. Write what the tasks share once, in context.";

/** One flat object, because providers refuse a union at the top of a tool's schema. */
export function delegateDefinition(agentTypes: Record<string, AgentType>): LanguageModelV3FunctionTool {
	const types = Object.entries(agentTypes);
	const described = types.flatMap(([name, { description }]) => (description ? [`${name}: ${description}`] : []));
	const text: JSONSchema7 = { type: "string" };
	const perTask: Record<string, JSONSchema7> = {
		context: text,
		goal: text,
		...(types.length > 1 && { agent_type: { type: "string", enum: Object.keys(agentTypes) } }),
		output_schema: { type: "object", description: "JSON Schema that the summary must match" },
	};
	const properties: Record<string, JSONSchema7> = {
		...perTask,
		items: { type: "array", items: text, description: "One task for each, with {item} in goal replaced by it" },
		tasks: { type: "array", items: { type: "object", properties: perTask, required: ["goal"] } },
	};
	return {
		type: "function",
		name: DELEGATE_TASK,
		description: [DESCRIPTION, ...(described.length > 0 ? ["Agent types:", ...described] : [])].join("\n"),
		inputSchema: { type: "object", properties },
	};
}

// Models write null, and sometimes an empty string, for a field that they mean to leave out.
const optionalText = z
	.string()
	.nullish()
	.transform((text) => (text?.trim() ? text : undefined));
const shared = { context: optionalText, agent_type: optionalText, output_schema: z.looseObject({}).nullish() };
const inputSchema = z.object({
	...shared,
	goal: optionalText,
	items: z.array(z.union([z.string(), z.number()])).nullish(),
	tasks: z.array(z.object({ ...shared, goal: z.string().regex(/\S/, "expected some text") })).nullish(),
});

type Input = z.output<typeof inputSchema>;
type Given = Pick<Input, "output_schema"> & { goal: string; context?: string; agent_type?: string };

/** Brings the three forms of a call to one, or says what is wrong with it. */
export function readTasks(input: unknown, typeNames: string[]): { context?: string; tasks: Task[] } | string {
	const { data, error } = inputSchema.safeParse(input);
	if (!data) return describeIssues(error);
	const given = expand(data);
	if (typeof given === "string") return given;
	const tasks = given.map(
		({ goal, context, agent_type, output_schema }, index): Task => ({
			index,
			goal,
			context,
			agentType: agent_type ?? data.agent_type ?? DEFAULT_TYPE,
			outputSchema: output_schema ?? data.output_schema ?? undefined,
		}),
	);
	const stray = tasks.find(({ agentType }) => !typeNames.includes(agentType));
	if (stray) return `Unknown agent_type "${stray.agentType}". The types are: ${typeNames.join(", ")}.`;
	return { context: data.context, tasks };
}

function expand({ goal, items, tasks }: Input): Given[] | string {
	if (tasks?.length) return goal || items?.length ? "Give either tasks or goal, not both." : tasks;
	if (!goal) return "The task list is empty. Give a goal, or at least one task in tasks.";
	const pieces = goal.split("{item}");
	if (!items?.length) {
		return items && pieces.length > 1 ? "The list of items is empty. Give at least one." : [{ goal }];
	}
	if (pieces.length === 1) return "With items, the goal must contain {item} where each one goes.";
	const filled = items.map((item) => ({ goal: pieces.join(String(item)) }));
	return filled.every((task) => task.goal.trim()) ? filled : "An item leaves its goal empty.";
}
