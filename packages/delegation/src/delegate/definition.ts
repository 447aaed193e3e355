import type { JSONSchema7, LanguageModelV3FunctionTool } from "@ai-sdk/provider";
import type { AgentType } from "../setup/options.js";

export const DELEGATE_TASK = "delegate_task";
/** A journal shows a program's own list as a call with this id, which no request made. */
export const FAN_OUT_CALL = "fan-out";

/** Every call of every agent that may delegate pays for these words. */
const DESCRIPTION =
	"Run independent tasks in parallel subagents, which see only what you write here and return summaries. " +
	"Each costs a start-up: work yourself if a few tool calls will do, or steps depend on each other. " +
	"Give one goal, a goal with items, or tasks. Write the list last.";

const TEXT: JSONSchema7 = { type: "string" };
const FLAG: JSONSchema7 = { type: "boolean" };
const OBJECT: JSONSchema7 = { type: "object" };
const IDS: JSONSchema7 = { type: "array", items: TEXT };
const CALLS: JSONSchema7 = { type: "array", items: { type: "object", properties: { tool: TEXT, input: OBJECT } } };

/**
 * One flat object, because providers refuse a union at the top of a tool's schema. The lists stand last, since models
 * follow this order, and a task can start early only when all that it shares has been written.
 */
export function defineDelegateTool(
	agentTypes: Record<string, AgentType>,
	hasTools: boolean,
): LanguageModelV3FunctionTool {
	const types = Object.entries(agentTypes);
	const described = types.flatMap(([name, { description }]) => (description ? [`${name}: ${description}`] : []));
	const typeField = types.length > 1 && { agent_type: { ...TEXT, enum: Object.keys(agentTypes) } };
	const perTask = {
		context: TEXT,
		...typeField,
		output_schema: OBJECT,
		...(hasTools && { preload: CALLS }),
		fork: FLAG,
		background: FLAG,
		goal: TEXT,
	};
	const properties: Record<string, JSONSchema7> = {
		direct: { ...FLAG, description: "The summaries are your final answer, unless a task fails" },
		context: { ...TEXT, description: "Shared by all tasks" },
		...typeField,
		output_schema: { ...OBJECT, description: "JSON Schema of a summary" },
		...(hasTools && {
			preload: { ...CALLS, description: "Calls it would make first. It starts with their results, saving a turn" },
		}),
		fork: { ...FLAG, description: "Start from this conversation, if tasks need what you have read" },
		background: { ...FLAG, description: "Return agent ids at once. Results reach you later" },
		wait: { ...IDS, description: "Agent ids" },
		cancel: IDS,
		steer: { ...IDS, description: "Agents to send goal to" },
		goal: TEXT,
		items: { type: "array", items: TEXT, description: "A task for each, replacing {item}" },
		tasks: { type: "array", items: { type: "object", properties: perTask, required: ["goal"] } },
	};
	return {
		type: "function",
		name: DELEGATE_TASK,
		description: [DESCRIPTION, ...(described.length > 0 ? ["Agent types:", ...described] : [])].join("\n"),
		inputSchema: { type: "object", properties },
	};
}
