export { CLIENT_LABELS, CLIENTS, type ClientName, OTHER_SOURCES } from "../clients.js";
export { eventsOfSession, type SessionText } from "../events-of-session.js";
export { foldEvents, TreeFold } from "../fold.js";
export { groupBy } from "../group-by.js";
export { speedOfTier } from "../service-tier.js";
export {
	headerOf,
	isRunning,
	type Ledger,
	MAX_COMMAND_LENGTH,
	type Session,
	type SessionAgent,
	type SessionHeader,
	type SessionStart,
	startOf,
	type ToolCall,
} from "../session.js";
export { sessionOfTree } from "../session-of-tree.js";
export { addSpend, emptySpend, isLowerBound, NO_SPEND, type Spend } from "../spend.js";
export { caption, countBytes, isSimulatedId } from "../text.js";
export type { AgentNode, ApprovalNode, RequestNode, RunTree, ToolCallNode, Wait } from "../tree.js";
export { addStated, addUsage, isStandIn, mergeRecords, NO_USAGE, promptTokens, statedPromptTokens } from "../usage.js";
