export { type FoldOptions, foldEvents, TreeFold } from "../fold.js";
export type { Ledger, LedgerAgent, LedgerSession, Statement } from "../ledger.js";
export { ledgerOfTree } from "../ledger.js";
export type { AgentNode, RequestNode, RunTree, Spend, ToolCallNode } from "../tree.js";
export { addStated, addUsage, isStandIn, mergeRecords, NO_USAGE, promptTokens, statedPromptTokens } from "../usage.js";
