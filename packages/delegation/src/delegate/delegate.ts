import type { Agent } from "../agents/agent.js";
import type { CallSite } from "../agents/job.js";
import { isObject } from "../agents/reply.js";
import { closeChildren } from "../resume/close.js";
import { emitCalled, emitFinished, type PlacedCall } from "../tools/call-events.js";
import { type ToolResult, toolError } from "../tools/tool.js";
import { DELEGATE_TASK } from "./definition.js";
import { Delegation } from "./delegation.js";
import { findStrayType, type Request, readCall, readRequest, type Supervision } from "./input.js";
import { joinAnswers, keepBackForAnswer, listResults, reportResults } from "./results.js";
import { supervise } from "./supervise.js";

interface Setting {
	/** How many calls the reply has, all of whose results the parent must read. */
	callCount: number;
	begun: Delegation | undefined;
}

/** Performs one `delegate_task` call. */
export async function delegate(parent: Agent, placed: PlacedCall, setting: Setting): Promise<ToolResult> {
	const { run } = parent;
	const { call } = placed;
	const children = parent.past?.children.filter(({ spawned }) => spawned.tool_call_id === call.tool_call_id) ?? [];
	const recorded = run.past.toolCalls.get(call.tool_call_id)?.result;
	if (recorded) {
		// The call is over, and its background children may not be.
		const request = children.some(({ spawned }) => spawned.background) && readRequest(call.input);
		if (typeof request === "object") await new Delegation(parent, toSite(placed)).run(request, { spawns: false });
		return recorded;
	}
	run.activity.begin();
	await parent.confirmed;
	emitCalled(parent, placed, { kind: "spawn" });
	await run.log.stored();
	run.activity.end();
	const request = admit(parent, placed, children.length > 0 || setting.begun !== undefined);
	const result = typeof request === "string" ? toolError(request) : await perform(parent, placed, request, setting);
	const left = children.filter(({ spawned }) => !parent.inbox.knows(spawned.agent_id));
	closeChildren(run, left, parent.stop.reason);
	return emitFinished(parent, call, result);
}

/** Gives the error for the model if the call cannot be made. One that has children was accepted before, and they are seen to their end. */
function admit(
	{ profile, run, stop }: Agent,
	{ call, refusal }: PlacedCall,
	hasChildren: boolean,
): Request | Supervision | string {
	if (refusal) return refusal;
	if (!profile.delegates) {
		const why = profile.depth < run.settings.limits.maxDepth ? "" : " at the depth limit (maxDepth)";
		return `Refused: you cannot delegate${why}. Do the task yourself.`;
	}
	if (stop.reason && !hasChildren) return `Not run: ${stop.reason.error}`;
	if (!isObject(call.input)) return `Invalid arguments for ${DELEGATE_TASK}: expected one valid JSON object.`;
	const request = readCall(call.input);
	const problem =
		typeof request === "string"
			? request
			: "tasks" in request && !hasChildren && findStrayType(request.tasks, run.settings.agentTypes);
	return problem ? `Invalid arguments for ${DELEGATE_TASK}. ${problem}` : request;
}

async function perform(
	parent: Agent,
	placed: PlacedCall,
	request: Request | Supervision,
	{ callCount, begun }: Setting,
): Promise<ToolResult> {
	if (!("tasks" in request)) return supervise(parent, placed.call.tool_call_id, request);
	const delegation = begun ?? new Delegation(parent, toSite(placed));
	keepBackForAnswer(parent, request.tasks.length, callCount);
	const results = await delegation.run(request);
	if (request.isDirect && results.every(({ status }) => status === "completed")) {
		const output =
			callCount === 1 ? listResults(results, parent.profile.limits) : reportResults(parent, results, callCount);
		return { output, isError: false, answer: joinAnswers(results) };
	}
	return { output: reportResults(parent, results, callCount), isError: false, notStarted: delegation.notStarted };
}

function toSite({ requestId, call }: PlacedCall): CallSite {
	return { requestId, callId: call.tool_call_id };
}
