export type { AgentFloor, FloorSample } from "../subagents/floor.js";
export type { Repeat } from "../subagents/repeats.js";
export { type SubagentSummary, summariseSubagents } from "../subagents/summary.js";
