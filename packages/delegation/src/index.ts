export { runAgent } from "./run-agent.js";
export { SetupError } from "./setup/error.js";
export { DEFAULT_LIMITS, type Limits, limitsSchema } from "./setup/limits.js";
export type { AgentType, Journal, Run, RunOptions, RunResult } from "./setup/options.js";
export { defineTool, type Tool, type ToolContext } from "./tools/tool.js";
