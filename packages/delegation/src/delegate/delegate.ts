import { Agent } from "../agents/agent.js";
import type { ToolCall } from "../agents/reply.js";
import { type ToolResult, toolError } from "../tools/tool.js";
import { type Child, runChild, type TaskResult } from "./child.js";
import { DELEGATE_TASK, readTasks, type Task } from "./input.js";
import { formatResults, keepBackForAnswer } from "./results.js";
import { staggerSiblings } from "./shared-prefix.js";

/** Performs one `delegate_task` call, which is one of `callCount` in its reply. */
export async function delegate(parent: Agent, call: ToolCall, callCount: number): Promise<ToolResult> {
	const { run } = parent;
	const input = readTasks(call.input, Object.keys(run.settings.agentTypes));
	if (typeof input === "string") return toolError(`Invalid arguments for ${DELEGATE_TASK}. ${input}`);
	const { context, tasks } = input;
	keepBackForAnswer(parent, tasks.length, callCount);
	const children = resumeChildren(parent, call, tasks);
	const taken = new Set(children.flatMap((child) => child.tasks));
	const refused: TaskResult[] = [];
	const untaken = tasks.filter((task) => !taken.has(task));
	for (const pack of packsOf(untaken, run.settings.pack)) {
		if (run.tally.agents >= run.settings.limits.maxAgents) refused.push(...pack.map((task) => refuse(parent, task)));
		else children.push(spawn(parent, call, pack, children.length === 0 ? context : undefined));
	}
	staggerSiblings(children, context);
	const running: Promise<TaskResult[]>[] = [];
	// Each child is let go of as it starts, so that its conversation is freed when it ends.
	for (let child = children.reverse().pop(); child; child = children.pop()) {
		running.push(runChild(child, context));
		const backlog = run.gate.backlog();
		if (backlog) await backlog;
	}
	const results = await Promise.all(running);
	return { output: formatResults(parent, results.flat().concat(refused), callCount), isError: false };
}

function resumeChildren(parent: Agent, call: ToolCall, tasks: Task[]): Child[] {
	const { run } = parent;
	return (parent.past?.children ?? [])
		.filter(({ spawned }) => spawned.tool_call_id === call.tool_call_id)
		.map((past) => {
			const { agent_type, task_indexes, task_index = 0 } = past.spawned;
			const agent = new Agent(run, run.profiles.childOf(parent.profile, agent_type), parent, past);
			return { agent, tasks: (task_indexes ?? [task_index]).flatMap((index) => tasks[index] ?? []) };
		});
}

/** Tasks of one type, up to `size` to a pack, in the order of each pack's first task. */
function packsOf(tasks: Task[], size: number): Task[][] {
	const packs: Task[][] = [];
	const filling = new Map<string, Task[]>();
	for (const task of tasks) {
		const pack = filling.get(task.agentType);
		if (pack && pack.length < size) pack.push(task);
		else {
			const next = [task];
			filling.set(task.agentType, next);
			packs.push(next);
		}
	}
	return packs;
}

function spawn(parent: Agent, { tool_call_id }: ToolCall, tasks: Task[], context: string | undefined): Child {
	const { run } = parent;
	const first = tasks[0] as Task;
	const agent = new Agent(run, run.profiles.childOf(parent.profile, first.agentType), parent, undefined);
	agent.announce({
		tool_call_id,
		goal: tasks.map(({ goal }) => goal).join("\n"),
		task_index: first.index,
		...(context && { context }),
		...(tasks.length > 1
			? { task_indexes: tasks.map(({ index }) => index) }
			: first.context && { task_context: first.context }),
	});
	return { agent, tasks };
}

function refuse({ run, id }: Agent, { index }: Task): TaskResult {
	const limit = `the run has reached its limit of ${run.settings.limits.maxAgents} agents (maxAgents).`;
	run.warn(id, "agents-reached", `Some tasks were not delegated: ${limit}`);
	return { task_index: index, status: "limit", summary: `Not started: ${limit}`, cost_usd: 0 };
}
