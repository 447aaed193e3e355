import type { RunState } from "../run/run-state.js";
import type { PastAgent } from "./past.js";

/** A call in flight at a crash may have been billed in full, so its whole reservation stays counted. */
export function closeLostRequests(run: RunState): void {
	for (const { agent_id, request_id, reserved_usd, reserved_tokens } of run.past.openRequests.values()) {
		const held = { held_usd: reserved_usd ?? 0, held_tokens: reserved_tokens ?? 0 };
		run.emit(agent_id, { type: "request.aborted", request_id, record: null, reason: "lost", ...held });
	}
}

/** Ends agents that a journal left open and the resume does not take up: it was cancelled, or its options changed. */
export function closeChildren(run: RunState, children: PastAgent[]): void {
	for (const child of children) {
		if (child.finished) continue;
		const { status, error } = run.stop.reason ?? { status: "failed", error: "The resumed run no longer allows this." };
		closeChildren(run, child.children);
		closeToolCalls(run, child, error);
		child.finished = { status, summary: error, error };
		run.emit(child.spawned.agent_id, { type: "agent.finished", ...child.finished });
	}
}

function closeToolCalls(run: RunState, { spawned: { agent_id }, replies }: PastAgent, error: string): void {
	for (const { requestId, calls } of replies) {
		for (const { tool_call_id, name, input } of calls) {
			const call = run.past.toolCalls.get(tool_call_id);
			if (call?.result) continue;
			if (!call) run.emit(agent_id, { type: "tool.called", request_id: requestId, tool_call_id, name, input });
			run.emit(agent_id, { type: "tool.finished", tool_call_id, output: error, is_error: true });
		}
	}
}
