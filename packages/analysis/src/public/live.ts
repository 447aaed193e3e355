export type { SessionState } from "../live/session-state.js";
export type { SpawnVerdict } from "../live/spawn-limits.js";
export { wordStatus } from "../live/status-line.js";
