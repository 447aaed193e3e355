import type { EventOf } from "@fanmeter/events";
import { type Agent, summaryOf } from "../agents/agent.js";
import { type Outcome, work } from "../agents/loop.js";
import { knownOrNull } from "../run/tally.js";
import type { Task } from "./input.js";

export type TaskResult = NonNullable<EventOf<"agent.finished">["results"]>[number];

export interface Child {
	agent: Agent;
	/** More than one in packing mode. */
	tasks: Task[];
	/** Resolves when the prefix that it shares with a sibling is in the cache. */
	start?: Promise<void>;
}

/** Takes a child through its tasks in turn, and gives a result for each. */
export async function runChild({ agent, tasks, start }: Child, context: string | undefined): Promise<TaskResult[]> {
	const finished = agent.past?.finished;
	if (finished) {
		const { status, summary, results } = finished;
		const cost_usd = knownOrNull(agent.costUsd / tasks.length);
		return results ?? tasks.map(({ index }) => ({ task_index: index, status, summary, cost_usd }));
	}
	if (start) await start;
	const results: TaskResult[] = [];
	let worst: Outcome | undefined;
	let halt: Outcome | undefined;
	let costBefore = 0;
	for (const task of tasks) {
		const outcome: Outcome = halt
			? { status: halt.status, text: "", error: `Not started. ${halt.error}` }
			: await work(agent, task, results.length === 0 ? context : undefined);
		// When a reply is replayed, the running total already holds what later tasks cost.
		const costAfter = outcome.reply?.costSoFar ?? agent.costUsd;
		const cost_usd = knownOrNull(costAfter - costBefore);
		results.push({ task_index: task.index, status: outcome.status, summary: summaryOf(outcome), cost_usd });
		costBefore = costAfter;
		if (!outcome.reply) halt ??= outcome;
		if (!worst || worst.status === "completed") worst = outcome;
	}
	// Siblings must not wait for a response that never began.
	agent.onResponse?.();
	if (tasks.length === 1) agent.finish(worst as Outcome);
	else agent.finish({ ...(worst as Outcome), text: results.map(({ summary }) => summary).join("\n") }, results);
	return results;
}
