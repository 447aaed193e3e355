export { fanOut } from "./fan-out.js";
export { runAgent } from "./run-agent.js";
export { type CallSettings, settingsSchema } from "./setup/call-settings.js";
export { SetupError } from "./setup/error.js";
export type { FanOutOptions, FanOutResult } from "./setup/fan-out-options.js";
export { type AgentLimits, agentLimitsSchema, DEFAULT_LIMITS, type Limits, limitsSchema } from "./setup/limits.js";
export type { AgentType, Approval, ApprovalRequest, Journal, PendingApproval, RunOptions } from "./setup/options.js";
export type { Run, RunResult } from "./setup/result.js";
export { defineTool, type Tool, type ToolContext } from "./tools/tool.js";
