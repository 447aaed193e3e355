import type { Agent } from "../agents/agent.js";
import { type Reply, type ToolCall, wasCutShort } from "../agents/reply.js";
import { DELEGATE_TASK } from "../delegate/definition.js";
import { delegate } from "../delegate/delegate.js";
import type { EarlyStart } from "../delegate/early-start.js";
import type { ToolResult } from "./tool.js";
import { inOrder, useTool } from "./use-tool.js";

const CUT = "Not run: your reply reached its output limit before this call was complete. Make it shorter.";

/** Gives every call in a reply its result, in order. With a `refusal`, no new call runs, and that is its result. */
export function runTools(
	agent: Agent,
	reply: Reply,
	{ refusal, early }: { refusal: string | undefined; early: EarlyStart | undefined },
): Promise<ToolResult[]> {
	const { calls, requestId } = reply;
	const placed = calls.map((call) => ({
		call,
		requestId,
		isPreloaded: false,
		refusal: refusal ?? (wasCutShort(reply, call) ? CUT : undefined),
	}));
	return inOrder(agent, placed, (each) =>
		each.call.name === DELEGATE_TASK
			? delegate(agent, each, { callCount: calls.length, begun: early?.begun(each.call.tool_call_id) })
			: useTool(agent, each),
	);
}

/** Gives their results to the calls that an earlier run left waiting for approval. No request of this run made them. */
export async function runAnswered(agent: Agent, calls: ToolCall[]): Promise<void> {
	const requestId = `${agent.run.id}:0`;
	const placed = calls.map((call) => ({
		call,
		requestId,
		isPreloaded: false,
		isFromMessages: true,
		refusal: undefined,
	}));
	agent.conversation.beginTurn();
	agent.conversation.addResults(calls, await inOrder(agent, placed, (each) => useTool(agent, each)));
}
