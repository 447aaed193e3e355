import type { Agent } from "../agents/agent.js";
import { isObject, type Reply, type ToolCall } from "../agents/reply.js";
import { delegate } from "../delegate/delegate.js";
import { DELEGATE_TASK } from "../delegate/input.js";
import { closeChildren } from "../resume/close.js";
import { execute } from "./execute.js";
import { type Tool, type ToolResult, toolError } from "./tool.js";

const INTERRUPTED =
	"The run was interrupted while this call was in flight. It may or may not have taken effect, " +
	"and it was not run again. Check before you repeat it.";

/** Gives every call in a reply its result, in order. With a `refusal`, no new call runs, and that is its result. */
export async function runTools(agent: Agent, reply: Reply, refusal?: string): Promise<ToolResult[]> {
	const results: Promise<ToolResult>[] = [];
	let lastAlone: Promise<unknown> = Promise.resolve();
	let since: Promise<unknown>[] = [];
	for (const call of reply.calls) {
		const tool = toolOf(agent, call);
		const start = (): Promise<ToolResult> => answer(agent, reply, call, refusal);
		const parallel = tool ? tool.parallel : true;
		const turn = parallel ? lastAlone : Promise.all([lastAlone, ...since]);
		const result = turn.then(tool?.exclusive ? () => agent.run.inTurn(call.name, start) : start);
		results.push(result);
		if (parallel) since.push(result);
		else [lastAlone, since] = [result, []];
	}
	return Promise.all(results);
}

function toolOf({ profile, run }: Agent, { name }: ToolCall): Tool | undefined {
	return profile.toolNames.includes(name) ? run.settings.tools[name] : undefined;
}

async function answer(agent: Agent, reply: Reply, call: ToolCall, refusal?: string): Promise<ToolResult> {
	const { run, id } = agent;
	const { tool_call_id, name, input } = call;
	const past = run.past.toolCalls.get(tool_call_id);
	if (past?.result) return past.result;
	if (!past) run.emit(id, { type: "tool.called", request_id: reply.requestId, tool_call_id, name, input });
	const result = await perform(agent, reply, call, refusal);
	closeChildren(run, agent.past?.children.filter(({ spawned }) => spawned.tool_call_id === tool_call_id) ?? []);
	run.emit(id, { type: "tool.finished", tool_call_id, output: result.output, is_error: result.isError });
	return result;
}

async function perform(agent: Agent, reply: Reply, call: ToolCall, refusal?: string): Promise<ToolResult> {
	const { run } = agent;
	const tool = toolOf(agent, call);
	const wasInFlight = run.past.toolCalls.has(call.tool_call_id);
	if (wasInFlight && call.name !== DELEGATE_TASK && !tool?.repeatable) {
		run.warn(agent.id, "tool-interrupted", `${call.name} (${call.tool_call_id}): ${INTERRUPTED}`);
		return toolError(INTERRUPTED);
	}
	const fault = refusal ?? faultIn(agent, reply, call);
	if (fault) return toolError(fault);
	await run.log.stored();
	if (run.stop.reason) return toolError(`Not run: ${run.stop.reason.error}`);
	return tool ? execute(agent, tool, call) : delegate(agent, call, reply.calls.length);
}

function faultIn({ profile, run }: Agent, reply: Reply, call: ToolCall): string | undefined {
	const names = profile.definitions.map(({ name }) => name);
	if (!names.includes(call.name)) {
		if (call.name !== DELEGATE_TASK) {
			return `Unknown tool "${call.name}". Your tools are: ${names.join(", ") || "none"}.`;
		}
		const why = profile.depth < run.settings.limits.maxDepth ? "" : " at the depth limit (maxDepth)";
		return `Refused: you cannot delegate${why}. Do the task yourself.`;
	}
	// A cut can leave arguments that parse but are not what the model meant, such as none at all.
	if (reply.stopReason === "length" && call === reply.content.at(-1)) {
		return "Not run: your reply reached its output limit before this call was complete. Make it shorter.";
	}
	return isObject(call.input) ? undefined : `Invalid arguments for ${call.name}: expected one valid JSON object.`;
}
