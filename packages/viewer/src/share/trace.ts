import type { Trace } from "@fanmeter/analysis";
import { shareableDelegation } from "./advice.js";
import { shareableCauses } from "./causes.js";
import { createNamer, createNames, shareableWarnings } from "./names.js";
import { pick } from "./pick.js";

const TIMES = ["started_at", "ended_at"] as const;

/** A trace with its times, counts, dollars and plain names, and none of anyone's words, paths or own ids. */
export function shareableTrace(trace: Trace): Trace {
	const names = createNames();
	const [agentId, callId, requestId] = [createNamer("agent"), createNamer("call"), createNamer("request")];
	const orNull = (name: string | null, rename: (name: string) => string): string | null => name && rename(name);
	return {
		...pick(trace, "simulated", "parallelism", "total", "unattributed"),
		runs: trace.runs.map((run) => ({
			...pick(run, "status", "simulated", "downtime", ...TIMES),
			run_id: names.session(run.run_id),
			session_id: orNull(run.session_id, names.session),
			root_id: orNull(run.root_id, agentId),
			source: orNull(run.source, names.source),
			model: orNull(run.model, names.model),
			approvals: run.approvals?.map((approval) => ({
				...pick(approval, "approved", ...TIMES),
				tool_call_id: callId(approval.tool_call_id),
				agent_id: agentId(approval.agent_id),
				name: names.tool(approval.name),
				input: undefined,
			})),
			title: null,
			project: null,
			prompt: null,
			reply: null,
			error: null,
		})),
		agents: trace.agents.map((agent) => ({
			id: agentId(agent.id),
			run_id: names.session(agent.run_id),
			parent_id: orNull(agent.parent_id, agentId),
			child_ids: agent.child_ids.map(agentId),
			tool_call_id: orNull(agent.tool_call_id, callId),
			agent_type: names.agentType(agent.agent_type),
			model: agent.model && names.model(agent.model),
			waits: agent.waits?.map((wait) => pick(wait, "cause", "until", "retry", ...TIMES)),
			goal: "",
			context: null,
			summary: null,
			text: "",
			...pick(agent, "depth", "origin", "forked", "background", "incomplete", "status", "own", "subtree"),
			...pick(agent, "seconds", "queued_seconds", "waited_seconds", "working_seconds", "tool_calls", ...TIMES),
		})),
		requests: trace.requests.map((request) => ({
			id: requestId(request.id),
			agent_id: agentId(request.agent_id),
			model: orNull(request.model, names.model),
			...pick(
				request,
				"status",
				"usage",
				"exact",
				"estimated",
				"cost_usd",
				"after_compaction",
				"context",
				"rebuild",
				"reading",
				...TIMES,
			),
		})),
		tool_calls: trace.tool_calls.map((call) => ({
			id: callId(call.id),
			name: names.tool(call.name),
			agent_id: agentId(call.agent_id),
			request_id: requestId(call.request_id),
			parent_tool_use_id: orNull(call.parent_tool_use_id, callId),
			input: undefined,
			output: call.output && "",
			result: call.result && {
				first_sent_in: requestId(call.result.first_sent_in),
				command: null,
				files: [],
				...pick(call.result, "requests", "tokens", "cost_usd"),
			},
			...pick(call, "kind", "by", "is_error", "preloaded", "not_started", "interrupted", ...TIMES),
		})),
		critical_path: trace.critical_path.map((segment) => ({
			agent_id: agentId(segment.agent_id),
			tool_call_id: orNull(segment.tool_call_id, callId),
			...pick(segment, "kind", ...TIMES),
		})),
		touching: trace.touching && {
			glob: "",
			parent_touched: trace.touching.parent_touched,
			calls: trace.touching.calls.map(({ id, name, agent_id, by }) => ({
				id: callId(id),
				name: names.tool(name),
				agent_id: agentId(agent_id),
				by,
				paths: [],
			})),
		},
		delegations: trace.delegations?.map((one) => ({
			...shareableDelegation(one, names),
			agent_ids: one.agent_ids.map(agentId),
		})),
		causes: trace.causes && shareableCauses(trace.causes, names),
		reply: null,
		warnings: shareableWarnings(trace.warnings),
	};
}
