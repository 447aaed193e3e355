import { estimateTokens, FRAMING_TOKENS } from "../calls/tokens.js";
import { DISCARDED } from "../delegate/discarded.js";
import type { RunState } from "../run/run-state.js";
import type { Halt } from "../run/stop.js";
import { type Past, type PastAgent, remember } from "./past.js";

type OpenRequest = NonNullable<ReturnType<Past["openRequests"]["get"]>>;

/** For reasoning and tool arguments, which are not journalled as they stream, and for text that was on its way. */
const UNSEEN_OUTPUT_TOKENS = 256;
const NOT_ALLOWED: Halt = {
	status: "failed",
	error: "The resumed run no longer allows this.",
	code: "options_changed",
};

/** Ends the calls that were in flight at a crash, and the children that had started early on them. */
export function closeLostWork(run: RunState): void {
	for (const request of [...run.past.openRequests.values()]) chargeLost(run, request);
	const discarded = [...run.past.agents.values()].filter(({ isDiscarded }) => isDiscarded);
	if (discarded.length > 0) run.startsEarly = false;
	closeChildren(run, discarded, DISCARDED);
}

/**
 * A provider stops when the connection closes, so a lost call is charged a cautious estimate. To hold its worst case
 * would starve the resumed run of money that was never spent.
 */
function chargeLost(run: RunState, { started, textBytes }: OpenRequest): void {
	const { agent_id, request_id, reserved_tokens = Infinity, time } = started;
	const { agent_type = "", model: id = "" } = run.past.agents.get(agent_id)?.spawned ?? {};
	const model = run.profiles.modelFor(agent_type, id);
	// Older journals have only the reservation, which less the output cap is the prompt's size in bytes.
	const promptBytes = (started.reserved_tokens ?? 0) - (run.past.started?.limits?.maxOutputTokens ?? 0);
	const prompt = started.prompt_tokens ?? Math.max(FRAMING_TOKENS, estimateTokens(promptBytes));
	const output = Math.min(estimateTokens(textBytes) + UNSEEN_OUTPUT_TOKENS, Math.max(0, reserved_tokens - prompt));
	const identity = { request_id, time: time ?? Date.now(), session_id: run.sessionId, agent_id };
	const record = model.record(identity, { ...model.uncachedPrompt(prompt), output_tokens: output }, false);
	if (record.cost_usd !== undefined) record.cost_usd = Math.min(record.cost_usd, started.reserved_usd ?? Infinity);
	remember(run.past, run.emit(agent_id, { type: "request.aborted", request_id, record, reason: "lost" }));
}

/** Ends agents that a journal left open and the resume does not take up: it was cancelled, or its options changed. */
export function closeChildren(run: RunState, children: PastAgent[], halt = run.stop.reason ?? NOT_ALLOWED): void {
	for (const child of children) {
		if (child.finished) continue;
		closeChildren(run, child.children, halt);
		closeToolCalls(run, child, halt.error);
		child.finished = { ...halt, summary: halt.error };
		run.emit(child.spawned.agent_id, { type: "agent.finished", ...child.finished });
	}
}

function closeToolCalls(run: RunState, { spawned: { agent_id }, replies }: PastAgent, error: string): void {
	const { approvals, toolCalls } = run.past;
	for (const [tool_call_id, { agentId, decided }] of approvals) {
		if (agentId !== agent_id || decided) continue;
		run.emit(agent_id, { type: "approval.decided", tool_call_id, approved: false, reason: error });
	}
	for (const { requestId: request_id, calls } of replies) {
		for (const { tool_call_id, name, input } of calls.filter((call) => !toolCalls.has(call.tool_call_id))) {
			remember(run.past, run.emit(agent_id, { type: "tool.called", request_id, tool_call_id, name, input }));
		}
	}
	for (const [tool_call_id, { called, result }] of toolCalls) {
		if (result || called.agent_id !== agent_id) continue;
		run.emit(agent_id, { type: "tool.finished", tool_call_id, output: error, is_error: true });
	}
}
