export { type SessionState, WORKFLOW_TOOL } from "../live/session-state.js";
export type { SpawnVerdict } from "../live/spawn-limits.js";
export { wordStatus } from "../live/status-line.js";
