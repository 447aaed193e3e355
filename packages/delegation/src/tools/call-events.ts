import type { EventOf } from "@fanmeter/events";
import type { Agent } from "../agents/agent.js";
import type { ToolCall } from "../agents/reply.js";
import { withdrawApproval } from "./approval.js";
import type { ToolResult } from "./tool.js";

/** A call, and where it came from. */
export interface PlacedCall {
	call: ToolCall;
	requestId: string;
	isPreloaded: boolean;
	/** The run's messages hold it, and no request of the run made it. */
	isFromMessages?: boolean;
	/** With one, the call is not run, and this is its result. */
	refusal: string | undefined;
}

/** Unless the journal has it already. */
export function emitCalled(
	agent: Agent,
	placed: PlacedCall,
	about: Pick<EventOf<"tool.called">, "kind" | "paths">,
): void {
	const { tool_call_id, name, input } = placed.call;
	if (agent.run.past.toolCalls.has(tool_call_id)) return;
	const { kind, paths } = about;
	const extras = { ...(kind && { kind }), ...(paths && { paths }), ...(placed.isPreloaded && { preloaded: true }) };
	agent.run.emit(agent.id, { type: "tool.called", request_id: placed.requestId, tool_call_id, name, input, ...extras });
}

export function emitFinished({ run, id }: Agent, { tool_call_id }: ToolCall, result: ToolResult): ToolResult {
	const { output, isError: is_error, answer, notStarted: not_started, wasInterrupted: interrupted } = result;
	const extras = {
		...(answer !== undefined && { answer }),
		...(not_started && { not_started }),
		...(interrupted && { interrupted }),
	};
	const files = result.files && { files: result.files.map(({ mediaType, data }) => ({ media_type: mediaType, data })) };
	run.emit(id, { type: "tool.finished", tool_call_id, output, is_error, ...files, ...extras });
	return result;
}

/** Ends a call that is not run. */
export function turnDown(agent: Agent, placed: PlacedCall, result: ToolResult): ToolResult {
	withdrawApproval(agent, placed.call.tool_call_id, result.output);
	emitCalled(agent, placed, { kind: agent.run.settings.tools.get(placed.call.name)?.given.kind });
	return emitFinished(agent, placed.call, result);
}
