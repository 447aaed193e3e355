import type { Agent } from "../agents/agent.js";
import type { TaskResult } from "../agents/inbox.js";
import { type Handover, type Outcome, summarise } from "../agents/job.js";
import { FOR_A_SLOT } from "../calls/gate.js";
import type { PastAgent } from "../resume/past.js";
import { knownOrNull } from "../run/tally.js";
import type { Task } from "./input.js";

/** What a child has done of its tasks so far. */
class Worksheet {
	readonly results: TaskResult[] = [];
	/** Set once the child is unfit to take another task. */
	halt: Outcome | undefined;
	#worst: Outcome | undefined;
	#costBefore = 0;

	constructor(private readonly agent: Agent) {}

	add({ index }: Task, outcome: Outcome): void {
		// When a reply is replayed, the running total already holds what later tasks cost.
		const costAfter = outcome.costSoFar ?? this.agent.costUsd;
		const { status, code } = outcome;
		const cost_usd = knownOrNull(costAfter - this.#costBefore);
		const result: TaskResult = { task_index: index, status, summary: summarise(outcome), cost_usd };
		if (code) result.code = code;
		this.results.push(result);
		this.#costBefore = costAfter;
		if (outcome.costSoFar === undefined) this.halt ??= outcome;
		if (!this.#worst || this.#worst.status === "completed") this.#worst = outcome;
	}

	close(): TaskResult[] {
		const { agent, results } = this;
		const worst = this.#worst as Outcome;
		if (results.length === 1) agent.finish(worst);
		else agent.finish({ ...worst, text: results.map(({ summary }) => summary).join("\n") }, results);
		return results;
	}
}

/** Takes a child through its tasks in turn, of which it has several only when packed, and gives a result for each. */
export async function runChild(agent: Agent, tasks: Task[], handover: Handover): Promise<TaskResult[]> {
	const place = takePlace(agent);
	if (place) await place;
	agent.holdsStart = !agent.recordedReply;
	const sheet = new Worksheet(agent);
	for (let at = 0; at < tasks.length; at++) {
		const task = tasks[at] as Task;
		sheet.add(task, sheet.halt ? notStarted(sheet.halt) : await begin(agent, task, handover, at));
	}
	return sheet.close();
}

/** Gives something to wait for, unless the child can begin at once. */
function takePlace(agent: Agent): Promise<void> | undefined {
	const place = agent.recordedReply ? undefined : agent.run.starts.take();
	if (place) agent.wait(FOR_A_SLOT);
	return place;
}

function begin(agent: Agent, task: Task, handover: Handover, at: number): Promise<Outcome> {
	const output = task.output ?? agent.profile.output ?? task.askedOutput;
	return agent.work(output ? { ...task, output } : task, at === 0 ? handover : { ...handover, context: undefined });
}

function notStarted({ status, error, code }: Outcome): Outcome {
	return { status, text: "", error: `Not started. ${error}`, code };
}

/** Of a child that has finished. */
export function recallResults({ finished, costUsd }: PastAgent, tasks: Task[]): TaskResult[] {
	const { status, summary, code, results } = finished as NonNullable<typeof finished>;
	const cost_usd = knownOrNull(costUsd / tasks.length);
	return results ?? tasks.map(({ index }) => ({ task_index: index, status, summary, cost_usd, ...(code && { code }) }));
}
