import type { Agent } from "../agents/agent.js";
import type { ToolCall } from "../agents/reply.js";
import { describeError } from "../setup/error.js";
import { findRule, refusal } from "./approval-rule.js";
import { head } from "./cut.js";
import { fromModelOutput, toText } from "./model-output.js";
import type { ReadyTool } from "./prepare.js";
import { revive } from "./revive.js";
import { type ToolContext, type ToolResult, toolError } from "./tool.js";

/** A call whose arguments its tool has accepted. */
export interface ValidCall {
	tool: ReadyTool;
	call: ToolCall;
	input: unknown;
	/** As its `contextSchema` parsed it. */
	context: unknown;
	needsApproval: boolean;
	paths: string[] | undefined;
}

/** Gives the error for the model if the call cannot be run. */
export function validate(agent: Agent, tool: ReadyTool, call: ToolCall): Promise<ValidCall | ToolResult> {
	const { given, definition, check, checkContext } = tool;
	return contain(agent, call, "", async (signal) => {
		// A copy, so that a tool which changes its input cannot change the journal or the history.
		const value = revive(structuredClone(call.input), "inputSchema" in definition ? definition.inputSchema : undefined);
		const checked = check ? await check(value) : { value };
		if (!("value" in checked)) return toolError(`Invalid arguments for ${call.name}. ${checked.problem}`);
		const own = checkContext ? await checkContext(tool.context) : { value: tool.context };
		if (!("value" in own)) throw new Error(`its entry in toolsContext is not valid. ${own.problem}`);
		const [input, context] = [checked.value, own.value];
		const rule = await findRule(agent.run.settings, tool, input, toContext(agent, call, context, signal));
		if (rule.type === "denied") return refusal(rule.reason);
		return { tool, call, input, context, needsApproval: rule.type === "user-approval", paths: given.paths?.(input) };
	});
}

export async function execute(agent: Agent, { tool: { given }, call, input, context }: ValidCall): Promise<ToolResult> {
	const result = await contain(agent, call, ", and may have had some of its effect", async (signal) => {
		const output = await finalValue(given.execute(input, toContext(agent, call, context, signal)), signal);
		if (!given.toModelOutput) return { output: toText(output), isError: false };
		return fromModelOutput(await given.toModelOutput({ toolCallId: call.tool_call_id, input, output }));
	});
	return capped(result, agent.profile.limits.maxResultChars);
}

/** Runs the caller's code. It ends when the time is up or the agent stops, even if that code does not. */
async function contain<Value>(
	agent: Agent,
	call: ToolCall,
	effect: string,
	work: (signal: AbortSignal) => Promise<Value>,
): Promise<Value | ToolResult> {
	const { maxToolSeconds } = agent.profile.limits;
	const controller = new AbortController();
	let timer: NodeJS.Timeout | undefined;
	const inTime = (): Promise<Value | ToolResult> =>
		new Promise((resolve, reject) => {
			const late = `it did not finish in ${maxToolSeconds} s (maxToolSeconds)`;
			timer = setTimeout(() => reject(new DOMException(late, "TimeoutError")), maxToolSeconds * 1000);
			work(controller.signal)
				.catch((error) => toolError(`${call.name} failed: ${describeError(error)}`))
				.then(resolve);
		});
	try {
		return await agent.stop.race(inTime);
	} catch (error) {
		controller.abort(error);
		if (!effect) return toolError(`Not run: ${describeError(error)}`);
		return { ...toolError(`${call.name} was stopped${effect}: ${describeError(error)}`), wasInterrupted: true };
	} finally {
		clearTimeout(timer);
	}
}

function toContext(agent: Agent, call: ToolCall, context: unknown, signal: AbortSignal): ToolContext {
	return {
		signal,
		abortSignal: signal,
		context,
		agentId: agent.id,
		toolCallId: call.tool_call_id,
		runId: agent.run.id,
		wasApproved: agent.run.past.approvals.get(call.tool_call_id)?.decided?.approved,
		experimental_context: agent.run.settings.toolContext,
		get messages() {
			return agent.conversation.shown;
		},
	};
}

/** A tool written for the AI SDK may yield its progress, and its result last. */
async function finalValue(given: unknown, signal: AbortSignal): Promise<unknown> {
	if (!(Symbol.asyncIterator in Object(given))) return given;
	let last: unknown;
	for await (last of given as AsyncIterable<unknown>) signal.throwIfAborted();
	return last;
}

function capped(result: ToolResult, maxChars: number): ToolResult {
	const { length } = result.output;
	if (length <= maxChars) return { ...result, output: wellFormed(result.output) };
	const notice = `The result was too large and is cut: ${length} characters, of which ${maxChars} are allowed (maxResultChars). Ask for less. It begins:`;
	return toolError(wellFormed(`${notice}\n${head(result.output, maxChars)}`));
}

/** Providers refuse half a character. Copying also lets go of the larger text that a slice would keep alive. */
function wellFormed(text: string): string {
	return Buffer.from(text).toString();
}
