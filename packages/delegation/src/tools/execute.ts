import type { Agent } from "../agents/agent.js";
import type { ToolCall } from "../agents/reply.js";
import { describeIssues, messageOf } from "../setup/error.js";
import { head } from "./cut.js";
import { type Tool, type ToolResult, toolError } from "./tool.js";

/** Runs one of the caller's tools. It ends when the time is up or the run stops, even if the tool does not. */
export async function execute(agent: Agent, tool: Tool, call: ToolCall): Promise<ToolResult> {
	const { stop, settings } = agent.run;
	const { maxToolSeconds, maxResultChars } = settings.limits;
	const controller = new AbortController();
	let timer: NodeJS.Timeout | undefined;
	const inTime = (): Promise<ToolResult> =>
		new Promise((resolve, reject) => {
			const late = `it did not finish in ${maxToolSeconds} s (maxToolSeconds)`;
			timer = setTimeout(() => reject(new DOMException(late, "TimeoutError")), maxToolSeconds * 1000);
			attempt(agent, tool, call, controller.signal)
				.catch((error) => toolError(`${call.name} failed: ${messageOf(error)}`))
				.then(resolve);
		});
	try {
		return capped(await stop.race(inTime), maxResultChars);
	} catch (error) {
		controller.abort(error);
		return toolError(`${call.name} was stopped, and may have had some of its effect: ${messageOf(error)}`);
	} finally {
		clearTimeout(timer);
	}
}

async function attempt(agent: Agent, tool: Tool, call: ToolCall, signal: AbortSignal): Promise<ToolResult> {
	// A copy, so that a tool which changes its input cannot change the journal or the history.
	const parsed = await tool.inputSchema.safeParseAsync(structuredClone(call.input));
	if (!parsed.success) return toolError(`Invalid arguments for ${call.name}. ${describeIssues(parsed.error)}`);
	if (signal.aborted || agent.run.stop.reason) return toolError("Not run: the call was stopped.");
	const context = {
		signal,
		abortSignal: signal,
		agentId: agent.id,
		toolCallId: call.tool_call_id,
		runId: agent.run.id,
	};
	const value = await finalValue(tool.execute(parsed.data, context), signal);
	return { output: (typeof value === "string" ? value : JSON.stringify(value)) || "(no output)", isError: false };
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
