import type { Agent } from "../agents/agent.js";
import { isObject } from "../agents/reply.js";
import { DELEGATE_TASK } from "../delegate/definition.js";
import { seekApproval } from "./approval.js";
import { refusal } from "./approval-rule.js";
import { emitCalled, emitFinished, type PlacedCall, turnDown } from "./call-events.js";
import { execute, type ValidCall, validate } from "./execute.js";
import type { ReadyTool } from "./prepare.js";
import { type ToolResult, toolError } from "./tool.js";

const INTERRUPTED =
	"The run was interrupted while this call was in flight. It may or may not have taken effect, " +
	"and it was not run again. Check before you repeat it.";

export function findTool({ profile, run }: Agent, name: string): ReadyTool | undefined {
	return profile.toolNames.includes(name) ? run.settings.tools.get(name) : undefined;
}

/** Gives each call its result, in order. Calls that may run side by side do, and any other runs alone, in its place. */
export function inOrder(
	agent: Agent,
	calls: PlacedCall[],
	answer: (placed: PlacedCall) => Promise<ToolResult>,
): Promise<ToolResult[]> {
	let lastAlone: Promise<unknown> = Promise.resolve();
	let since: Promise<unknown>[] = [];
	const results = calls.map((placed) => {
		const tool = findTool(agent, placed.call.name);
		const parallel = tool ? tool.given.parallel : true;
		const turn = parallel ? lastAlone : Promise.all([lastAlone, ...since]);
		const result = turn.then(() => answer(placed));
		if (parallel) since.push(result);
		else [lastAlone, since] = [result, []];
		return result;
	});
	return Promise.all(results);
}

/** Takes a call to one of the caller's tools through its checks, its approval and the journal, and runs it. */
export async function useTool(agent: Agent, placed: PlacedCall): Promise<ToolResult> {
	const { run } = agent;
	const recorded = run.past.toolCalls.get(placed.call.tool_call_id)?.result;
	if (recorded) return recorded;
	run.activity.begin();
	try {
		const valid = await admit(agent, placed);
		if ("output" in valid) return turnDown(agent, placed, valid);
		const start = (): Promise<ToolResult> => perform(agent, placed, valid);
		return await (valid.tool.given.exclusive ? run.inTurn(placed.call.name, start) : start());
	} finally {
		run.activity.end();
	}
}

async function admit(agent: Agent, placed: PlacedCall): Promise<ValidCall | ToolResult> {
	const { run } = agent;
	const { call } = placed;
	const tool = findTool(agent, call.name);
	const approval = run.past.approvals.get(call.tool_call_id);
	const wasInFlight = run.past.toolCalls.has(call.tool_call_id) && approval?.decided?.approved !== false;
	if (wasInFlight && (approval || !tool?.given.repeatable)) {
		run.warn(agent.id, "tool-interrupted", `${call.name} (${call.tool_call_id}): ${INTERRUPTED}`);
		return { ...toolError(INTERRUPTED), wasInterrupted: true };
	}
	if (placed.refusal) return toolError(placed.refusal);
	if (!tool) return toolError(`Unknown tool "${call.name}". Your tools are: ${listTools(agent)}.`);
	if (tool.providerUses > 0) return toolError(`Not run: only the provider can run ${call.name}.`);
	if (!isObject(call.input)) return toolError(`Invalid arguments for ${call.name}: expected one valid JSON object.`);
	const valid = await validate(agent, tool, call);
	if ("output" in valid) return valid;
	// A page can write any call into its messages. It is taken only where a model's call would have been put to it.
	if (placed.isFromMessages && !valid.needsApproval) return toolError("Not run: this call was not one to approve.");
	if (valid.needsApproval || !tool.given.repeatable) await agent.confirmed;
	if (!agent.stop.reason && (valid.needsApproval || approval)) {
		const { approved, reason } = await seekApproval(agent, call);
		if (!approved) return refusal(reason);
	}
	return agent.stop.reason ? toolError(`Not run: ${agent.stop.reason.error}`) : valid;
}

async function perform(agent: Agent, placed: PlacedCall, valid: ValidCall): Promise<ToolResult> {
	emitCalled(agent, placed, { kind: valid.tool.given.kind, paths: valid.paths });
	await agent.run.log.stored();
	const result = agent.stop.reason ? toolError(`Not run: ${agent.stop.reason.error}`) : await execute(agent, valid);
	return emitFinished(agent, placed.call, result);
}

function listTools({ profile: { toolNames, delegates } }: Agent): string {
	return [...toolNames, ...(delegates ? [DELEGATE_TASK] : [])].join(", ") || "none";
}
