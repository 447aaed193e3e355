import type { AgentNode, RequestNode, RunTree, ToolCallNode } from "@fanmeter/events";
import { STATUS_LABELS, type Status } from "../ui/figures.js";

export const DELEGATE_TOOL = "delegate_task";

interface Timed {
	started_at: number | null;
	ended_at: number | null;
}

/** Milliseconds from the start of the run. */
export type Span = [from: number, to: number];

export interface AgentActivity {
	agent: AgentNode;
	requests: RequestNode[];
	toolCalls: ToolCallNode[];
}

export function activityByAgent(tree: RunTree): Map<string, AgentActivity> {
	const byId = new Map<string, AgentActivity>();
	for (const agent of tree.agents) byId.set(agent.id, { agent, requests: [], toolCalls: [] });
	for (const request of tree.requests) byId.get(request.agent_id)?.requests.push(request);
	for (const call of tree.tool_calls) byId.get(call.agent_id)?.toolCalls.push(call);
	return byId;
}

/** An agent that has been spawned, but has yet to get its first model call, is waiting in the tree's queue. */
export function statusOf({ agent, requests }: AgentActivity): Status {
	return agent.status === "running" && requests.length === 0 ? "queued" : agent.status;
}

/** An agent's status, with what a running one is busy with. */
export function doing(activity: AgentActivity): string {
	const status = statusOf(activity);
	if (status !== "running") return STATUS_LABELS[status];
	const tool = activity.toolCalls.findLast(({ output }) => output === null)?.name;
	if (tool) return tool === DELEGATE_TOOL ? "Awaiting subagents" : `Using ${tool}`;
	return activity.requests.at(-1)?.status === "running" ? "Calling the model" : STATUS_LABELS.running;
}

/** A run's time axis. What has not ended reaches to `elapsed`. */
export class Clock {
	readonly #origin: number;
	readonly elapsed: number;

	constructor(tree: RunTree, now: number) {
		this.#origin = tree.started_at ?? now;
		// Our clock may be behind the server's, and no event may fall off the end of the axis.
		const latest = tree.requests.reduce(
			(time, { started_at, ended_at }) => Math.max(time, ended_at ?? started_at ?? 0),
			now,
		);
		this.elapsed = Math.max(0, (tree.ended_at ?? latest) - this.#origin);
	}

	span({ started_at, ended_at }: Timed): Span {
		const from = (started_at ?? ended_at ?? this.#origin) - this.#origin;
		return [from, Math.max(from, ended_at === null ? this.elapsed : ended_at - this.#origin)];
	}

	duration(timed: Timed): number {
		const [from, to] = this.span(timed);
		return to - from;
	}
}

export interface Overlap {
	/** How many spans are open from each moment on. */
	steps: [time: number, open: number][];
	peak: number;
	/** The spans laid end to end. */
	totalMs: number;
}

export function overlapOf(spans: Span[]): Overlap {
	const changes = new Map<number, number>();
	let [open, peak, totalMs] = [0, 0, 0];
	for (const [from, to] of spans) {
		changes.set(from, (changes.get(from) ?? 0) + 1);
		changes.set(to, (changes.get(to) ?? 0) - 1);
		totalMs += to - from;
	}
	const steps: Overlap["steps"] = [];
	// Changes at one moment are netted, so a call that starts as another ends does not count as beside it.
	for (const [time, change] of [...changes].sort(([a], [b]) => a - b)) {
		open += change;
		peak = Math.max(peak, open);
		steps.push([time, open]);
	}
	return { steps, peak: Math.max(peak, Math.min(spans.length, 1)), totalMs };
}
