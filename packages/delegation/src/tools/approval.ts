import type { Agent } from "../agents/agent.js";
import type { ToolCall } from "../agents/reply.js";
import { remember } from "../resume/past.js";
import { describeError } from "../setup/error.js";
import type { Approval, PendingApproval } from "../setup/options.js";
import type { Decision } from "../setup/page-history.js";

/** Asks the caller, unless the journal has the answer. The agent holds no slot meanwhile, and the run's clock may stand still. */
export async function seekApproval(agent: Agent, call: ToolCall): Promise<Decision> {
	const { run, id } = agent;
	const { tool_call_id, name, input } = call;
	const past = run.past.approvals.get(tool_call_id);
	if (past?.decided) return past.decided;
	if (!past) remember(run.past, run.emit(id, { type: "approval.requested", tool_call_id, name, input }));
	const given = run.settings.decisions.get(tool_call_id);
	if (given) {
		recordDecision(agent, tool_call_id, given);
		return given;
	}
	agent.standAside();
	await run.log.stored();
	const pending = {
		toolName: name,
		input: structuredClone(input),
		agentId: id,
		toolCallId: tool_call_id,
		runId: run.id,
	};
	const controller = new AbortController();
	run.activity.ask(pending);
	const decision = await agent.stop
		.race(() => ask(agent, pending, controller.signal))
		.catch((error): Decision => ({ approved: false, reason: describeError(error) }));
	if (agent.stop.reason) controller.abort();
	run.activity.answered(pending);
	recordDecision(agent, tool_call_id, decision);
	return decision;
}

/** For a call that waited for an answer at a crash, and that the resumed run refuses for another cause. */
export function withdrawApproval(agent: Agent, callId: string, reason: string): void {
	const past = agent.run.past.approvals.get(callId);
	if (past && !past.decided) recordDecision(agent, callId, { approved: false, reason });
}

async function ask({ run }: Agent, pending: PendingApproval, signal: AbortSignal): Promise<Decision> {
	const { approve } = run.settings;
	const answer: Approval | undefined = approve ? await approve({ ...pending, signal }) : "later";
	if (answer === "later") {
		run.activity.putOff(pending);
		return new Promise(() => {});
	}
	// Nothing but a plain yes lets a call run.
	if (typeof answer !== "object" || answer === null) return { approved: answer === true };
	return { approved: answer.approved === true, ...(answer.reason && { reason: String(answer.reason) }) };
}

function recordDecision({ run, id }: Agent, tool_call_id: string, decision: Decision): void {
	remember(run.past, run.emit(id, { type: "approval.decided", tool_call_id, ...decision }));
}
