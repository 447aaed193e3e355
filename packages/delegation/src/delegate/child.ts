import type { Agent } from "../agents/agent.js";
import type { TaskResult } from "../agents/inbox.js";
import { type Handover, type Outcome, summarise } from "../agents/job.js";
import { FOR_A_SLOT } from "../calls/gate.js";
import type { PastAgent } from "../resume/past.js";
import { knownOrNull } from "../run/tally.js";
import type { Task } from "./input.js";

/** Takes a child through its tasks in turn, of which it has several only when packed, and gives a result for each. */
export async function runChild(agent: Agent, tasks: Task[], handover: Handover): Promise<TaskResult[]> {
	const { run } = agent;
	if (!agent.recordedReply) {
		const place = run.starts.take();
		if (place) {
			agent.wait(FOR_A_SLOT);
			await place;
		}
		agent.holdsStart = true;
	}
	const results: TaskResult[] = [];
	let worst: Outcome | undefined;
	let halt: Outcome | undefined;
	let costBefore = 0;
	for (const task of tasks) {
		const output = task.output ?? agent.profile.output ?? task.askedOutput;
		const outcome: Outcome = halt
			? { status: halt.status, text: "", error: `Not started. ${halt.error}`, code: halt.code }
			: await agent.work(
					output ? { ...task, output } : task,
					results.length === 0 ? handover : { ...handover, context: undefined },
				);
		// When a reply is replayed, the running total already holds what later tasks cost.
		const costAfter = outcome.costSoFar ?? agent.costUsd;
		const { status, code } = outcome;
		const result: TaskResult = {
			task_index: task.index,
			status,
			summary: summarise(outcome),
			cost_usd: knownOrNull(costAfter - costBefore),
		};
		if (code) result.code = code;
		results.push(result);
		costBefore = costAfter;
		if (outcome.costSoFar === undefined) halt ??= outcome;
		if (!worst || worst.status === "completed") worst = outcome;
	}
	if (tasks.length === 1) agent.finish(worst as Outcome);
	else agent.finish({ ...(worst as Outcome), text: results.map(({ summary }) => summary).join("\n") }, results);
	return results;
}

/** Of a child that has finished. */
export function recallResults({ finished, costUsd }: PastAgent, tasks: Task[]): TaskResult[] {
	const { status, summary, code, results } = finished as NonNullable<typeof finished>;
	const cost_usd = knownOrNull(costUsd / tasks.length);
	return results ?? tasks.map(({ index }) => ({ task_index: index, status, summary, cost_usd, ...(code && { code }) }));
}
