import { refuseOption } from "./error.js";
import type { RunOptions, ToolSet } from "./options.js";
import type { RunResult, RunSummary } from "./result.js";
import { withoutUnset } from "./settings.js";

interface FanOutTask {
	goal: string;
	context?: string;
	agentType?: string;
	/** Calls whose results the child finds in its first prompt. */
	preload?: readonly { tool: string; input?: object }[];
}

type List =
	/** One task for each item, which takes the place of `{item}` in the goal and in a preload's input. */
	| { goal: string; items: readonly (string | number)[]; tasks?: undefined }
	| { tasks: readonly FanOutTask[]; goal?: undefined; items?: undefined };

/** `instructions` are those of a child that has no type, and `output` is what each task's answer must be. */
export type FanOutOptions<Output = unknown, Tools extends ToolSet = ToolSet> = Omit<
	RunOptions<Output, Tools>,
	"prompt" | "history" | "messages" | "earlyStart"
> &
	Pick<FanOutTask, "agentType" | "preload"> &
	List;

export interface FanOutTaskResult<Output = unknown>
	extends Pick<RunResult<Output>, "status" | "output" | "costUsd" | "code"> {
	taskIndex: number;
	/** The child's whole answer, or why it has none. */
	summary: string;
}

export interface FanOutResult<Output = unknown> extends RunSummary {
	/** One for each task, in order. */
	results: FanOutTaskResult<Output>[];
}

/** Gives the list as the input of a `delegate_task` call, and the options of the run that makes it. */
export function splitOffList(options: FanOutOptions): { list: object; rest: RunOptions } {
	const { goal, items, tasks, agentType, preload, instructions, ...rest } = options ?? {};
	const stray = ["prompt", "history", "messages"].find((name) => name in rest);
	if (stray) refuseOption(`${stray}: a fan-out has no parent to read it, so put what the tasks share in context`);
	if (!Array.isArray(items ?? tasks)) refuseOption("items: expected a list of items with a goal, or else of tasks");
	const toInput = (task: FanOutTask): object => {
		const { agentType: agent_type, ...fields } = task ?? {};
		return { ...fields, agent_type };
	};
	const input = { agent_type: agentType, preload, goal, items, tasks: tasks?.map(toInput) };
	const general = { ...withoutUnset({ instructions }), ...rest.agentTypes?.general };
	const prompt = goal?.trim?.() ? goal : `A fan-out of ${(items ?? tasks)?.length} tasks`;
	// As the journal will hold it, so that a resume reads the same list.
	return {
		list: JSON.parse(JSON.stringify(input)),
		rest: { ...rest, prompt, agentTypes: { ...rest.agentTypes, general } },
	};
}
