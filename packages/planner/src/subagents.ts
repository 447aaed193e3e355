import type { AgentNode, RequestRecord, RunTree, ToolCallNode } from "@fanmeter/events";
import { groupBy } from "./lists.js";

/** Tools that change a file: Claude Code's, and the usual names among MCP servers. A shell's edits cannot be told. */
const EDIT_TOOL = /(^|__)(Edit|MultiEdit|Write|NotebookEdit|(edit|write|create)_file|apply_patch|str_replace\w*)$/;

/** Claude Code starts these for its own ends. No work is handed to them, so they say nothing of what delegating costs. */
const SELF_STARTED = new Set(["warmup", "compact", "prompt_suggestion", "side_question"]);

/** A subagent with all that it did, in order. */
export interface Subagent {
	node: AgentNode;
	requests: { id: string; record: RequestRecord; endedAt: number | null }[];
	calls: ToolCallNode[];
}

export function subagentsOf(run: RunTree): Subagent[] {
	const requests = groupBy(run.requests, (request) => request.agent_id);
	const calls = groupBy(run.tool_calls, (call) => call.agent_id);
	return run.agents.filter(isDelegated).map((node) => ({
		node,
		requests: (requests.get(node.id) ?? []).flatMap(({ id, record, status, ended_at }) =>
			record && status === "finished" ? [{ id, record, endedAt: ended_at }] : [],
		),
		calls: calls.get(node.id) ?? [],
	}));
}

export function isDelegated({ depth, agent_type, tool_call_id }: AgentNode): boolean {
	return depth > 0 && (tool_call_id !== null || !SELF_STARTED.has(agent_type));
}

export function isEdit(call: ToolCallNode): boolean {
	return EDIT_TOOL.test(call.name);
}
