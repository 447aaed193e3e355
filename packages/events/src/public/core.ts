export { type FoldOptions, foldEvents, TreeFold } from "../fold.js";
export { groupBy } from "../group-by.js";
export {
	caption,
	type Ledger,
	type LedgerAgent,
	type LedgerSession,
	type LedgerSpawn,
	type Statement,
} from "../ledger.js";
export { ledgerOfTree } from "../ledger-of-tree.js";
export { speedOfTier } from "../service-tier.js";
export { addSpend, NO_SPEND } from "../spend.js";
export type { AgentNode, ApprovalNode, RequestNode, RunTree, Spend, ToolCallNode, Wait } from "../tree.js";
export { addStated, addUsage, isStandIn, mergeRecords, NO_USAGE, promptTokens, statedPromptTokens } from "../usage.js";
