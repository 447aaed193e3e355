// An entry of its own, since a bundler loads all that an entry names, and the status line runs after every message.
export { wordStatus } from "./live/status-line.js";
export { readSessionState } from "./node/session-state.js";
