import type { EventOf, RunEvent } from "@fanmeter/events";
import { type Reply, toReply } from "../agents/reply.js";
import type { Amount } from "../calls/quote.js";
import { billedUsd, commit } from "../run/tally.js";
import type { ToolResult } from "../tools/tool.js";

/** What an earlier journal says was done. A resumed agent goes through its loop again, and looks here before it acts. */
export interface Past {
	started?: EventOf<"run.started">;
	finished?: EventOf<"run.finished">;
	agents: Map<string, PastAgent>;
	toolCalls: Map<string, { called: EventOf<"tool.called">; result?: ToolResult }>;
	approvals: Map<string, { agentId: string; decided?: EventOf<"approval.decided"> }>;
	callIds: Set<string>;
	/** By the agent that they are for. */
	unreadMessages: Map<string, string[]>;
	/** The call and the agent of each message from a parent. */
	sentMessages: Set<string>;
	openRequests: Map<string, { started: EventOf<"request.started">; textBytes: number }>;
	elapsedMs: number;
}

export interface PastAgent {
	spawned: EventOf<"agent.spawned">;
	finished?: Pick<EventOf<"agent.finished">, "status" | "summary" | "error" | "code" | "results">;
	parent?: PastAgent;
	children: PastAgent[];
	replies: Reply[];
	/** Those that the resumed agent has yet to come to. */
	readings: (EventOf<"inbox.read"> & { afterReplies: number })[];
	/** The program cancelled it, perhaps before the resume came to it. */
	isCancelled?: boolean;
	/** How many replies its parent had made when it was spawned. */
	afterReplies: number;
	/** It started early, on a task that its parent's reply did not come to give. */
	isDiscarded: boolean;
	/** Of a compaction that the resumed run has come to. */
	isApplied?: boolean;
	/** On the run's clock, when it first did anything. */
	beganAtMs?: number;
	/** These two are of the whole subtree. */
	costUsd: number;
	committed: Amount;
}

export function remember(past: Past, event: RunEvent): void {
	const agent = past.agents.get(event.agent_id);
	switch (event.type) {
		case "run.started":
			past.started = event;
			break;
		case "agent.spawned":
			rememberAgent(past, event);
			break;
		case "request.started":
			past.openRequests.set(event.request_id, { started: event, textBytes: 0 });
			if (agent) agent.beganAtMs ??= past.elapsedMs;
			break;
		case "text.delta":
		case "reasoning.delta": {
			const open = past.openRequests.get(event.request_id);
			if (open) open.textBytes += Buffer.byteLength(event.text);
			break;
		}
		case "request.finished":
		case "request.aborted":
			if (agent) rememberEnd(past, agent, event);
			past.openRequests.delete(event.request_id);
			break;
		case "approval.requested":
			past.approvals.set(event.tool_call_id, { agentId: event.agent_id });
			break;
		case "approval.decided":
			past.approvals.set(event.tool_call_id, { agentId: event.agent_id, decided: event });
			break;
		case "message.sent":
			past.unreadMessages.set(event.agent_id, [...(past.unreadMessages.get(event.agent_id) ?? []), event.text]);
			if (event.tool_call_id) past.sentMessages.add(`${event.tool_call_id} ${event.agent_id}`);
			break;
		case "inbox.read":
			past.unreadMessages.get(event.agent_id)?.splice(0, event.messages);
			agent?.readings.push({ ...event, afterReplies: agent.replies.length });
			break;
		case "tool.called":
			past.toolCalls.set(event.tool_call_id, { called: event });
			break;
		case "tool.finished": {
			const { tool_call_id, output, is_error: isError, answer } = event;
			const call = past.toolCalls.get(tool_call_id);
			const files = event.files?.map(({ media_type: mediaType, data }) => ({ type: "file" as const, mediaType, data }));
			if (call) call.result = { output, isError, files, answer, costSoFar: agent?.costUsd };
			break;
		}
		case "agent.finished":
			if (agent) agent.finished = event;
			break;
		case "run.finished":
			past.finished = event;
			break;
	}
}

function rememberAgent(past: Past, spawned: EventOf<"agent.spawned">): void {
	const parent = past.agents.get(spawned.parent_id ?? "");
	const afterReplies = parent?.replies.length ?? 0;
	const spent = { costUsd: 0, committed: { usd: 0, tokens: 0 } };
	const agent = {
		spawned,
		parent,
		children: [],
		replies: [],
		readings: [],
		afterReplies,
		isDiscarded: false,
		...spent,
	};
	past.agents.set(spawned.agent_id, agent);
	parent?.children.push(agent);
	if (spawned.tool_call_id !== null) past.callIds.add(spawned.tool_call_id);
}

function rememberEnd(past: Past, agent: PastAgent, event: EventOf<"request.finished" | "request.aborted">): void {
	for (let payer: PastAgent | undefined = agent; payer; payer = payer.parent) {
		payer.costUsd += billedUsd(event);
		commit(payer.committed, event);
	}
	const isAborted = event.type === "request.aborted";
	for (const child of agent.children) {
		if (!child.spawned.early || child.afterReplies !== agent.replies.length) continue;
		child.isDiscarded ||= isAborted || (event.discarded?.includes(child.spawned.agent_id) ?? false);
	}
	if (isAborted) return;
	const reply = toReply(event, agent.costUsd, past.openRequests.get(event.request_id)?.started.wrap_up);
	agent.replies.push(reply);
	for (const call of reply.calls) past.callIds.add(call.tool_call_id);
}
