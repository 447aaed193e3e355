import type { ApprovalStatus } from "../setup/sdk-types.js";
import type { Settings } from "../setup/settings.js";
import type { ReadyTool } from "./prepare.js";
import { type ToolContext, type ToolResult, toolError } from "./tool.js";

type Rule = Extract<ApprovalStatus, object>;

const TYPES = ["not-applicable", "approved", "denied", "user-approval"];

/** Whether a call may run, may not, or needs a yes: by the run's `toolApproval`, or else by its tool's `needsApproval`. */
export async function findRule(
	settings: Settings,
	tool: ReadyTool,
	input: unknown,
	context: ToolContext,
): Promise<Rule> {
	const status = (await askRules(settings, tool, input, context)) ?? "not-applicable";
	const rule = typeof status === "string" ? { type: status } : status;
	// A slip such as `true` must not let the call run unasked.
	if (!TYPES.includes(rule.type)) throw new Error(`toolApproval gave ${JSON.stringify(status)}, which is no status`);
	return rule;
}

export function refusal(reason: string | undefined): ToolResult {
	return toolError(`Not run: the call was not approved.${reason ? ` ${reason}` : ""}`);
}

async function askRules(
	{ toolApproval = {}, toolSet: tools = {}, toolsContext = {}, runtimeContext }: Settings,
	{ given, definition: { name: toolName } }: ReadyTool,
	input: unknown,
	context: ToolContext,
): Promise<ApprovalStatus> {
	const { toolCallId } = context;
	if (typeof toolApproval === "function") {
		const toolCall = { type: "tool-call", toolCallId, toolName, input } as const;
		return toolApproval({ toolCall, tools, toolsContext, runtimeContext, messages: context.messages ?? [] });
	}
	const own = Object.hasOwn(toolApproval, toolName) ? toolApproval[toolName] : undefined;
	if (typeof own === "function") {
		return own(input, { toolCallId, toolContext: context.context, runtimeContext, messages: context.messages ?? [] });
	}
	if (own) return own;
	const asks =
		typeof given.needsApproval === "function" ? await given.needsApproval(input, context) : given.needsApproval;
	return asks ? "user-approval" : undefined;
}
