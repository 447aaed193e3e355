import { type EventOf, type RunEvent, runEventSchema } from "@fanmeter/events";
import { type Reply, replyOf } from "../agents/reply.js";
import { costOf, type Tally } from "../run/tally.js";
import { describeIssues, SetupError } from "../setup/error.js";
import type { ToolResult } from "../tools/tool.js";

/** What an earlier journal says was done. A resumed agent goes through its loop again, and looks here before it acts. */
export interface Past {
	started?: EventOf<"run.started">;
	finished?: EventOf<"run.finished">;
	agents: Map<string, PastAgent>;
	toolCalls: Map<string, { result?: ToolResult }>;
	callIds: Set<string>;
	openRequests: Map<string, EventOf<"request.started">>;
	elapsedMs: number;
}

export interface PastAgent {
	spawned: EventOf<"agent.spawned">;
	finished?: Pick<EventOf<"agent.finished">, "status" | "summary" | "error" | "results">;
	parent?: PastAgent;
	children: PastAgent[];
	replies: Reply[];
	/** Of the whole subtree. */
	costUsd: number;
}

export function readJournal(stored: readonly unknown[], tally: Tally): Past {
	const past: Past = {
		agents: new Map(),
		toolCalls: new Map(),
		callIds: new Set(),
		openRequests: new Map(),
		elapsedMs: 0,
	};
	let lastTime: number | null = null;
	for (const [index, value] of stored.entries()) {
		const event = check(value, index, past);
		const wasDown = event.type === "warning" && event.code === "resumed";
		if (lastTime !== null && event.time !== null && !wasDown) past.elapsedMs += Math.max(0, event.time - lastTime);
		lastTime = event.time;
		tally.add(event);
		remember(past, event);
	}
	return past;
}

function check(value: unknown, index: number, { started }: Past): RunEvent {
	const refuse = (problem: string): SetupError =>
		new SetupError(
			"invalid_journal",
			`Cannot resume: resumeFrom[${index}] ${problem}. Pass every event of one run, parsed and in order.`,
		);
	const { data: event, error } = runEventSchema.safeParse(value);
	if (!event) throw refuse(`is not an event (${describeIssues(error)})`);
	if (event.seq !== index + 1) throw refuse(`has seq ${event.seq} where ${index + 1} was due`);
	if (started && event.run_id !== started.run_id) throw refuse("belongs to another run");
	if (!started && (event.type !== "run.started" || event.source !== "engine")) {
		throw refuse("is not the run.started of a run by this engine");
	}
	return event;
}

function remember(past: Past, event: RunEvent): void {
	const agent = past.agents.get(event.agent_id);
	switch (event.type) {
		case "run.started":
			past.started = event;
			break;
		case "agent.spawned": {
			const parent = past.agents.get(event.parent_id ?? "");
			const spawned = { spawned: event, parent, children: [], replies: [], costUsd: 0 };
			past.agents.set(event.agent_id, spawned);
			parent?.children.push(spawned);
			break;
		}
		case "request.started":
			past.openRequests.set(event.request_id, event);
			break;
		case "request.finished":
		case "request.aborted":
			past.openRequests.delete(event.request_id);
			for (let payer = agent; payer; payer = payer.parent) payer.costUsd += costOf(event);
			if (agent && event.type === "request.finished") rememberReply(past, agent, event);
			break;
		case "tool.called":
			past.toolCalls.set(event.tool_call_id, {});
			break;
		case "tool.finished":
			past.toolCalls.set(event.tool_call_id, { result: { output: event.output, isError: event.is_error } });
			break;
		case "agent.finished":
			if (agent) agent.finished = event;
			break;
		case "run.finished":
			past.finished = event;
			break;
	}
}

function rememberReply(past: Past, agent: PastAgent, event: EventOf<"request.finished">): void {
	const reply = replyOf(event, agent.costUsd);
	agent.replies.push(reply);
	for (const call of reply.calls) past.callIds.add(call.tool_call_id);
}
