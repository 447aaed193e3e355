import type { AgentNode, RunTree, ToolCallNode } from "@fanmeter/events";
import type { Action } from "../api.js";

const DELEGATE_TASK = "delegate_task";

/** One thing that a turn got done, as a call and its result. */
export interface Step {
	name: string;
	input: unknown;
	output: string;
	isError: boolean;
}

type EndedCall = ToolCallNode & { output: string };

function listEndedCalls({ tool_calls }: RunTree): EndedCall[] {
	return tool_calls.filter((call): call is EndedCall => call.output !== null && call.name !== DELEGATE_TASK);
}

/** The calls, by any agent, that were meant to change something or that the user was asked about. */
export function listActions(tree: RunTree): Action[] {
	const answers = new Map(tree.approvals?.map((approval) => [approval.tool_call_id, approval]));
	const stops = new Map(tree.agents.map(({ id, error }) => [id, error]));
	const describe = (call: EndedCall): Action["status"] => {
		if (call.interrupted) return "interrupted";
		const [answer, stop] = [answers.get(call.id), stops.get(call.agent_id)];
		// A stop closes an open question too, with its own cause as the reason.
		if (answer?.approved === false) return stop && answer.reason?.endsWith(stop) ? "not_run" : "denied";
		return call.is_error ? "failed" : "ran";
	};
	return listEndedCalls(tree)
		.filter(({ id, kind }) => kind !== "read" || answers.has(id))
		.map((call) => ({ agent_id: call.agent_id, name: call.name, input: call.input, status: describe(call) }));
}

/** The subagents whose results went to the root, or to an agent that never passed them on. */
export function listFinishedTasks({ agents }: RunTree): AgentNode[] {
	const passedOn = new Set<string | null>();
	return agents.filter(({ id, parent_id, origin, status }) => {
		const isCovered = passedOn.has(parent_id);
		const isDone = origin === "delegation" && status === "completed";
		if (isCovered || isDone) passedOn.add(id);
		return isDone && !isCovered;
	});
}

/** What a later turn must know, so as not to do or pay for it again. What a subagent merely read is left out. */
export function listSteps(tree: RunTree): Step[] {
	const calls = listEndedCalls(tree)
		.filter(({ kind, by }) => kind !== "read" || by === "parent")
		.map(({ name, input, output, is_error, ended_at }) => ({ name, input, output, isError: is_error, ended_at }));
	const tasks = listFinishedTasks(tree).map(({ goal, summary, ended_at }) => {
		return { name: DELEGATE_TASK, input: { tasks: [{ goal }] }, output: summary ?? "", isError: false, ended_at };
	});
	return [...calls, ...tasks].sort((a, b) => (a.ended_at ?? 0) - (b.ended_at ?? 0));
}
