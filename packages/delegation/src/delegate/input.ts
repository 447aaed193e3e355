import type { JSONSchema7 } from "@ai-sdk/provider";
import * as z from "zod";
import type { Job } from "../agents/job.js";
import { isObject } from "../agents/reply.js";
import { describeIssues } from "../setup/error.js";
import type { ChildKind } from "../setup/profile.js";
import type { ReadySchema } from "../setup/schema.js";
import { revive } from "../tools/revive.js";
import { defineDelegateTool } from "./definition.js";

export interface Task extends Job {
	index: number;
	agentType: string;
	isFork: boolean;
	isBackground: boolean;
	/** What the parent's model asked for, which gives way to a schema of the program's. */
	askedOutput: ReadySchema | undefined;
}

/** A call to `delegate_task` that is about background children, by their ids. */
export interface Supervision {
	cancel: string[];
	steer: string[];
	wait: string[];
	message: string;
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
	background: z.boolean().nullish(),
};
const ids = z.array(z.string()).nullish();
const taskSchema = z.object({ ...shared, goal: z.string().regex(/\S/, "expected some text") });
const inputSchema = z.object({
	...shared,
	direct: z.boolean().nullish(),
	wait: ids,
	cancel: ids,
	steer: ids,
	goal: text,
	items: z.array(z.union([z.string(), z.number()])).nullish(),
	tasks: z.array(taskSchema).nullish(),
});

type Input = z.output<typeof inputSchema>;
type Given = z.output<typeof taskSchema>;

/** Brings the three forms of a delegation to one, or says what is wrong with it. */
export function readRequest(input: unknown): Request | string {
	const call = readCall(input);
	return typeof call === "string" || "tasks" in call ? call : "Expected tasks.";
}

/** The same for any call to the tool. */
export function readCall(input: unknown): Request | Supervision | string {
	let { data, error } = inputSchema.safeParse(input);
	if (!data) ({ data, error } = inputSchema.safeParse(revive(input, FULL_SCHEMA)));
	if (!data) return describeIssues(error as z.ZodError);
	const call = data;
	if (call.wait?.length || call.cancel?.length || call.steer?.length) return toSupervision(call);
	const given = expand(call);
	if (typeof given === "string") return given;
	const tasks = given.map((task, index) => toTask(task, call, index));
	return { context: unlessBlank(call.context), tasks, isDirect: call.direct === true };
}

function toSupervision({ wait, cancel, steer, goal, items, tasks }: Input): Supervision | string {
	const message = unlessBlank(goal) ?? "";
	if (items?.length || tasks?.length || (message && !steer?.length)) {
		return "Start tasks in one call, and wait, cancel or steer in another.";
	}
	if (steer?.length && !message) return "With steer, give the message as goal.";
	return { wait: wait ?? [], cancel: cancel ?? [], steer: steer ?? [], message };
}

export function kindOf({ agentType, isFork, preload }: Task): ChildKind {
	return { type: agentType, isFork, isPreloaded: preload !== undefined };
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
		askedOutput: jsonSchema ? { jsonSchema } : undefined,
		preload: preload?.length ? preload.map(({ tool, input }) => ({ tool, input: input ?? {} })) : undefined,
		isFork: task.fork ?? call.fork ?? false,
		isBackground: task.background ?? call.background ?? false,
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
