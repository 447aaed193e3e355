import type { JSONSchema7 } from "@ai-sdk/provider";
import * as z from "zod";
import type { Job } from "../agents/job.js";
import { isObject } from "../agents/reply.js";
import { describeIssues } from "../setup/error.js";
import { revive } from "../tools/revive.js";
import { defineDelegateTool } from "./definition.js";

export interface Task extends Job {
	index: number;
	agentType: string;
	isFork: boolean;
}

/** A call to `delegate_task`, in whichever form. */
export interface Request {
	context: string | undefined;
	tasks: Task[];
	isDirect: boolean;
}

const DEFAULT_TYPE = "general";
const ITEM = "{item}";
const MOST_PRELOADS = 100;
const FULL_SCHEMA = defineDelegateTool({}, true).inputSchema;

// Models write null, and sometimes an empty string, for a field that they mean to leave out.
const text = z.string().nullish();
const shared = {
	context: text,
	agent_type: text,
	output_schema: z.looseObject({}).nullish(),
	preload: z
		.array(z.object({ tool: z.string(), input: z.looseObject({}).nullish() }))
		.max(MOST_PRELOADS)
		.nullish(),
	fork: z.boolean().nullish(),
};
const taskSchema = z.object({ ...shared, goal: z.string().regex(/\S/, "expected some text") });
const inputSchema = z.object({
	...shared,
	direct: z.boolean().nullish(),
	goal: text,
	items: z.array(z.union([z.string(), z.number()])).nullish(),
	tasks: z.array(taskSchema).nullish(),
});

type Input = z.output<typeof inputSchema>;
type Given = z.output<typeof taskSchema>;

/** Brings the three forms of a call to one, or says what is wrong with it. */
export function readRequest(input: unknown): Request | string {
	let { data, error } = inputSchema.safeParse(input);
	if (!data) ({ data, error } = inputSchema.safeParse(revive(input, FULL_SCHEMA)));
	if (!data) return describeIssues(error as z.ZodError);
	const call = data;
	const given = expand(call);
	if (typeof given === "string") return given;
	const tasks = given.map((task, index) => toTask(task, call, index));
	return { context: unlessBlank(call.context), tasks, isDirect: call.direct === true };
}

/** Says what is wrong if a task names a type that the run lacks. */
export function findStrayType(tasks: Task[], agentTypes: object): string | undefined {
	const stray = tasks.find(({ agentType }) => !Object.hasOwn(agentTypes, agentType));
	return stray && `Unknown agent_type "${stray.agentType}". The types are: ${Object.keys(agentTypes).join(", ")}.`;
}

function toTask(task: Given, call: Input, index: number): Task {
	const jsonSchema = (task.output_schema ?? call.output_schema) as JSONSchema7 | null | undefined;
	const preload = task.preload ?? call.preload;
	return {
		index,
		goal: task.goal,
		context: unlessBlank(task.context),
		agentType: unlessBlank(task.agent_type) ?? unlessBlank(call.agent_type) ?? DEFAULT_TYPE,
		output: jsonSchema ? { jsonSchema } : undefined,
		preload: preload?.length ? preload.map(({ tool, input }) => ({ tool, input: input ?? {} })) : undefined,
		isFork: task.fork ?? call.fork ?? false,
	};
}

function expand({ goal, items, tasks, preload }: Input): Given[] | string {
	if (tasks?.length) return unlessBlank(goal) || items?.length ? "Give either tasks or goal, not both." : tasks;
	if (!goal?.trim()) return "The task list is empty. Give a goal, or at least one task in tasks.";
	const hasPlace = goal.includes(ITEM) || JSON.stringify(preload ?? []).includes(ITEM);
	if (!items?.length) return items && hasPlace ? "The list of items is empty. Give at least one." : [{ goal }];
	if (!hasPlace) return "With items, the goal must contain {item} where each one goes.";
	const filled = items.map((item) => ({
		goal: goal.split(ITEM).join(String(item)),
		preload: preload && (fillIn(preload, item) as Given["preload"]),
	}));
	return filled.every((task) => task.goal.trim()) ? filled : "An item leaves its goal empty.";
}

/** A value that is nothing but the place becomes the item itself, so that a number stays one. */
function fillIn(value: unknown, item: string | number): unknown {
	if (typeof value === "string") return value === ITEM ? item : value.split(ITEM).join(String(item));
	if (Array.isArray(value)) return value.map((each) => fillIn(each, item));
	if (!isObject(value)) return value;
	return Object.fromEntries(Object.entries(value).map(([name, field]) => [name, fillIn(field, item)]));
}

function unlessBlank(given: string | null | undefined): string | undefined {
	return given?.trim() ? given : undefined;
}
