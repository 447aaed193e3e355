import { FAN_OUT_CALL } from "../delegate/definition.js";
import { remember } from "../resume/past.js";
import { ROOT_ID, type RunState } from "./run-state.js";
import type { Halt } from "./stop.js";

export const CANCELLED: Halt = { status: "cancelled", error: "The agent was cancelled." };

/** `callId` is that of the parent's call, if the message is not the program's. */
export function steer(run: RunState, agentId: string, text: string, callId?: string): boolean {
	if (typeof text !== "string" || !text.trim()) throw new TypeError("Cannot steer an agent without some text.");
	const hasNoModel = agentId === ROOT_ID && run.past.callIds.has(FAN_OUT_CALL);
	if (hasNoModel || !isRunning(run, agentId)) return false;
	remember(run.past, run.emit(agentId, { type: "message.sent", text, ...(callId && { tool_call_id: callId }) }));
	run.agents.get(agentId)?.inbox.wake();
	return true;
}

export function cancel(run: RunState, agentId: string): boolean {
	if (!isRunning(run, agentId)) return false;
	const past = run.past.agents.get(agentId);
	if (past) past.isCancelled = true;
	run.agents.get(agentId)?.stop.trigger(CANCELLED);
	return true;
}

/** One that the journal left open counts, though the resume has yet to come to it. */
function isRunning({ agents, past, stop }: RunState, agentId: string): boolean {
	const live = agents.get(agentId);
	if (live) return !live.stop.reason;
	const recorded = past.agents.get(agentId);
	return !stop.reason && recorded !== undefined && !recorded.finished && recorded.spawned.origin !== "upkeep";
}
