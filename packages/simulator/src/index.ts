export { SIMULATED_ID_PREFIX } from "./apis/anthropic/api.js";
export type { LedgerEntry } from "./billing/ledger.js";
export { type McpStandIn, type McpStandInTool, startMcpServer } from "./mcp-server.js";
export { DEFAULT_PROFILE, type Profile, type SimulatorOptions } from "./options.js";
export {
	FAULTS,
	type Fault,
	type Policy,
	QUIRKS,
	type Quirk,
	type Reply,
	type SimMessage,
	type SimRequest,
	type ToolResult,
} from "./policy.js";
export { type Simulator, startSimulator } from "./server.js";
